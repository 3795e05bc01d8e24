package dev.diorama.model.fbx;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.model.fbx.file.FbxRecord;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * The local transform T·U·R·S.
 *
 * @param undone U, which takes back the scale of a parent that is not inherited in the usual way
 */
record FbxPose(Vector3d position, Vector3d undone, Quaterniond rotation, Vector3d scale) {
    private static final double SHEAR = 1e-5;

    /** Radians, and relative scale. */
    private static final double STRAY = 1e-4;

    FbxPose {
        if (!Limits.isUsable(position.length() + undone.length() + rotation.lengthSquared() + scale.length())) {
            throw FbxRecord.damaged("a node is scaled or moved beyond ±" + Limits.LARGEST_NUMBER);
        }
    }

    Matrix4d matrix() {
        return new Matrix4d()
                .translation(position)
                .scale(undone)
                .rotate(rotation)
                .scale(scale);
    }

    /** Whether {@link #joined} is the whole of it. */
    boolean joins() {
        Matrix3d m = inAxes(undone, rotation);
        return Math.abs(m.m01) + Math.abs(m.m02) + Math.abs(m.m12) <= SHEAR * undone.length();
    }

    Pose.Trs joined() {
        return new Pose.Trs(
                Vec3.of(position),
                Quat.of(rotation),
                Vec3.of(turned(undone, rotation).mul(scale)));
    }

    /** The first of two poses that together are always the whole of it. */
    Pose.Trs outer() {
        return new Pose.Trs(Vec3.of(position), Quat.IDENTITY, Vec3.of(undone));
    }

    Pose.Trs inner() {
        return new Pose.Trs(Vec3.ZERO, Quat.of(rotation), Vec3.of(scale));
    }

    /** Whether it lies at {@code share} of the way between two poses, with its position within {@code distance}. */
    boolean liesBetween(FbxPose from, FbxPose to, double share, double distance) {
        Quaterniond off = new Quaterniond(from.rotation)
                .slerp(to.rotation, share)
                .normalize()
                .conjugate()
                .mul(rotation);
        return 2 * Math.sqrt(off.x * off.x + off.y * off.y + off.z * off.z) <= STRAY
                && strays(from.position, to.position, share, position) <= distance + 1e-6 * position.length()
                && strays(from.undone, to.undone, share, undone) <= STRAY * undone.length()
                && strays(from.scale, to.scale, share, scale) <= STRAY * scale.length();
    }

    /** A scale along the axes that {@code rotation} leads to. It is exact if the rotation only exchanges axes. */
    static Vector3d turned(Vector3d scale, Quaterniond rotation) {
        if (scale.x == scale.y && scale.y == scale.z) {
            return new Vector3d(scale);
        }
        Matrix3d m = inAxes(scale, rotation);
        return new Vector3d(m.m00, m.m11, m.m22);
    }

    private static Matrix3d inAxes(Vector3d scale, Quaterniond rotation) {
        return new Matrix3d().set(rotation).transpose().scale(scale).rotate(rotation);
    }

    private static double strays(Vector3d from, Vector3d to, double share, Vector3d actual) {
        return new Vector3d(from).lerp(to, share).distance(actual);
    }
}
