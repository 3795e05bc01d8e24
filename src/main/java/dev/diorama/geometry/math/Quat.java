package dev.diorama.geometry.math;

import dev.diorama.guard.Refusal;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;

/** A unit quaternion as an immutable value. */
public record Quat(double x, double y, double z, double w) {
    public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

    /** How far rounding may leave the squared length from 1. */
    public static final double UNIT_TOLERANCE = 1e-15;

    /** Scales four finite numbers to unit length, or refuses them if all are zero. */
    public static Quat normalized(double x, double y, double z, double w) {
        // Already unit to rounding: keep the bits, so that a value read and written back stays the same.
        if (Math.abs(x * x + y * y + z * z + w * w - 1) < UNIT_TOLERANCE) {
            return new Quat(x, y, z, w);
        }
        // Dividing by the largest part first keeps tiny quaternions from underflowing when squared.
        double largest = Math.max(Math.max(Math.abs(x), Math.abs(y)), Math.max(Math.abs(z), Math.abs(w)));
        if (largest == 0) {
            throw Refusal.invalid("A zero quaternion is no rotation; [0,0,0,1] is the one that turns nothing.");
        }
        double a = x / largest;
        double b = y / largest;
        double c = z / largest;
        double d = w / largest;
        double length = Math.sqrt(a * a + b * b + c * c + d * d);
        return new Quat(a / length, b / length, c / length, d / length);
    }

    public static Quat of(Quaterniondc rotation) {
        return normalized(rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }

    public Quaterniond toJoml() {
        return new Quaterniond(x, y, z, w);
    }
}
