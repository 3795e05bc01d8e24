package dev.diorama.render;

import static dev.diorama.render.Studio.mesh;
import static dev.diorama.render.Studio.shape;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.rig.MorphTarget;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.lens.Sampling;
import dev.diorama.render.pass.Painter;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.render.slice.Runs;
import dev.diorama.render.slice.Slicer;
import dev.diorama.render.slice.Workload;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Light;
import dev.diorama.view.TestScene;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.joml.Matrix4d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Slices change no pixel, and each holds a bounded amount of work, as the device itself counts it. */
class SlicingIT {
    private static final int SIDE = 128;
    private static final int PIXELS = SIDE * SIDE;
    private static final int SLICE = 2 * PIXELS;
    private static final ViewRequest OUTSIDE =
            TestScene.from(new Vec3(0.3, 0.2, 3), Vec3.ZERO, new Camera.Perspective(50), SIDE, SIDE);
    private static final ViewRequest INSIDE =
            TestScene.from(new Vec3(0.1, 0, 0.3), Vec3.ZERO, new Camera.Perspective(90), SIDE, SIDE);
    private static final ViewRequest PARALLEL =
            TestScene.from(new Vec3(0, 0, 9), Vec3.ZERO, new Camera.Orthographic(2), SIDE, SIDE);

    private static final Device SLICED = new Device(SLICE);
    private static final Device WHOLE = new Device(Double.POSITIVE_INFINITY);

    /** Ways to cover every pixel many times, in one draw call. */
    enum Load {
        ITEMS,
        TRIANGLES,
        SMALL_TRIANGLES_THEN_LARGE,
        POINTS,
        LINES,
        WIREFRAME,
        PARTICLES
    }

    @AfterAll
    static void close() {
        SLICED.thread.close();
        WHOLE.thread.close();
    }

    @ParameterizedTest
    @EnumSource
    void slicesAreBoundedAndChangeNothing(Load load) {
        Studio studio = studioWith(load, AlphaMode.OPAQUE);
        Studio blended = studioWith(load, AlphaMode.BLEND);
        for (ViewRequest view : List.of(OUTSIDE, INSIDE, PARALLEL)) {
            DrawList list = studio.scene.look(view);
            List<Integer> shaded = new ArrayList<>();

            byte[] sliced = SLICED.run(painter -> paintCounting(painter, list, shaded));

            assertThat(shaded.stream().mapToInt(count -> count).sum()).isGreaterThan(Slicer.FIRST_SLICE * SLICE);
            shaded.removeIf(count -> count == 0);
            assertThat(shaded.get(0)).isLessThanOrEqualTo(Slicer.FIRST_SLICE * SLICE);
            assertThat(shaded.subList(1, shaded.size())).allMatch(count -> count <= SLICE);
            assertThat(sliced).isEqualTo(WHOLE.run(painter -> paintCounting(painter, list, new ArrayList<>())));
            DrawList layered = blended.scene.look(view);
            assertThat(SLICED.<byte[]>run(painter -> paint(painter, layered, () -> {})))
                    .isEqualTo(WHOLE.run(painter -> paint(painter, layered, () -> {})));
            Function<Painter, SensorImage> sense = painter -> painter.sense(
                    list,
                    Batches.of(list, Batches.Choice.NONE),
                    () -> {},
                    pass -> pass.image(Sampling.of(list.camera(), () -> {}), false));
            SensorImage sensed = SLICED.run(sense);
            SensorImage expected = WHOLE.run(sense);
            assertThat(sensed.numbers()).isEqualTo(expected.numbers());
            assertThat(sensed.depths()).isEqualTo(expected.depths());
        }
    }

    @Test
    void shadowsAreSlicedAndStayTheSame() {
        Studio studio = new Studio().add(Studio.scaled(3, 0.1, 3), shape(ShapeKind.BOX), Paint.lit("#ffffff"));
        for (int i = 0; i < 5; i++) {
            studio.add(at(0.3 * i - 0.6, 0.6, 0), shape(ShapeKind.BOX), Paint.lit("#ff8000"));
        }
        DrawList list = studio.display(studio.scene.graph.display().withShadows(true))
                .scene
                .look(OUTSIDE);

        assertThat(SLICED.<byte[]>run(painter -> paint(painter, list, () -> {})))
                .isEqualTo(WHOLE.run(painter -> paint(painter, list, () -> {})));
    }

    @Test
    void underManyLightsEvenOneTriangleIsSliced() {
        Studio studio = new Studio().add(Studio.scaled(9, 9, 1), Studio.square(), Paint.lit("#ffffff"));
        for (int i = 0; i < 100; i++) {
            studio.scene.addLight(at(i / 50.0 - 1, 0, 1), new Light(Light.Type.POINT, Color.WHITE, 0.01, null, 0, 0));
        }
        DrawList list = studio.scene.look(PARALLEL);
        List<Integer> shaded = new ArrayList<>();

        assertThat(SLICED.<byte[]>run(painter -> paintCounting(painter, list, shaded)))
                .isEqualTo(WHOLE.run(painter -> paint(painter, list, () -> {})));
        assertThat(shaded).allMatch(count -> count < PIXELS / 2);
    }

