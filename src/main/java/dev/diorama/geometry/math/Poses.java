package dev.diorama.geometry.math;

import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Takes affine matrices apart, and builds rotations from directions. Collapsed and mirrored input gives no NaN. */
public final class Poses {
    /** Matrices often come from floats, whose columns are square to each other only this well. */
    public static final double FLOAT_TOLERANCE = 1e-6;

    private static final double PARALLEL = 1e-12;

    private Poses() {}

    /** The rotation of a pose: as given, or the polar rotation of its matrix. */
    public static Quat rotation(Pose pose) {
        return pose instanceof Pose.Trs trs ? trs.rotation() : polarRotation(pose.toMatrix());
    }

    public static Pose withPosition(Pose pose, Vec3 position) {
        return pose instanceof Pose.Trs trs
                ? new Pose.Trs(position, trs.rotation(), trs.scale())
                : Pose.Affine.of(pose.toMatrix().setTranslation(position.toJoml()));
    }

    /** A matrix keeps its stretch and shear, and has only its rotation exchanged. */
    public static Pose withRotation(Pose pose, Quat rotation) {
        if (pose instanceof Pose.Trs trs) {
            return new Pose.Trs(trs.position(), rotation, trs.scale());
        }
        Matrix4d turn = new Matrix4d()
                .rotation(rotation.toJoml().mul(rotation(pose).toJoml().conjugate()));
        return Pose.Affine.of(
                turn.mul(pose.toMatrix()).setTranslation(pose.position().toJoml()));
    }

    /** A matrix loses its shear. */
    public static Pose withScale(Pose pose, Vec3 scale) {
        return new Pose.Trs(pose.position(), rotation(pose), scale);
    }

    /** Position, rotation and scale that make up {@code matrix} within a relative tolerance; null if it is sheared. */
    public static Pose.@Nullable Trs decompose(Matrix4dc matrix, double tolerance) {
        Pose.Trs trs = nearestTrs(matrix, polarRotation(matrix));
        return recomposes(trs, matrix, tolerance) ? trs : null;
    }

    /** With the rotation R given, the scale is the diagonal of Rᵀ·M. */
    public static Pose.Trs nearestTrs(Matrix4dc matrix, Quat rotation) {
        Matrix3d rest = new Matrix3d().set(rotation.toJoml()).transpose().mul(matrix.get3x3(new Matrix3d()));
        return new Pose.Trs(
                Vec3.of(matrix.getTranslation(new Vector3d())), rotation, new Vec3(rest.m00, rest.m11, rest.m22));
    }

    /** Whether each axis of {@code trs} is that of {@code matrix}, within a tolerance relative to its length. */
    public static boolean recomposes(Pose.Trs trs, Matrix4dc matrix, double tolerance) {
        Matrix4d recomposed = trs.toMatrix();
        for (int axis = 0; axis < 3; axis++) {
            Vector3d wanted = matrix.getColumn(axis, new Vector3d());
            if (wanted.distance(recomposed.getColumn(axis, new Vector3d())) > tolerance * wanted.length()) {
                return false;
            }
        }
        return true;
    }

    /**
     * The rotation R of M = R·S, with S symmetric. A mirroring is counted as a negative scale along x. Newton's step
     * M ← (M + M⁻ᵀ)/2 keeps R and draws S towards the identity; scaling M to determinant 1 makes it take few steps.
     */
    public static Quat polarRotation(Matrix4dc matrix) {
        Matrix3d m = matrix.get3x3(new Matrix3d());
        if (isSingular(matrix)) {
            return rotationOfCollapsed(m);
        }
        if (m.determinant() < 0) {
            m.scale(-1, 1, 1);
        }
        Matrix3d before = new Matrix3d();
        Matrix3d inverseTranspose = new Matrix3d();
        for (int step = 0; step < 40 && !m.equals(before, 1e-15); step++) {
            before.set(m);
            m.scale(1 / Math.cbrt(m.determinant()));
            m.add(m.normal(inverseTranspose)).scale(0.5);
        }
        return Quat.of(new Quaterniond().setFromNormalized(m));
    }

