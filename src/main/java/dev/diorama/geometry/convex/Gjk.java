package dev.diorama.geometry.convex;

import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The distance between two convex sets, by the method of Gilbert, Johnson and Keerthi: a simplex of differences between their
 * points closes in on the origin. Sets that cannot be shown to be apart count as meeting. One serves one thread.
 */
final class Gjk {
    private static final int MOST_STEPS = 200;
    private static final double PRECISION = 1e-14;

    /** A point of each set, and their difference. */
    private static final class Corner {
        final Vector3d a = new Vector3d();
        final Vector3d b = new Vector3d();
        final Vector3d difference = new Vector3d();
        double weight;
    }

    private final Corner[] simplex = {new Corner(), new Corner(), new Corner(), new Corner()};
    private final Vector3d nearest = new Vector3d();
    private final Vector3d direction = new Vector3d();
    private final Vector3d[] face = new Vector3d[4];
    private final double[] weights = new double[4];
    private final double[] bestWeights = new double[4];
    private int size;
    private double marginA;
    private double marginB;

    /** Once the distance is known to be over {@code enough}, it returns any number that is. */
    double distance(Convex a, Convex b, double enough) {
        marginA = a.margin();
        marginB = b.margin();
        size = 0;
        nearest.set(1, 0, 0);
        addCorner(a, b).weight = 1;
        nearest.set(simplex[0].difference);
        double atLeast = 0;
        for (int step = 0; step < MOST_STEPS && size < 4 && nearest.length() > marginA + marginB; step++) {
            Corner added = addCorner(a, b);
            double atMost = nearest.length();
            atLeast = Math.max(atLeast, added.difference.dot(nearest) / atMost);
            if (atLeast - marginA - marginB > enough) {
                return atLeast - marginA - marginB;
            }
            if (atMost - atLeast <= PRECISION * atMost || !closeIn()) {
                size--;
                break;
            }
        }
        return atLeast == 0 || size == 4 ? 0 : Math.max(0, nearest.length() - marginA - marginB);
    }

    /** The closest point of the first set, after a {@link #distance} that was not cut short. Where they meet, a common one. */
    Vector3d onFirst() {
        return closest(corner -> corner.a, -marginA);
    }

    Vector3d onSecond() {
        return closest(corner -> corner.b, marginB);
    }

    private Vector3d closest(Function<Corner, Vector3d> side, double margin) {
        Vector3d point = new Vector3d();
        for (int i = 0; i < size; i++) {
            point.fma(simplex[i].weight, side.apply(simplex[i]));
        }
        return margin == 0 ? point : point.fma(margin / Math.max(nearest.length(), marginA + marginB), nearest);
    }

    private Corner addCorner(Convex a, Convex b) {
        Corner corner = simplex[size++];
        a.support(nearest.negate(direction), corner.a);
        b.support(nearest, corner.b);
        corner.a.sub(corner.b, corner.difference);
        return corner;
    }

    /** Keeps the face at the newest corner that is nearest to the origin. False, with nothing changed, if that is no nearer. */
    private boolean closeIn() {
        int newest = 1 << (size - 1);
        int best = 0;
        for (int corners = newest; corners < 2 * newest; corners++) {
            int count = 0;
            for (int i = 0; i < size; i++) {
                if ((corners >> i & 1) != 0) {
                    face[count++] = simplex[i].difference;
                }
            }
            if (project(count) && direction.lengthSquared() < nearest.lengthSquared()) {
                nearest.set(direction);
                System.arraycopy(weights, 0, bestWeights, 0, count);
                best = corners;
            }
        }
        if (best == 0) {
            return false;
        }
        size = 0;
        for (int i = 0; i < simplex.length; i++) {
            if ((best >> i & 1) != 0) {
                Corner kept = simplex[i];
                simplex[i] = simplex[size];
                kept.weight = bestWeights[size];
                simplex[size++] = kept;
            }
        }
        return true;
    }

    /** Leaves the origin's projection on the face in {@link #direction} and {@link #weights}. False if it is outside the face. */
    private boolean project(int count) {
        Vector3d along = count < 2 ? face[0] : face[1].sub(face[0], new Vector3d());
        switch (count) {
            case 1 -> weights[0] = 1;
            case 2 -> {
                weights[0] = face[1].dot(along);
                weights[1] = -face[0].dot(along);
            }
            case 3 -> {
                along.cross(face[2].sub(face[0], new Vector3d()));
                for (int i = 0; i < 3; i++) {
                    weights[i] = volume(along, face[(i + 1) % 3], face[(i + 2) % 3]);
                }
            }
            default -> {
                for (int i = 0; i < 4; i++) {
                    Vector3d base = face[(i + 1) % 4];
                    weights[i] = (i % 2 == 0 ? 1 : -1)
                            * base.dot(face[(i + 2) % 4]
                                    .sub(base, new Vector3d())
                                    .cross(face[(i + 3) % 4].sub(base, new Vector3d())));
                }
            }
        }
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += weights[i];
        }
        direction.zero();
        for (int i = 0; i < count; i++) {
            weights[i] /= sum;
            if (!(weights[i] > 0 && weights[i] <= 1)) {
                return false;
            }
            direction.fma(weights[i], face[i]);
        }
        // In a flat tetrahedron the signs are rounding, and the weights then do not lead to the origin.
        return count < 4 || direction.length() <= 1e-9 * face[0].length();
    }

    /** a·(b × c), from the edge between the last two, which keeps its digits where they are close. */
    private static double volume(Vector3dc a, Vector3dc b, Vector3dc c) {
        return a.dot(b.cross(c.sub(b, new Vector3d()), new Vector3d()));
    }
}