    @Test
    void aMeshIsJudgedByItsPoseAndNotAsItRests() {
        float[] growth = new float[9 * 100];
        float[] corners = {-9, -9, 0, 9, -9, 0, 0, 9, 0};
        for (int i = 0; i < growth.length; i++) {
            growth[i] = corners[i % 9];
        }
        Mesh mesh = mesh(MeshMode.TRIANGLES, new double[growth.length])
                .extras(new VertexExtras(null, null, null, Rig.morphing(List.of(new MorphTarget(growth, null)))))
                .build()
                .mesh();

        assertThat(slicesOf(mesh, new MeshPose(new double[0], new double[] {0})))
                .isOne();
        assertThat(slicesOf(mesh, new MeshPose(new double[0], new double[] {1})))
                .isGreaterThanOrEqualTo(100 * PIXELS / SLICE - Slicer.FIRST_SLICE);
    }

    private static int slicesOf(Mesh mesh, MeshPose pose) {
        AtomicInteger slices = new AtomicInteger(1);
        FloatBuffer identity = FloatBuffer.wrap(new float[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
        Slicer slicer = new Slicer(new Slicer.Items(identity, 13, 12, 1), SLICE, slices::incrementAndGet);
        slicer.setView(new Matrix4d(), SIDE, SIDE);
        Workload load = new Workload(mesh, pose, Vec3.ZERO, Runs.of(mesh, Primitive.TRIANGLES, mesh.indices()));
        slicer.draw(load, 0, 1, 1, (instance, instances, primitive, primitives, band) -> {});
        return slices.get();
    }

    private static Studio studioWith(Load load, AlphaMode mode) {
        Random random = new Random(load.name().hashCode());
        Studio studio = new Studio();
        Paint paint = Paint.lit("#ffffff").alpha(mode, 0.3).doubleSided();
        switch (load) {
            case ITEMS -> {
                for (int i = 0; i < 60; i++) {
                    Pose pose = at(random.nextGaussian(0, 0.2), random.nextGaussian(0, 0.2), random.nextDouble(-1, 0));
                    Paint own = Paint.lit("#%06x".formatted(random.nextInt(1 << 24)));
                    studio.add(pose, shape(ShapeKind.BOX), own.alpha(mode, 0.3).doubleSided());
                }
            }
            case TRIANGLES -> studio.add(scattered(random, MeshMode.TRIANGLES, 900, 0), paint);
            case SMALL_TRIANGLES_THEN_LARGE -> studio.add(scattered(random, MeshMode.TRIANGLES, 9900, 9000), paint);
            case POINTS -> studio.add(scattered(random, MeshMode.POINTS, 900, 0), paint.pixels(40));
            case LINES -> studio.add(scattered(random, MeshMode.LINES, 900, 0), paint.pixels(12));
            case WIREFRAME ->
                studio.add(
                        scattered(random, MeshMode.TRIANGLES, 600, 0),
                        paint.wireframe().pixels(12));
            case PARTICLES -> {
                float[] sizes = new float[600];
                Arrays.fill(sizes, 0.5f);
                studio.add(
                        scattered(random, MeshMode.POINTS, sizes.length, 0)
                                .extras(new VertexExtras(null, null, sizes, null)),
                        paint);
            }
        }
        return studio;
    }

    /** Vertices of all colours in a cube of 2 m, but for the first {@code huddled}, which are within a millimetre. */
    private static MeshSource.Builder scattered(Random random, MeshMode mode, int vertices, int huddled) {
        double[] positions = new double[3 * vertices];
        Arrays.setAll(positions, i -> random.nextDouble(-1, 1) * (i < 3 * huddled ? 1e-3 : 1));
        float[] colors = new float[4 * vertices];
        for (int i = 0; i < colors.length; i++) {
            colors[i] = i % 4 == 3 ? 1 : random.nextFloat();
        }
        return mesh(mode, positions).colors(colors);
    }

    /** Adds to {@code shaded} the pixels that were drawn between each two checkpoints. */
    private static byte[] paintCounting(Painter painter, DrawList list, List<Integer> shaded) {
        // Hidden pixels are work too.
        glDepthFunc(GL_ALWAYS);
        int query = glGenQueries();
        Runnable count = () -> {
            glEndQuery(GL_SAMPLES_PASSED);
            shaded.add(glGetQueryObjecti(query, GL_QUERY_RESULT));
        };
        glBeginQuery(GL_SAMPLES_PASSED, query);
        byte[] png = paint(painter, list, () -> {
            count.run();
            glBeginQuery(GL_SAMPLES_PASSED, query);
        });
        count.run();
        glDeleteQueries(query);
        glDepthFunc(GL_GEQUAL);
        return png;
    }

    private static byte[] paint(Painter painter, DrawList list, Runnable checkpoint) {
        return painter.paint(
                        list, Batches.of(list, Batches.Choice.NONE), PictureOptions.ofScene(false), null, checkpoint)
                .png();
    }

    private static final class Device {
        final GlThread thread = GlThread.start("software", 0, () -> 0);
        private final Painter painter;

        Device(double slicePixels) {
            painter = GlThread.resultOf(thread.submit(usual -> new Painter(() -> 64 << 20, slicePixels)));
        }

        <T> T run(Function<Painter, T> work) {
            return GlThread.resultOf(thread.submit(usual -> work.apply(painter)));
        }
    }
}
