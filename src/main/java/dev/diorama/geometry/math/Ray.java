package dev.diorama.geometry.math;

import org.joml.Vector3d;

/**
 * A ray with a space of its own, in which it is the z axis and z is the distance along it. There a hit is a question in
 * the plane, and no mesh's matrix needs an inverse. It is aimed anew for each cast, and serves one thread.
 */
public final class Ray {
    public final double[] origin = new double[3];
    public final double[] direction = new double[3];

    /** Three columns that take a world vector to the ray's space, which is right-handed. */
    public final double[] axes = new double[9];

    /** Whether the ray stands for a pixel, so that points are squares, as they are drawn. */
    public boolean isPixel;

    private double near;
    private double far;
    private double unit;
    private double unitPerDistance;

    /** Takes an origin and a direction that is not zero from six numbers. Widths are then in metres. */
    public void aim(double[] numbers, int at, double maxDistance) {
        System.arraycopy(numbers, at, origin, 0, 3);
        setDirection(numbers[at + 3], numbers[at + 4], numbers[at + 5]);
        double x = direction[0];
        double y = direction[1];
        double z = direction[2];
        // The turn that takes the nearer of ±z to the direction by the short way, applied to x and y.
        double sign = z < 0 ? -1 : 1;
        double share = -1 / (sign + z);
        setRow(0, 1 + sign * x * x * share, sign * x * y * share, -sign * x);
        setRow(1, x * y * share, sign + y * y * share, -y);
        setRow(2, x, y, z);
        isPixel = false;
        near = 0;
        far = maxDistance;
        unit = 1;
        unitPerDistance = 0;
    }

    /**
     * Aims through a pixel. Widths are then in pixels, and measured parallel to the picture.
     *
     * @param ahead one metre of depth along the ray
     * @param pixel a pixel's side: in metres if the view is orthographic, otherwise at a depth of 1
     */
    public void aimThroughPixel(Vec3 from, Vec3 ahead, Vec3 right, Vec3 up, double pixel, boolean orthographic) {
        origin[0] = from.x();
        origin[1] = from.y();
        origin[2] = from.z();
        setDirection(ahead.x(), ahead.y(), ahead.z());
        Vector3d step = ahead.toJoml();
        Vector3d forward = up.toJoml().cross(right.toJoml());
        Vector3d across = right.toJoml().fma(-step.dot(right.toJoml()), forward);
        Vector3d down = up.toJoml().fma(-step.dot(up.toJoml()), forward).negate();
        double stretch = step.length();
        setRow(0, across.x, across.y, across.z);
        setRow(1, down.x, down.y, down.z);
        setRow(2, forward.x * stretch, forward.y * stretch, forward.z * stretch);
        isPixel = true;
        near = orthographic ? Double.NEGATIVE_INFINITY : 0;
        far = Double.POSITIVE_INFINITY;
        unit = orthographic ? pixel : 0;
        unitPerDistance = orthographic ? 0 : pixel / stretch;
    }

    /** Keeps the part of the ray where normal·x ≥ offset. */
    public void clip(Plane plane) {
        Vector3d normal = plane.normal().toJoml();
        double lacking = plane.offset() - normal.dot(origin[0], origin[1], origin[2]);
        double rate = normal.dot(direction[0], direction[1], direction[2]);
        if (rate > 0) {
            near = Math.max(near, lacking / rate);
        } else if (rate < 0) {
            far = Math.min(far, lacking / rate);
        } else if (lacking > 0) {
            far = Double.NEGATIVE_INFINITY;
        }
    }

    /** Keeps the part of the ray between two distances. */
    public void limit(double from, double to) {
        near = Math.max(near, from);
        far = Math.min(far, to);
    }

    public double near() {
        return near;
    }

    public double far() {
        return far;
    }

    public Vec3 direction() {
        return new Vec3(direction[0], direction[1], direction[2]);
    }

    public Vec3 pointAt(double distance) {
        return new Vec3(
                origin[0] + distance * direction[0],
                origin[1] + distance * direction[1],
                origin[2] + distance * direction[2]);
    }

    /** Readies {@code slabs} for world boxes. */
    public void ready(Slabs slabs, double margin) {
        slabs.aim(origin[0], origin[1], origin[2], direction[0], direction[1], direction[2], margin);
    }

    /** How many metres a width of 1 is at a distance. */
    public double unitAt(double distance) {
        return unitPerDistance == 0 ? unit : unitPerDistance * distance;
    }

    private void setDirection(double x, double y, double z) {
        // Scaled first, since the square of a very short direction would be 0.
        double largest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
        double a = x / largest;
        double b = y / largest;
        double c = z / largest;
        double length = Math.sqrt(a * a + b * b + c * c);
        direction[0] = a / length;
        direction[1] = b / length;
        direction[2] = c / length;
    }

    private void setRow(int row, double x, double y, double z) {
        axes[row] = x;
        axes[3 + row] = y;
        axes[6 + row] = z;
    }
}