    /** Whether the matrix flattens space, so that it cannot be undone. */
    public static boolean isSingular(Matrix4dc matrix) {
        Vector3d lengths = matrix.getScale(new Vector3d());
        double volume = Math.abs(matrix.determinant3x3());
        return volume < Double.MIN_NORMAL || volume <= 1e-14 * lengths.x * lengths.y * lengths.z;
    }

    /** Whether the matrix does no more than move, turn and scale evenly. */
    public static boolean keepsShape(Matrix4dc matrix) {
        Vector3d lengths = matrix.getScale(new Vector3d());
        return matrix.determinant3x3() > (1 - 1e-6) * Math.pow(lengths.get(lengths.maxComponent()), 3);
    }

    /** Keeps the longest axis and the plane of the next, as far as there are any. */
    private static Quat rotationOfCollapsed(Matrix3d m) {
        Vector3d lengths = m.getScale(new Vector3d());
        int first = lengths.maxComponent();
        if (lengths.get(first) < 1e-150) {
            return Quat.IDENTITY;
        }
        int second = lengths.get((first + 1) % 3) >= lengths.get((first + 2) % 3) ? (first + 1) % 3 : (first + 2) % 3;
        return aim(
                new Vector3d().setComponent(first, 1),
                new Vector3d().setComponent(second, 1),
                m.getColumn(first, new Vector3d()),
                m.getColumn(second, new Vector3d()));
    }

    /** The rotation that turns {@code localForward} to {@code forward}, and {@code localUp} towards {@code up}. */
    public static Quat aim(Vector3dc localForward, Vector3dc localUp, Vector3dc forward, Vector3dc up) {
        Matrix3d rotation = basis(forward, up).mul(basis(localForward, localUp).transpose());
        return Quat.of(new Quaterniond().setFromNormalized(rotation));
    }

    /**
     * The unit columns right, up and back of a camera that looks along {@code forward}. Looking straight along
     * {@code up} leaves the roll open; it is then that of a camera which came from the front and tilted there.
     */
    public static Matrix3d basis(Vector3dc forward, Vector3dc up) {
        Vector3d back = unit(forward).negate();
        Vector3d right = unit(up).cross(back);
        if (right.length() < PARALLEL) {
            right = Math.abs(back.x) < 0.9 ? new Vector3d(1, 0, 0) : new Vector3d(0, 1, 0);
        }
        right.fma(-right.dot(back), back).normalize();
        return new Matrix3d(right, back.cross(right, new Vector3d()), back);
    }

    /** A unit vector, even from one whose square would underflow. Zero stays zero. */
    public static Vector3d unit(Vector3dc vector) {
        double largest = Math.abs(vector.get(vector.maxComponent()));
        if (largest == 0) {
            return new Vector3d();
        }
        return new Vector3d(vector.x() / largest, vector.y() / largest, vector.z() / largest).normalize();
    }

    /** A turn about a unit axis. JOML finds the cosine from the sine, which loses half the digits near a half turn. */
    public static Quaterniond turn(Vector3dc unitAxis, double degrees) {
        // The remainder of doubles is slow, and this difference is exact for all but huge angles.
        double half = Math.abs(degrees) < 1e15 ? degrees / 2 - 360.0 * (long) (degrees / 720) : degrees / 2 % 360;
        double size = Math.abs(half);
        double sine = size == 0 || size == 180 ? 0 : Math.sin(Math.toRadians(half));
        double cosine = size == 90 || size == 270 ? 0 : Math.cos(Math.toRadians(half));
        return new Quaterniond(unitAxis.x() * sine, unitAxis.y() * sine, unitAxis.z() * sine, cosine);
    }

    /** The matrix of one space in another, invertible one. Origins are subtracted first, so far ones cost no digits. */
    public static Matrix4d relative(Matrix4dc world, Matrix4dc frame) {
        Vector3d offset = world.getTranslation(new Vector3d()).sub(frame.getTranslation(new Vector3d()));
        return new Matrix4d(frame)
                .setTranslation(0, 0, 0)
                .invertAffine()
                .mulAffine(new Matrix4d(world).setTranslation(offset));
    }
}
