package dev.diorama.geometry.math;

/** Which world axis points up. */
public enum UpAxis {
    Y,
    Z;

    /** Turns a direction given for a Y-up world to fit this one: a quarter turn about X when Z is up. */
    public Vec3 fromYUp(double x, double y, double z) {
        return this == Y ? new Vec3(x, y, z) : new Vec3(x, 0 - z, y);
    }

    public Vec3 up() {
        return fromYUp(0, 1, 0);
    }

    /** The way a model faces: glTF's +Z, turned to fit. */
    public Vec3 front() {
        return fromYUp(0, 0, 1);
    }
}
