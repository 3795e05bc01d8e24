package dev.diorama.geometry.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.guard.paging.Deferral;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MeshPageTest {
    private final Random random = new Random(7);
    private final Mesh whole = MeshSource.builder()
            .mode(MeshMode.POINTS)
            .positions(random.doubles(900, -3, 5).toArray())
            .build()
            .mesh();
    private final AtomicInteger loads = new AtomicInteger();
    private final MeshPage page = new MeshPage(
            whole.outline(),
            () -> {
                loads.incrementAndGet();
                return whole;
            },
            null);
    private final Mesh paged = new Mesh(page);

    @Test
    void boundsAlongTheAxesNeedNoVertices() {
        Matrix4d quarterTurn = new Matrix4d()
                .translationRotateScale(
                        new Vector3d(4, 5, 6), new Quaterniond().rotationX(Math.PI / 2), new Vector3d(2, -3, 0.5));

        assertThat(boxOf(paged, quarterTurn)).containsExactly(boxOf(whole, quarterTurn), within(1e-13));
        assertThat(paged.radius()).isEqualTo(whole.radius());
        assertThat(paged.colors()).isNull();
        assertThat(loads).hasValue(0);
    }

    @Test
    void turnedBoundsAreExactAndTheirVerticesAreLoadedBetweenTheReads() {
        for (int round = 1; round <= 20; round++) {
            page.evict();
            Matrix4d turn =
                    new Matrix4d().rotationXYZ(random.nextDouble(6), random.nextDouble(6), random.nextDouble(6));
            double[] box = Deferral.untilComplete(() -> {
                int before = loads.get();
                double[] found = boxOf(paged, turn);
                assertThat(loads).hasValue(before);
                return found;
            });

            assertThat(box).containsExactly(boxOf(whole, turn));
            assertThat(loads).hasValue(round);
        }
    }

    private static double[] boxOf(Mesh mesh, Matrix4d matrix) {
        double[] box = Boxes.newEmpty();
        mesh.includeIn(box, Matrices.pack(matrix));
        return box;
    }
}
