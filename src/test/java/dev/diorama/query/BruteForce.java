package dev.diorama.query;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The answers worked out the slow way, by other formulas than the product's. */
final class BruteForce {
    private BruteForce() {}

    /** How far along a unit direction a triangle is hit; negative if it is not. */
    static double hit(Vector3dc origin, Vector3dc direction, Vector3d[] t) {
        return Intersectiond.intersectRayTriangle(origin, direction, t[0], t[1], t[2], 1e-11);
    }

    static double distance(List<Vector3d[]> first, List<Vector3d[]> second) {
        double least = Double.POSITIVE_INFINITY;
        for (Vector3d[] a : first) {
            for (Vector3d[] b : second) {
                least = Math.min(least, Math.min(fromEdges(a, b), fromEdges(b, a)));
            }
        }
        return least;
    }

    static double distance(Vector3dc point, List<Vector3d[]> shapes) {
        return shapes.stream()
                .mapToDouble(shape -> distance(point, shape))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Whether anything is left of a triangle after six planes have cut it. */
    static boolean meetsBox(Vector3d[] triangle, Vector3dc min, Vector3dc max) {
        List<Vector3d> left = List.of(triangle);
        for (int side = 0; side < 6; side++) {
            int axis = side % 3;
            ToDoubleFunction<Vector3d> inside =
                    side < 3 ? p -> p.get(axis) - min.get(axis) : p -> max.get(axis) - p.get(axis);
            List<Vector3d> kept = new ArrayList<>();
            for (int i = 0; i < left.size(); i++) {
                Vector3d from = left.get(i);
                Vector3d to = left.get((i + 1) % left.size());
                double a = inside.applyAsDouble(from);
                double b = inside.applyAsDouble(to);
                if (a >= 0) {
                    kept.add(from);
                }
                if (a * b < 0) {
                    kept.add(from.lerp(to, a / (a - b), new Vector3d()));
                }
            }
            left = kept;
        }
        return !left.isEmpty();
    }

    static double toSegment(Vector3dc point, Vector3dc from, Vector3dc to) {
        Vector3d run = to.sub(from, new Vector3d());
        double share =
                run.lengthSquared() == 0 ? 0 : point.sub(from, new Vector3d()).dot(run) / run.lengthSquared();
        return run.mul(Math.max(0, Math.min(1, share))).add(from).distance(point);
    }

    static double betweenSegments(Vector3dc a, Vector3dc b, Vector3dc c, Vector3dc d) {
        double ends = Math.min(
                Math.min(toSegment(a, c, d), toSegment(b, c, d)), Math.min(toSegment(c, a, b), toSegment(d, a, b)));
        Vector3d u = b.sub(a, new Vector3d());
        Vector3d v = d.sub(c, new Vector3d());
        Vector3d w = a.sub(c, new Vector3d());
        double share = (u.dot(v) * v.dot(w) - v.dot(v) * u.dot(w)) / (u.dot(u) * v.dot(v) - u.dot(v) * u.dot(v));
        return share > 0 && share < 1 ? Math.min(ends, toSegment(u.mul(share).add(a), c, d)) : ends;
    }

    private static double distance(Vector3dc point, Vector3d[] t) {
        double least = Math.min(
                toSegment(point, t[0], t[1]), Math.min(toSegment(point, t[1], t[2]), toSegment(point, t[2], t[0])));
        Vector3d normal = t[1].sub(t[0], new Vector3d()).cross(t[2].sub(t[0], new Vector3d()));
        if (normal.length() > 1e-11) {
            double through = hit(new Vector3d(point).fma(-100, normal.normalize()), normal, t);
            least = through > 0 ? Math.min(least, Math.abs(through - 100)) : least;
        }
        return least;
    }

    private static double fromEdges(Vector3d[] a, Vector3d[] b) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 3; i++) {
            Vector3d run = a[(i + 1) % 3].sub(a[i], new Vector3d());
            double through = hit(a[i], run, b);
            least = through >= 0 && through <= 1 ? 0 : Math.min(least, distance(a[i], b));
            for (int k = 0; k < 3; k++) {
                least = Math.min(least, betweenSegments(a[i], a[(i + 1) % 3], b[k], b[(k + 1) % 3]));
            }
        }
        return least;
    }
}
