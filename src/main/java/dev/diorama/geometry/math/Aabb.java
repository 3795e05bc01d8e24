package dev.diorama.geometry.math;

import org.joml.Vector3d;

/** An axis-aligned box around at least one point. Where there may be none, the box is null. */
public record Aabb(Vec3 min, Vec3 max) {
    public Vec3 center() {
        return Vec3.of(min.toJoml().add(max.toJoml()).mul(0.5));
    }

    public Vec3 halfSize() {
        return Vec3.of(max.toJoml().sub(min.toJoml()).mul(0.5));
    }

    /** Corner 0 to 7; bits 0, 1 and 2 choose the upper side in x, y and z. */
    public Vector3d corner(int index) {
        return new Vector3d(
                (index & 1) == 0 ? min.x() : max.x(),
                (index & 2) == 0 ? min.y() : max.y(),
                (index & 4) == 0 ? min.z() : max.z());
    }

    public Aabb union(Aabb other) {
        return new Aabb(
                Vec3.of(min.toJoml().min(other.min.toJoml())),
                Vec3.of(max.toJoml().max(other.max.toJoml())));
    }

    /** This box with a margin on every side. */
    public Aabb grown(double margin) {
        return margin == 0
                ? this
                : new Aabb(
                        Vec3.of(min.toJoml().sub(margin, margin, margin)),
                        Vec3.of(max.toJoml().add(margin, margin, margin)));
    }
}
