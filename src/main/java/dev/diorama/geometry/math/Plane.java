package dev.diorama.geometry.math;

import dev.diorama.guard.Refusal;

/** The points where normal·x = offset. As a clip plane it keeps the side where normal·x ≥ offset. */
public record Plane(Vec3 normal, double offset) {
    /** The same plane with a unit normal, or a refusal if the normal is zero. */
    public static Plane normalized(double nx, double ny, double nz, double offset) {
        double length = Math.hypot(Math.hypot(nx, ny), nz);
        if (length == 0 || !Double.isFinite(offset / length)) {
            throw Refusal.invalid("A normal cannot be zero.");
        }
        return new Plane(new Vec3(nx / length + 0.0, ny / length + 0.0, nz / length + 0.0), offset / length + 0.0);
    }
}
