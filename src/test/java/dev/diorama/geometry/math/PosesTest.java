package dev.diorama.geometry.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PosesTest {
    private static final int TRIES = 200;

    private final Random random = new Random(1);

    private Quat rotation() {
        return Quat.normalized(
                random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    }

    private Vector3d direction() {
        return rotation().toJoml().transform(new Vector3d(1, 0, 0));
    }

    private static void assertSameTurn(Quat actual, Quat expected) {
        assertThat(new Matrix3d().set(actual.toJoml()).get(new double[9]))
                .containsExactly(new Matrix3d().set(expected.toJoml()).get(new double[9]), within(1e-9));
    }

    @Test
    void thePolarRotationUndoesAStretchAlongAnyAxes() {
        for (int i = 0; i < TRIES; i++) {
            Quat turn = rotation();
            Quat axes = rotation();
            Matrix4d matrix = new Matrix4d()
                    .rotate(turn.toJoml())
                    .rotate(axes.toJoml())
                    .scale(random.nextDouble(0.01, 1), random.nextDouble(1, 100), 1)
                    .rotate(axes.toJoml().conjugate());

            assertSameTurn(Poses.polarRotation(matrix), turn);
            assertThat(Poses.decompose(matrix, Poses.FLOAT_TOLERANCE)).isNull();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, 1", "2, 3, 4", "-2, 3, 4", "2, -3, 4", "-2, -3, 4", "-2, -3, -4", "1e-9, 1, 1e9", "1e-30, 1e-30, 1e-30",
        "1e30, 1e30, 1e30", "1e-20, 1, 1", "0, 3, 4", "2, 0, -4", "-2, 3, 0", "0, 0, 4", "0, -3, 0", "0, 0, 0"
    })
    void whatWasComposedComesApartAgain(double x, double y, double z) {
        for (int i = 0; i < TRIES; i++) {
            Quat turn = i == 0 ? Quat.IDENTITY : rotation();
            Matrix4d matrix = new Pose.Trs(new Vec3(1, 2, 3), turn, new Vec3(x, y, z)).toMatrix();

            Pose.Trs parts = Poses.decompose(matrix, 1e-9);
            assertThat(parts).isNotNull();
            double largest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
            assertThat(parts.toMatrix().get(new double[16]))
                    .containsExactly(matrix.get(new double[16]), within(1e-9 * largest));
            assertThat(Poses.isSingular(matrix)).isEqualTo(x * y * z == 0);
            if (x != 0 && y > 0 && z > 0) {
                assertSameTurn(parts.rotation(), turn);
            }
        }
    }

    @Test
    void aMatrixRoundedToFloatsIsNotTakenForSheared() {
        for (int i = 0; i < TRIES; i++) {
            Matrix4d exact = new Pose.Trs(Vec3.ONE, rotation(), new Vec3(0.01, 2, 300)).toMatrix();

            assertThat(Poses.decompose(new Matrix4d().set(exact.get(new float[16])), Poses.FLOAT_TOLERANCE))
                    .isNotNull();
        }
    }

    @Test
    void axesThatFallOnOneLineHaveARotationButNoParts() {
        Pose flattened = new Pose.Affine(Vec3.ONE, Vec3.ONE, new Vec3(2, 2, 2), Vec3.ZERO);

        assertThat(Poses.rotation(flattened).toJoml().lengthSquared()).isCloseTo(1, within(1e-12));
        assertThat(Poses.decompose(flattened.toMatrix(), Poses.FLOAT_TOLERANCE)).isNull();
    }

    @Test
    void aimingPointsForwardAndKeepsUpAsUpAsItCan() {
        for (int i = 0; i < TRIES; i++) {
            Vector3d forward = direction();
            Vector3d up = direction();
            Quat aimed =
                    Poses.aim(new Vector3d(1, 0, 0), new Vector3d(0, 0, 1), forward.mul(1e-200, new Vector3d()), up);

            Vector3d upright = up.fma(-up.dot(forward), forward).normalize();
            assertThat(aimed.toJoml().transform(new Vector3d(1, 0, 0)).distance(forward))
                    .isLessThan(1e-9);
            assertThat(aimed.toJoml().transform(new Vector3d(0, 0, 1)).distance(upright))
                    .isLessThan(1e-9);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 1", "0, 1, 0", "1, 0, 0", "-1, 2, 3"})
    void lookingAlongUpGivesARightHandedBasis(double x, double y, double z) {
        Vector3d up = new Vector3d(x, y, z);
        Matrix3d basis = Poses.basis(up.mul(-10, new Vector3d()), up);

        assertThat(basis.getColumn(2, new Vector3d()).distance(up.normalize())).isLessThan(1e-12);
        assertThat(basis.determinant()).isCloseTo(1, within(1e-12));
        assertThat(basis.transpose(new Matrix3d()).mul(basis).equals(new Matrix3d(), 1e-12))
                .isTrue();
    }
}
