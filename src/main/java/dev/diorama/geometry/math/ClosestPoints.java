package dev.diorama.geometry.math;

import org.joml.Vector3d;

/**
 * The closest points of two triangles, each given as nine numbers. Either may be flat to a line or a point. If they do
 * not meet, one of those points is a corner over the other's face, or both lie on edges; if they do, an edge of one
 * passes through the other. One serves one thread, and allocates nothing.
 */
public final class ClosestPoints {
    private final Vector3d[] a = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final Vector3d[] b = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final Vector3d normalA = new Vector3d();
    private final Vector3d normalB = new Vector3d();
    private final Vector3d u = new Vector3d();
    private final Vector3d v = new Vector3d();
    private final Vector3d w = new Vector3d();
    private final Vector3d p = new Vector3d();
    private final Vector3d q = new Vector3d();
    private final Vector3d onA = new Vector3d();
    private final Vector3d onB = new Vector3d();
    private double least;

    /** The square of the distance if that is less than {@code toBeat}, and otherwise {@code toBeat} itself. */
    public double squaredDistance(double[] first, double[] second, double toBeat) {
        least = toBeat;
        load(first, a, normalA);
        load(second, b, normalB);
        if (isBeyond(a, b, normalB) || isBeyond(b, a, normalA)) {
            return least;
        }
        for (int i = 0; i < 3 && least > 0; i++) {
            overFace(a[i], a[(i + 1) % 3], b, normalB, false);
            overFace(b[i], b[(i + 1) % 3], a, normalA, true);
            for (int k = 0; k < 3; k++) {
                betweenEdges(a[i], a[(i + 1) % 3], b[k], b[(k + 1) % 3]);
            }
        }
        return least;
    }

    /** From the last call that beat its distance. */
    public Vec3 onFirst() {
        return Vec3.of(onA);
    }

    public Vec3 onSecond() {
        return Vec3.of(onB);
    }

    private void load(double[] numbers, Vector3d[] corners, Vector3d normal) {
        for (int i = 0; i < 3; i++) {
            corners[i].set(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
        }
        corners[1].sub(corners[0], u).cross(corners[2].sub(corners[0], v), normal);
        double length = normal.length();
        // A sliver's normal is mostly rounding, and its edges are as good as its face.
        normal.mul(length > 1e-12 * u.length() * v.length() ? 1 / length : 0);
    }

    /** Whether the corners all lie too far to one side of a face. */
    private boolean isBeyond(Vector3d[] corners, Vector3d[] face, Vector3d normal) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (Vector3d corner : corners) {
            double height = corner.sub(face[0], u).dot(normal);
            low = Math.min(low, height);
            high = Math.max(high, height);
        }
        double gap = Math.max(low, -high);
        return gap > 0 && gap * gap >= least;
    }

    /** Tries a corner's foot on a face, and the point where the edge from that corner crosses the face's plane. */
    private void overFace(Vector3d from, Vector3d to, Vector3d[] face, Vector3d normal, boolean swapped) {
        if (normal.lengthSquared() == 0) {
            return;
        }
        double fromHeight = from.sub(face[0], u).dot(normal);
        double toHeight = to.sub(face[0], u).dot(normal);
        if (fromHeight * toHeight < 0
                && isWithin(from.lerp(to, fromHeight / (fromHeight - toHeight), p), face, normal)) {
            offer(p, p);
        } else if (isWithin(from, face, normal)) {
            from.fma(-fromHeight, normal, p);
            offer(swapped ? p : from, swapped ? from : p);
        }
    }

    private boolean isWithin(Vector3d point, Vector3d[] face, Vector3d normal) {
        for (int i = 0; i < 3; i++) {
            if (face[(i + 1) % 3].sub(face[i], u).cross(point.sub(face[i], v)).dot(normal) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Starts where the two lines come closest, and then moves each point in turn to where it is nearest the other. */
    private void betweenEdges(Vector3d a0, Vector3d a1, Vector3d b0, Vector3d b1) {
        a1.sub(a0, u);
        b1.sub(b0, v);
        double across = u.cross(v, w).lengthSquared();
        a0.fma(share(b0.sub(a0, p).cross(v).dot(w), across), u, p);
        b0.fma(share(p.sub(b0, w).dot(v), v.lengthSquared()), v, q);
        a0.fma(share(q.sub(a0, w).dot(u), u.lengthSquared()), u, p);
        offer(p, q);
    }

    private static double share(double part, double whole) {
        return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
    }

    private void offer(Vector3d first, Vector3d second) {
        double squared = first.distanceSquared(second);
        if (squared < least) {
            least = squared;
            onA.set(first);
            onB.set(second);
        }
    }
}
