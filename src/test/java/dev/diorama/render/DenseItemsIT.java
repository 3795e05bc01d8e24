package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.render.dense.Density;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.lens.Sampling;
import dev.diorama.render.pass.Capture;
import dev.diorama.render.pass.Painter;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.pass.Pixels;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Light;
import dev.diorama.view.TestScene;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.joml.Quaterniond;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.opengl.GL;

/** Items that the service rasterises itself come out as GL draws them. */
class DenseItemsIT {
    private static final GlThread GL = GlThread.start("software", 0, () -> 64 << 20);
    private static final Vec3 FAR_AWAY = new Vec3(500_000, 0, 6_200_000);

    @AfterAll
    static void close() {
        GL.close();
    }

    /** Sides that are no whole blocks, and more than one band of rows. */
    private static ViewRequest view(Vec3 around, int width, int height) {
        return TestScene.from(
                Vec3.of(around.toJoml().add(1, 5, 14)), around, new Camera.Perspective(50), width, height);
    }

    @ParameterizedTest
    @CsvSource({"203, 157, true", "203, 157, false", "2051, 171, true"})
    void coloursDepthsIdsAndNormalsAreThoseOfGl(int width, int height, boolean antialias) {
        DrawList list = crowd(FAR_AWAY).scene.look(view(FAR_AWAY, width, height));
        Batches dense = Batches.of(list, Density.in(list));
        assertThat(dense.calls()).filteredOn(Batches.Batch::isDense).hasSizeGreaterThanOrEqualTo(6);

        Capture ours = capture(list, dense, antialias);
        Capture gls = capture(list, Batches.of(list, Batches.Choice.NONE), antialias);

        assertThat(Picture.of(ours.color().png()).psnr(Picture.of(gls.color().png())))
                .isGreaterThan(50);
        assertThat(ours.sensed().nodes())
                .hasSizeGreaterThan(30)
                .isEqualTo(gls.sensed().nodes());
        int unlike = 0;
        for (int pixel = 0; pixel < width * height; pixel++) {
            unlike += isAlike(ours.sensed(), gls.sensed(), pixel) ? 0 : 1;
        }
        // The two round corners from floats and from doubles, which now and then moves an edge past a pixel's centre.
        assertThat(unlike).isLessThan(10);
    }

    @Test
    void onePassGivesWhatTwoDo() {
        DrawList list = crowd(Vec3.ZERO).scene.look(view(Vec3.ZERO, 203, 157));
        Batches batches = Batches.of(list, Density.in(list));
        SensorImage alone = run(painter ->
                painter.sense(list, batches, () -> {}, pass -> pass.image(new Sampling.Direct(203, 157), false)));
        alone.identify(list.items(), batches, node -> node);

        for (boolean antialias : new boolean[] {false, true}) {
            Capture both = capture(list, batches, antialias);
            Pixels color =
                    run(painter -> painter.paint(list, batches, PictureOptions.ofScene(antialias), null, () -> {}));
            assertThat(both.color().png()).isEqualTo(color.png());
            assertThat(both.sensed().depths()).isEqualTo(alone.depths());
            assertThat(both.sensed().numbers()).isEqualTo(alone.numbers());
        }
    }

    /** Every corner and edge of the grid lies exactly on pixels' centres. */
    @Test
    void anEdgeThroughPixelCentresGoesToTheSameSideAsInGl() {
        Studio studio = new Studio();
        for (int i = 0; i < 64; i++) {
            Pose pose = new Pose.Trs(
                    new Vec3(i % 8 * 3 - 10, (i >> 3) * 3 - 10, 0), Quat.IDENTITY, new Vec3(i % 3 == 0 ? -3 : 3, 3, 1));
            studio.add(pose, Studio.square(), Paint.lit("#ffffff"));
        }
        DrawList list =
                studio.scene.look(TestScene.from(new Vec3(0, 0, 32), Vec3.ZERO, new Camera.Perspective(90), 64, 64));
        Batches dense = Batches.of(list, Density.in(list));

        assertThat(dense.calls()).allMatch(Batches.Batch::isDense);
        assertThat(capture(list, dense, false).sensed().numbers())
                .isEqualTo(capture(list, Batches.of(list, Batches.Choice.NONE), false)
                        .sensed()
                        .numbers());
    }

