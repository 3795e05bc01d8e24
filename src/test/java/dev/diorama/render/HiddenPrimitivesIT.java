package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.hidden.HiddenPrimitives;
import dev.diorama.render.pass.Painter;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.TestScene;
import dev.diorama.view.list.DrawList;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Leaving out the primitives that others hide changes no pixel. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HiddenPrimitivesIT {
    private static final int WIDTH = 97;
    private static final int HEIGHT = 64;
    private static final int SEEDS = Integer.getInteger("hidden.seeds", 1);
    private static final Vec3 FAR_AWAY = new Vec3(500_000, 0, 6_200_000);
    private static final GlThread GL = GlThread.start("software", 0, () -> 64 << 20);

    private final Painter skipping = painter(true);
    private final Painter plain = painter(false);

    @AfterAll
    static void close() {
        GL.close();
    }

    @ParameterizedTest
    @CsvSource({"TRIANGLES, 0.12, 1", "TRIANGLES, 0.6, 1", "POINTS, 0, 1.7", "LINES, 0.02, 1", "LINES, 0.1, 2.7"})
    void thePictureIsThatOfAllPrimitives(MeshMode mode, double size, double pixels) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            SizedMesh mesh = SizedMesh.of(ball(mode, size, random).build().mesh());
            Studio studio = new Studio();
            // The second lies exactly on the first, and the last reaches past the picture's side.
            for (int i = 0; i < 3; i++) {
                Quat turn = Quat.of(new Quaterniond().rotateXYZ(seed, i >> 1, 0));
                studio.add(
                        new Pose.Trs(
                                Vec3.of(FAR_AWAY.toJoml().add((i >> 1) * 1.6, 0, 0)),
                                turn,
                                new Vec3(i == 2 ? -1 : 1, 0.8, 1)),
                        mesh,
                        Paint.lit(i == 1 ? "#ffffff" : "#ff8080").doubleSided().pixels(pixels));
            }
            DrawList list = look(studio, 4 + random.nextDouble());
            assertThat(shown(list).values())
                    .hasSize(3)
                    .allMatch(shown -> shown.cardinality() < 0.75 * mesh.mesh().primitiveCount());
            assertThat(paint(skipping, list)).as("seed %d", seed).isEqualTo(paint(plain, list));
        }
    }

    @Test
    void aSheetOrASolidWithOneFaceIsNotSearched() {
        double[] sheet = new Random(1).doubles(9 * 900).toArray();
        for (int at = 0; at < sheet.length; at += 9) {
            System.arraycopy(new double[] {sheet[at], sheet[at + 1], 0, 2, 0, 0, 0, 2, 0}, 0, sheet, at, 9);
        }
        Pose there = new Pose.Trs(FAR_AWAY, Quat.IDENTITY, Vec3.ONE);
        Studio studio = new Studio()
                .add(
                        there,
                        Studio.mesh(MeshMode.TRIANGLES, sheet),
                        Paint.lit("#ffffff").doubleSided())
                .add(there, Studio.shape(ShapeKind.SPHERE), Paint.lit("#ffffff"));

        assertThat(shown(look(studio, 4))).isEmpty();
    }

    /** Loose primitives of random colours, in and about a sphere's surface. */
    private static MeshSource.Builder ball(MeshMode mode, double size, Random random) {
        int corners = mode == MeshMode.TRIANGLES ? 3 : mode == MeshMode.LINES ? 2 : 1;
        double[] positions = new double[3 * corners * (mode == MeshMode.TRIANGLES ? 4000 : 24_000)];
        float[] colors = new float[positions.length];
        Vector3d center = new Vector3d();
        for (int i = 0; i < positions.length; i++) {
            if (i % (3 * corners) == 0) {
                center.set(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                        .normalize(0.6);
            }
            positions[i] = center.get(i % 3) + size * random.nextDouble(-1, 1);
            colors[i] = random.nextFloat();
        }
        return Studio.mesh(mode, positions).colors(colors);
    }

    private static DrawList look(Studio studio, double distance) {
        return studio.scene.look(TestScene.from(
                Vec3.of(FAR_AWAY.toJoml().add(0, 1, distance)), FAR_AWAY, new Camera.Perspective(30), WIDTH, HEIGHT));
    }

    private static Map<Integer, BitSet> shown(DrawList list) {
        return HiddenPrimitives.shownIn(
                list, Batches.of(list, Batches.Choice.NONE), new Tile(0, 0, WIDTH, HEIGHT), () -> {});
    }

    /** In small slices, so that draw calls are cut within a mesh. */
    private static Painter painter(boolean skipsHidden) {
        return GlThread.resultOf(
                GL.submit(usual -> new Painter(() -> 64 << 20, Drawer.SOFTWARE_SLICE / 200, skipsHidden)));
    }

    private static byte[] paint(Painter painter, DrawList list) {
        return GlThread.resultOf(GL.submit(usual -> painter.paint(
                        list, Batches.of(list, Batches.Choice.NONE), PictureOptions.ofScene(true), null, () -> {})))
                .png();
    }
}
