package dev.diorama.geometry.math;

import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** A local transform as it was given: position, rotation and scale, or any affine matrix. */
public sealed interface Pose {
    Trs IDENTITY = new Trs(Vec3.ZERO, Quat.IDENTITY, Vec3.ONE);

    /** A new matrix that the caller may change. */
    Matrix4d toMatrix();

    Vec3 position();

    /** The transform T·R·S. */
    record Trs(Vec3 position, Quat rotation, Vec3 scale) implements Pose {
        @Override
        public Matrix4d toMatrix() {
            return new Matrix4d().translationRotateScale(position.toJoml(), rotation.toJoml(), scale.toJoml());
        }
    }

    /** A matrix by its columns. It may hold shear. */
    record Affine(Vec3 xAxis, Vec3 yAxis, Vec3 zAxis, Vec3 position) implements Pose {
        /** Takes the top three rows of {@code m}. */
        public static Affine of(Matrix4dc m) {
            return new Affine(
                    new Vec3(m.m00(), m.m01(), m.m02()),
                    new Vec3(m.m10(), m.m11(), m.m12()),
                    new Vec3(m.m20(), m.m21(), m.m22()),
                    new Vec3(m.m30(), m.m31(), m.m32()));
        }

        @Override
        public Matrix4d toMatrix() {
            return new Matrix4d(
                    xAxis.x(),
                    xAxis.y(),
                    xAxis.z(),
                    0,
                    yAxis.x(),
                    yAxis.y(),
                    yAxis.z(),
                    0,
                    zAxis.x(),
                    zAxis.y(),
                    zAxis.z(),
                    0,
                    position.x(),
                    position.y(),
                    position.z(),
                    1);
        }
    }
}
