package dev.diorama.geometry.shape;

import static dev.diorama.geometry.Buffers.array;
import static dev.diorama.guard.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.polygon.Normals;
import dev.diorama.guard.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ShapeTest {
    /** Dimensions are written as {@code size=1/2/3 divisions=4}. */
    private static Shape shape(ShapeKind kind, String dimensions) {
        Map<String, List<Double>> parsed = new HashMap<>();
        dimensions
                .replace(' ', '\n')
                .lines()
                .map(field -> field.split("=", 2))
                .forEach(field -> parsed.put(
                        field[0],
                        Stream.of(field[1].split("/", -1)).map(Double::valueOf).toList()));
        return new Shape(kind, parsed);
    }

    private static Aabb centered(double x, double y, double z) {
        return new Aabb(new Vec3(0 - x / 2, 0 - y / 2, 0 - z / 2), new Vec3(x / 2, y / 2, z / 2));
    }

    @ParameterizedTest
    @CsvSource({
        "BOX, '', 1, 1, 1",
        "BOX, size=0.3, 0.3, 0.3, 0.3",
        "SPHERE, '', 1, 1, 1",
        "SPHERE, radius=0.7, 1.4, 1.4, 1.4",
        "CYLINDER, '', 1, 1, 1",
        "CONE, radius=0.1 height=3.3, 0.2, 3.3, 0.2",
        "CAPSULE, '', 0.5, 1, 0.5",
        "CAPSULE, radius=0.3 height=1.7, 0.6, 1.7, 0.6",
        "CAPSULE, radius=2, 4, 8, 4",
        "CAPSULE, height=0.2, 0.1, 0.2, 0.1",
        "CAPSULE, radius=1e-300 height=1e30, 2e-300, 1e30, 2e-300",
        "TORUS, '', 1.3, 0.3, 1.3",
        "TORUS, radius=0.1, 0.26, 0.06, 0.26",
        "TORUS, tube=3, 26, 6, 26",
        "PLANE, '', 1, 0, 1",
        "PLANE, size=2/3, 2, 0, 3",
        "ARROW, '', 0.125, 1, 0.125",
        "ARROW, length=7 radius=0.2, 1, 7, 1",
        "GRID, '', 10, 0, 10",
        "GRID, size=4/6 divisions=7, 4, 0, 6"
    })
    void boundsAreExactlyTheNominalSizeAlongEitherUpAxis(
            ShapeKind kind, String dimensions, double x, double y, double z) {
        assertThat(shape(kind, dimensions).geometry(UpAxis.Y).bounds()).isEqualTo(centered(x, y, z));
        assertThat(shape(kind, dimensions).geometry(UpAxis.Z).bounds()).isEqualTo(centered(x, z, y));
    }

    @ParameterizedTest
    @EnumSource
    void boxesAndAxesFollowTheLocalAxesWhateverIsUp(UpAxis up) {
        SizedMesh axes = shape(ShapeKind.AXES, "size=2").geometry(up);

        assertThat(shape(ShapeKind.BOX, "size=1/2/3").geometry(up).bounds()).isEqualTo(centered(1, 2, 3));
        assertThat(axes.bounds()).isEqualTo(new Aabb(Vec3.ZERO, new Vec3(2, 2, 2)));
        for (int axis = 0; axis < 3; axis++) {
            int tip = 2 * axis + 1;
            assertThat(axes.mesh().positions().get(3 * tip + axis)).isEqualTo(1);
            assertThat(axes.mesh().colors().get(4 * tip + axis)).isGreaterThan(0.5f);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BOX, size=1/2/3, 6",
        "SPHERE, radius=1, 4.18879",
        "CYLINDER, radius=1 height=3, 9.42478",
        "CONE, radius=1 height=3, 3.14159",
        "CAPSULE, radius=1 height=5, 13.61357",
        "TORUS, radius=2 tube=0.5, 9.8696",
        "ARROW, length=20 radius=0.4, 11.79563",
        "PLANE, '', 0"
    })
    void facesPointOutwardsAgreeWithTheirNormalsAndHoldTheRightVolume(
            ShapeKind kind, String dimensions, double volume) {
        for (UpAxis up : UpAxis.values()) {
            Mesh mesh = shape(kind, dimensions).geometry(up).baked();
            double[] positions = array(mesh.positions());
            float[] normals = array(mesh.normals());
            int[] indices = array(mesh.indices());
            double enclosed = 0;
            for (int i = 0; i < indices.length; i += 3) {
                Vector3d a = Normals.load(positions, indices[i], new Vector3d());
                Vector3d ab =
                        Normals.load(positions, indices[i + 1], new Vector3d()).sub(a);
                Vector3d face = ab.cross(
                        Normals.load(positions, indices[i + 2], new Vector3d()).sub(a));
                enclosed += a.dot(face) / 6;
                face.normalize();
                for (int corner = i; corner < i + 3; corner++) {
                    int at = 3 * indices[corner];
                    assertThat(face.dot(normals[at], normals[at + 1], normals[at + 2]))
                            .isBetween(0.97, 1.000001);
                }
            }
            assertThat(enclosed).isCloseTo(volume, within(0.035 * volume));
            assertThat(mesh.primitiveCount()).isLessThan(1100);
        }
    }

    @ParameterizedTest
    @EnumSource
    void hasNoNegativeZero(ShapeKind kind) {
        for (UpAxis up : UpAxis.values()) {
            Mesh mesh = shape(kind, "").geometry(up).mesh();
            assertThat(array(mesh.positions())).doesNotContain(-0.0);
            if (mesh.primitive() == Primitive.TRIANGLES) {
                assertThat(array(mesh.normals())).doesNotContain(-0f);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void tipsAndPlanesPointUpAndImagesStandUprightOnSides(UpAxis up) {
        Vec3 top = Vec3.of(up.up().toJoml().mul(0.5));
        for (ShapeKind kind : List.of(ShapeKind.CONE, ShapeKind.ARROW)) {
            double[] positions = array(shape(kind, "").geometry(up).mesh().positions());
            assertThat(Vec3.of(Normals.load(positions, 0, new Vector3d()))).isEqualTo(top);
        }
        assertThat(array(shape(ShapeKind.PLANE, "").geometry(up).mesh().normals()))
                .startsWith(0, (float) up.up().y(), (float) up.up().z());

        Mesh box = shape(ShapeKind.BOX, "").geometry(up).mesh();
        for (int vertex = 0; vertex < 16; vertex++) {
            Vector3d point = Normals.load(array(box.positions()), vertex, new Vector3d());
            float[] normals = array(box.normals());
            Vector3d right =
                    up.up().toJoml().cross(normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]);
            assertThat((double) box.uvs().get(2 * vertex)).isEqualTo(0.5 + point.dot(right));
            assertThat((double) box.uvs().get(2 * vertex + 1))
                    .isEqualTo(0.5 - point.dot(up.up().toJoml()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BOX, size=1/2/3, size=9",
        "CONE, radius=1, height=7",
        "ARROW, length=0.3, length=7",
        "CAPSULE, radius=0.1 height=0.7, radius=0.3 height=2.1"
    })
    void shapesThatDifferOnlyByAStretchShareAMesh(ShapeKind kind, String one, String other) {
        assertThat(shape(kind, one).geometry(UpAxis.Y).mesh())
                .isSameAs(shape(kind, other).geometry(UpAxis.Y).mesh());
    }

    @Test
    void aGridHasALineMoreThanItsDivisionsEachWay() {
        assertThat(shape(ShapeKind.GRID, "divisions=7")
                        .geometry(UpAxis.Y)
                        .mesh()
                        .primitiveCount())
                .isEqualTo(16);
    }

    @Test
    void holdsOnlyWhatWasWrittenInAFixedOrder() {
        assertThat(shape(ShapeKind.CONE, "height=2 radius=1").dimensions().keySet())
                .containsExactly("radius", "height");
        assertThat(shape(ShapeKind.BOX, "size=2").dimensions()).isEqualTo(Map.of("size", List.of(2.0)));
    }

    @ParameterizedTest
    @CsvSource({
        "BOX, radius=1, /radius, it takes size", "BOX, size=1/2, /size, 1 or 3 numbers",
        "BOX, size=1/0/1, /size/1, above 0", "SPHERE, radius=1/1, /radius, one number",
        "SPHERE, radius=-1, /radius, above 0", "SPHERE, radius=NaN, /radius, NaN",
        "PLANE, size=1e31, /size, at most", "GRID, divisions=2.5, /divisions, whole number",
        "GRID, divisions=1001, /divisions, 1 to 1000", "CAPSULE, radius=1 height=1.9, /height, twice its radius",
        "TORUS, radius=1 tube=2, /radius, its tube"
    })
    void pointsAtTheDimensionAtFault(ShapeKind kind, String dimensions, String pointer, String cause) {
        assertRefused(() -> shape(kind, dimensions), Refusal.Kind.INVALID, pointer, cause);
    }
}