    @Test
    void aDrawingThatIsGivenUpLeavesNothingBehind() {
        DrawList list = crowd(Vec3.ZERO).scene.look(view(Vec3.ZERO, 203, 157));
        Batches batches = Batches.of(list, Density.in(list));
        AtomicInteger checks = new AtomicInteger();
        byte[] whole = run(painter ->
                        painter.paint(list, batches, PictureOptions.ofScene(true), null, checks::incrementAndGet))
                .png();

        for (int stop = 1; stop < checks.get() / 2; stop += 3) {
            AtomicInteger left = new AtomicInteger(stop);
            Runnable checkpoint = () -> {
                if (left.decrementAndGet() == 0) {
                    throw Refusal.busy("Enough.");
                }
            };
            assertThatThrownBy(() -> run(
                            painter -> painter.paint(list, batches, PictureOptions.ofScene(true), null, checkpoint)))
                    .hasMessage("Enough.");
            assertThat(capture(list, batches, true).color().png()).isEqualTo(whole);
        }
    }

    private static boolean isAlike(SensorImage one, SensorImage other, int pixel) {
        boolean alike = one.numbers().get(pixel) == other.numbers().get(pixel)
                && Math.abs(one.depths().get(pixel) - other.depths().get(pixel)) < 0.002;
        for (int at = 3 * pixel; at < 3 * pixel + 3; at++) {
            alike &= Math.abs(one.normals().get(at) - other.normals().get(at)) < 0.02;
        }
        return alike;
    }

    /** Small things of every kind that can be dense, in and among what cannot, under a lamp and the sun's shadows. */
    private static Studio crowd(Vec3 around) {
        Random random = new Random(1);
        Studio studio = new Studio();
        studio.display(studio.scene.graph.display().withShadows(true));
        List<SizedMesh> meshes = List.of(
                Studio.shape(ShapeKind.SPHERE), Studio.shape(ShapeKind.CONE), heap(random, true), heap(random, false));
        for (int i = 0; i < 48; i++) {
            Vec3 place = Vec3.of(
                    around.toJoml().add(random.nextDouble(-8, 8), random.nextDouble(0, 2), random.nextDouble(-4, 4)));
            Quat turn = Quat.of(new Quaterniond().rotateXYZ(random.nextDouble(6), random.nextDouble(6), 0));
            Paint paint = Paint.lit("#%06x".formatted(random.nextInt(1 << 24)));
            paint = i % 5 == 0 ? paint.metal(0.2) : i % 5 == 1 ? paint.glowing(Color.ofHex("#402000")) : paint;
            studio.add(
                    new Pose.Trs(place, turn, new Vec3(i % 3 == 0 ? -1.2 : 1.2, 0.7, 1)),
                    meshes.get(i % 4),
                    i % 8 < 4 ? paint.doubleSided() : paint);
        }
        studio.add(new Pose.Trs(around, Quat.IDENTITY, new Vec3(12, 0.4, 9)), TestScene.BOX, Paint.lit("#808080"));
        studio.add(
                new Pose.Trs(around, Quat.IDENTITY, new Vec3(4, 4, 4)),
                TestScene.BOX,
                Paint.lit("#00ff00").wireframe());
        studio.add(
                new Pose.Trs(around, Quat.IDENTITY, new Vec3(3, 3, 6)),
                TestScene.BOX,
                Paint.lit("#0000ff").alpha(AlphaMode.BLEND, 0.4));
        studio.scene.addLight(
                TestScene.at(around.x(), 4, around.z()), new Light(Light.Type.POINT, Color.WHITE, 20, null, 0, 0));
        studio.scene.addLight(
                TestScene.at(around.x(), 4, around.z()), new Light(Light.Type.DIRECTIONAL, Color.WHITE, 2, null, 0, 0));
        return studio;
    }

    /** Loose triangles with vertex colours, which cut through each other. */
    private static SizedMesh heap(Random random, boolean flat) {
        double[] positions = new double[9 * 300];
        float[] colors = new float[positions.length];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = i % 9 < 3 ? random.nextDouble(-0.5, 0.5) : positions[i - 3] + random.nextDouble(-0.25, 0.25);
            colors[i] = random.nextFloat();
        }
        return SizedMesh.of(Studio.mesh(MeshMode.TRIANGLES, positions)
                .colors(colors)
                .flat(flat)
                .build()
                .mesh());
    }

    private static Capture capture(DrawList list, Batches batches, boolean antialias) {
        Sampling lens = Sampling.of(list.camera(), () -> {});
        Capture capture = run(painter -> painter.capture(
                list, batches, PictureOptions.ofScene(antialias), () -> {}, pass -> pass.image(lens, true)));
        capture.sensed().identify(list.items(), batches, node -> node);
        return capture;
    }

    private static <T> T run(Function<Painter, T> work) {
        return GlThread.resultOf(GL.submit(work));
    }
}
