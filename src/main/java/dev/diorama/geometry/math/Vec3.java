package dev.diorama.geometry.math;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A point or direction as an immutable value. Arithmetic happens on JOML copies. */
public record Vec3(double x, double y, double z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);
    public static final Vec3 ONE = new Vec3(1, 1, 1);

    public static Vec3 of(Vector3dc vector) {
        return new Vec3(vector.x(), vector.y(), vector.z());
    }

    public Vector3d toJoml() {
        return new Vector3d(x, y, z);
    }
}
