package dev.diorama.geometry;

import static dev.diorama.geometry.Buffers.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PolygonTest {
    /** Fills an outline of x, y pairs after placing it in space. */
    private static int[] fill(double[] outline, Matrix4d placement) {
        DoubleArrayList positions = new DoubleArrayList();
        for (int i = 0; i < outline.length; i += 2) {
            Vector3d point = placement.transformPosition(new Vector3d(outline[i], outline[i + 1], 0));
            positions.addElements(positions.size(), new double[] {point.x, point.y, point.z});
        }
        MeshSource.Builder polygon = MeshSource.builder().mode(MeshMode.POLYGON).flat(true);
        return array(polygon.positions(positions.toDoubleArray()).build().mesh().indices());
    }

    /** Triangles that all wind as the outline does, and add up to its area, cover it exactly once. */
    private static void assertCovers(double[] outline, Matrix4d placement) {
        int[] triangles = fill(outline, placement);
        double expected = 0;
        for (int i = 2; i < outline.length / 2; i++) {
            expected += area(outline, 0, i - 1, i);
        }
        double covered = 0;
        double signed = 0;
        for (int i = 0; i < triangles.length; i += 3) {
            double area = area(outline, triangles[i], triangles[i + 1], triangles[i + 2]);
            covered += Math.abs(area);
            signed += area;
        }
        assertThat(triangles).hasSize(3 * (outline.length / 2 - 2));
        assertThat(signed).isCloseTo(expected, within(1e-9 * Math.abs(expected)));
        assertThat(covered).isCloseTo(Math.abs(expected), within(1e-9 * Math.abs(expected)));
    }

    private static double area(double[] xy, int a, int b, int c) {
        return ((xy[2 * b] - xy[2 * a]) * (xy[2 * c + 1] - xy[2 * a + 1])
                        - (xy[2 * b + 1] - xy[2 * a + 1]) * (xy[2 * c] - xy[2 * a]))
                / 2;
    }

    private static double[] star(int corners, double roughness, Random random) {
        double[] outline = new double[2 * corners];
        double direction = random.nextBoolean() ? 1 : -1;
        for (int i = 0; i < corners; i++) {
            double radius = 1 - roughness * random.nextDouble();
            outline[2 * i] = radius * Math.cos(2 * Math.PI * i / corners);
            outline[2 * i + 1] = radius * Math.sin(2 * Math.PI * i / corners) * direction;
        }
        return outline;
    }

    /** Columns of whole heights above and below a line, which puts many corners in a row or on top of each other. */
    private static double[] skyline(int columns, Random random) {
        DoubleArrayList outline = new DoubleArrayList();
        for (int i = 0; i < 2 * columns; i++) {
            int side = i < columns ? -1 : 1;
            int x = i < columns ? i : 2 * columns - i;
            int y = side * (1 + random.nextInt(4));
            outline.addElements(outline.size(), new double[] {x, y, x - side, y});
        }
        return outline.toDoubleArray();
    }

    private static Matrix4d anyPlane(Random random) {
        return new Matrix4d()
                .translation(500, -70, 3)
                .rotateXYZ(7 * random.nextDouble(), 7 * random.nextDouble(), 7 * random.nextDouble());
    }

    @Test
    void fillsConcaveOutlinesInAnyPlaneAndKeepsTheirWinding() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            assertCovers(star(3 + random.nextInt(60), 0.95, random), anyPlane(random));
        }
    }

    @Test
    void fillsOutlinesWithRepeatedAndCollinearCorners() {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            assertCovers(skyline(1 + random.nextInt(12), random), round % 2 == 0 ? new Matrix4d() : anyPlane(random));
        }
    }

    @Test
    void leavesAHoleThatIsJoinedToTheOutlineOpen() {
        double[] frame = {0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3};
        Random random = new Random(3);

        assertCovers(frame, new Matrix4d().translation(500_000, 6_200_000, 0));
        for (int round = 0; round < 200; round++) {
            assertCovers(frame, anyPlane(random));
        }
    }

    @Test
    void fillsLargeOutlines() {
        Random random = new Random(4);

        assertCovers(star(50_000, 0, random), new Matrix4d());
        assertCovers(star(50_000, 0.5, random), new Matrix4d());
        assertCovers(skyline(12_000, random), new Matrix4d());
    }

    @Test
    void givesTrianglesEvenForOutlinesThatCrossThemselvesOrHaveNoArea() {
        double[] scribble = new Random(5).doubles(2 * 20_000).toArray();
        double[] line = new double[2 * 20_000];
        Arrays.setAll(line, i -> i);

        assertThat(fill(new double[] {0, 0, 1, 1, 1, 0, 0, 1}, new Matrix4d())).hasSize(6);
        assertThat(fill(scribble, new Matrix4d())).hasSize(3 * 19_998);
        assertThat(fill(line, new Matrix4d())).hasSize(3 * 19_998);
        assertThat(fill(new double[2 * 20_000], new Matrix4d())).hasSize(3 * 19_998);
    }
}
