package dev.diorama.model.export;

import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Takes a node's poses into another parent space: turned, then shifted. */
record Reframing(Quat turn, Vec3 shift) {
    static final Reframing NONE = new Reframing(Quat.IDENTITY, Vec3.ZERO);
    static final Reframing Z_UP_TO_Y_UP = new Reframing(Quat.normalized(-1, 0, 0, 1), Vec3.ZERO);

    Pose.Trs apply(Pose.Trs pose) {
        return equals(NONE)
                ? pose
                : new Pose.Trs(
                        Vec3.of(turned(pose.position().toJoml()).add(shift.toJoml())),
                        Quat.of(turn.toJoml().mul(pose.rotation().toJoml())),
                        pose.scale());
    }

    Curve apply(Curve curve) {
        boolean isRotation = curve.path() == Curve.Path.ROTATION;
        if (equals(NONE) || (!isRotation && curve.path() != Curve.Path.POSITION)) {
            return curve;
        }
        double[] values = Curves.copy(curve.values());
        for (int at = 0; at < values.length; at += curve.width()) {
            if (isRotation) {
                Quaterniond q = turn.toJoml().mul(values[at], values[at + 1], values[at + 2], values[at + 3]);
                System.arraycopy(new double[] {q.x, q.y, q.z, q.w}, 0, values, at, 4);
            } else {
                Vector3d p = turned(new Vector3d(values[at], values[at + 1], values[at + 2]));
                p.add(Curves.isTangent(curve, at) ? new Vector3d() : shift.toJoml());
                System.arraycopy(new double[] {p.x, p.y, p.z}, 0, values, at, 3);
            }
        }
        return new Curve(curve.path(), curve.interpolation(), Curves.copy(curve.times()), values);
    }

    /** The change of the up axis is exact, which a quaternion's product would not be. */
    private Vector3d turned(Vector3d vector) {
        return turn.equals(Z_UP_TO_Y_UP.turn)
                ? vector.set(vector.x, vector.z, 0 - vector.y)
                : turn.toJoml().transform(vector);
    }
}
