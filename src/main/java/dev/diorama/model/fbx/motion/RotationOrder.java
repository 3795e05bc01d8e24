package dev.diorama.model.fbx.motion;

import dev.diorama.geometry.math.Poses;
import dev.diorama.model.fbx.file.FbxObject;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The order in which Euler angles turn about the fixed axes, as FBX numbers them. Angles are in degrees. */
public enum RotationOrder {
    XYZ,
    XZY,
    YZX,
    YXZ,
    ZXY,
    ZYX;

    public static RotationOrder of(FbxObject model) {
        int code = (int) model.number("RotationOrder", 0);
        return hasRotationSpace(model) && code > 0 && code < values().length ? values()[code] : XYZ;
    }

    /** Whether a model's order, pre-rotation and post-rotation are switched on. */
    public static boolean hasRotationSpace(FbxObject model) {
        return model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
    }

    public Quaterniond rotation(Vector3d angles) {
        Quaterniond rotation = new Quaterniond();
        for (int step = 0; step < 3; step++) {
            double angle = angles.get(axis(step));
            if (angle != 0) {
                rotation.premul(Poses.turn(new Vector3d().setComponent(axis(step), 1), angle));
            }
        }
        return rotation;
    }

    /** Where the first and last axes coincide, all of their turn goes to the first. */
    static Vector3d xyzAngles(Quaterniond rotation) {
        Matrix3d m = new Matrix3d().set(rotation);
        double cosine = Math.hypot(m.m00, m.m01);
        boolean locked = cosine < 1e-9;
        return new Vector3d(
                        locked ? Math.atan2(-m.m21, m.m11) : Math.atan2(m.m12, m.m22),
                        Math.atan2(-m.m02, cosine),
                        locked ? 0 : Math.atan2(m.m01, m.m00))
                .mul(180 / Math.PI);
    }

    private int axis(int step) {
        return name().charAt(step) - 'X';
    }
}
