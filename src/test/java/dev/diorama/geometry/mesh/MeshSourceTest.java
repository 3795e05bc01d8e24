package dev.diorama.geometry.mesh;

import static dev.diorama.geometry.Buffers.array;
import static dev.diorama.guard.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MeshSourceTest {
    private static MeshSource.Builder triangle() {
        return MeshSource.builder().positions(new double[] {0, 0, 0, 1, 0, 0, 0, 1, 0});
    }

    /** Six vertices, with x counting up. */
    private static MeshSource.Builder zigzag(MeshMode mode) {
        return MeshSource.builder()
                .mode(mode)
                .positions(new double[] {0, 1, 0, 1, 0, 0, 2, 1, 0, 3, 0, 0, 4, 1, 0, 5, 0, 0});
    }

    private static void assertInvalid(MeshSource.Builder mesh, String pointer, String cause) {
        assertRefused(mesh::build, Refusal.Kind.INVALID, pointer, cause);
    }

    @ParameterizedTest
    @CsvSource({
        "POINTS, 6, 012345", "POINTS, 1, 0",
        "LINES, 6, 012345", "LINES, 5, 0123",
        "LINE_STRIP, 4, 011223", "LINE_STRIP, 1, ''",
        "LINE_LOOP, 3, 011220", "LINE_LOOP, 1, ''",
        "TRIANGLES, 6, 012345", "TRIANGLES, 5, 012",
        "TRIANGLE_STRIP, 5, 012132234", "TRIANGLE_STRIP, 2, ''",
        "TRIANGLE_FAN, 5, 012023034", "POLYGON, 2, ''"
    })
    void everyModeBecomesAListOfItsActivePart(MeshMode mode, int activeCount, String list) {
        Mesh mesh = zigzag(mode).activeCount(activeCount).build().mesh();

        assertThat(array(mesh.indices()))
                .containsExactly(list.chars().map(digit -> digit - '0').toArray());
        assertThat(mesh.primitive()).isEqualTo(mode.primitive());
    }

    @Test
    void activeCountCountsIndicesAndBoundsFollowIt() {
        Mesh mesh = zigzag(MeshMode.LINE_STRIP)
                .indices(new int[] {4, 2, 0, 5})
                .activeCount(2)
                .build()
                .mesh();

        assertThat(mesh.bounds()).isEqualTo(new Aabb(new Vec3(2, 1, 0), new Vec3(4, 1, 0)));
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyMeshIsValidAndHasNoBounds(MeshMode mode) {
        assertThat(MeshSource.builder().mode(mode).build().mesh().bounds()).isNull();
        assertThat(zigzag(mode).activeCount(0).build().mesh().bounds()).isNull();
    }

    @Test
    void readsBackAsWrittenAndDrawsUnitNormalsAndRgba() {
        float[] normals = {0, 0, 5, 3, 4, 0, 0, 0, 0};
        float[] colors = {1, 0, 0, 0, 1, 0, 0, 0, 1};
        MeshSource source = triangle().normals(normals.clone()).colors(colors).build();

        assertThat(array(source.normals())).containsExactly(normals);
        assertThat(array(source.colors())).containsExactly(colors);
        assertThat(source.indices()).isNull();
        assertThat(array(source.mesh().normals())).containsExactly(0, 0, 1, 0.6f, 0.8f, 0, 0, 0, 1);
        assertThat(array(source.mesh().colors())).containsExactly(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1);
    }

    @Test
    void aBuilderCannotChangeWhatItBuilt() {
        MeshSource.Builder builder = triangle();
        MeshSource source = builder.build();

        builder.flat(true);
        MeshSource points = source.toBuilder().mode(MeshMode.POINTS).build();

        assertThat(source.flat()).isFalse();
        assertThat(source.mode()).isEqualTo(MeshMode.TRIANGLES);
        assertThat(points.positions()).isEqualTo(source.positions());
        assertThat(source.toBuilder().build().mesh()).isEqualTo(source.mesh());
    }

    @Test
    void flatTrianglesAndBareLinesHaveNoNormals() {
        assertThat(triangle().flat(true).build().mesh().normals()).isNull();
        assertThat(triangle().flat(true).normals(new float[9]).build().mesh().normals())
                .isNull();
        assertThat(triangle().mode(MeshMode.LINE_LOOP).build().mesh().normals()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1e-20, 0", "1e29, 0", "0.015625, 6200000"})
    void smoothNormalsDoNotDependOnHowFacesAreCutOrOnScale(double size, double offset) {
        // A cube's corner, with one of its three faces cut in two.
        double[] positions = Arrays.stream(new double[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0})
                .map(value -> value * size + offset)
                .toArray();
        Mesh mesh = MeshSource.builder()
                .positions(positions)
                .indices(new int[] {0, 1, 4, 4, 2, 0, 3, 0, 2, 0, 3, 1})
                .build()
                .mesh();

        float third = (float) Math.sqrt(1 / 3.0);
        assertThat(Arrays.copyOf(array(mesh.normals()), 3))
                .containsExactly(new float[] {third, third, third}, within(1e-6f));
    }

    @Test
    void degenerateTrianglesStillGetUnitNormals() {
        Mesh mesh = triangle().indices(new int[] {0, 0, 0, 0, 1, 1}).build().mesh();

        assertThat(array(mesh.normals())).containsExactly(0, 1, 0, 0, 1, 0, 0, 1, 0);
    }

    @Test
    void pointsAtTheFieldAtFault() {
        assertInvalid(triangle().positions(new double[4]), "/positions", "3 numbers a vertex");
        assertInvalid(triangle().positions(new double[6]), "/positions", "a multiple of 3 vertices, but has 2");
        assertInvalid(triangle().positions(new double[] {0, Double.NaN, 0}), "/positions/1", "NaN");
        assertInvalid(triangle().positions(new double[] {0, 0, -2e30}), "/positions/2", "-2.0E30");
        assertInvalid(triangle().normals(new float[6]), "/normals", "each of the 3 vertices");
        assertInvalid(triangle().colors(new float[10]), "/colors", "3 or 4 numbers");
        assertInvalid(triangle().uvs(new float[] {0, 0, 0, 0, 0, Float.POSITIVE_INFINITY}), "/uvs/5", "Infinity");
        assertInvalid(triangle().indices(new int[] {0, 1, 3}), "/indices/2", "out of range");
        assertInvalid(triangle().indices(new int[] {0, -1, 2}), "/indices/1", "out of range");
        assertInvalid(triangle().mode(MeshMode.LINES), "/positions", "a multiple of 2");
        assertInvalid(triangle().mode(MeshMode.TRIANGLE_FAN).indices(new int[2]), "/indices", "at least 3 indices");
        assertInvalid(triangle().activeCount(4), "/activeCount", "from 0 to 3");
        assertInvalid(triangle().activeCount(-1), "/activeCount", "from 0 to 3");
    }
}
