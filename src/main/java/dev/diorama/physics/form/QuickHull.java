package dev.diorama.physics.form;

import dev.diorama.geometry.math.Poses;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds a convex hull, taking in the farthest point first, so that one which is cut short is still close. Bullet's own
 * gives no faces, which the mass needs.
 */
final class QuickHull {
    private static final int MOST_VERTICES = 256;

    // Each is a share of the points' extent.
    private static final double ON_FACE = 1e-9;
    private static final double ON_LINE = 1e-7;
    private static final double FLAT = 1e-5;
    private static final double HALF_SHEET = 5e-4;

    private final class Face {
        final int[] corners;
        final Vector3d origin;
        final Vector3d normal;
        final IntArrayList outside = new IntArrayList();
        int farthest;
        double farthestHeight;

        Face(int... corners) {
            this.corners = corners;
            origin = point(corners[0]);
            normal = Poses.unit(
                    point(corners[1]).sub(origin).cross(point(corners[2]).sub(origin)));
        }

        double heightOf(int index) {
            return normal.dot(
                    points[3 * index] - origin.x, points[3 * index + 1] - origin.y, points[3 * index + 2] - origin.z);
        }
    }

    private final double[] points;
    private final List<Face> faces = new ArrayList<>();
    private double extent;

    private QuickHull(double[] points) {
        this.points = points;
    }

    /** Null if the points lie on one line. Those in one plane make a thin sheet. */
    static Piece.@Nullable Hull of(double[] points) {
        return points.length == 0 ? null : new QuickHull(points).build();
    }

    private Piece.@Nullable Hull build() {
        Vector3d any = point(0);
        int a = best(index -> point(index).distanceSquared(any));
        Vector3d start = point(a);
        int b = best(index -> point(index).distanceSquared(start));
        extent = point(b).distance(start);
        Vector3d along = Poses.unit(point(b).sub(start));
        IntToDoubleFunction aside =
                index -> point(index).sub(start).cross(along).length();
        int c = best(aside);
        if (aside.applyAsDouble(c) <= ON_LINE * extent) {
            return null;
        }
        Face base = new Face(a, b, c);
        int d = best(index -> Math.abs(base.heightOf(index)));
        if (Math.abs(base.heightOf(d)) < FLAT * extent) {
            return of(thickened(base.normal.mul(HALF_SHEET * extent)));
        }
        int left = base.heightOf(d) < 0 ? b : c;
        int right = base.heightOf(d) < 0 ? c : b;
        faces.addAll(List.of(
                new Face(a, left, right), new Face(left, a, d), new Face(right, left, d), new Face(a, right, d)));
        IntStream.range(0, points.length / 3).forEach(index -> assign(index, faces));
        for (int vertices = 4; vertices < MOST_VERTICES; vertices++) {
            Face worst = Collections.max(faces, Comparator.comparingDouble(face -> face.farthestHeight));
            if (worst.outside.isEmpty()) {
                break;
            }
            takeIn(worst.farthest);
        }
        return toPiece();
    }

    private void takeIn(int apex) {
        List<Face> seen = faces.stream()
                .filter(face -> face.heightOf(apex) > ON_FACE * extent)
                .toList();
        faces.removeAll(seen);
        // An edge between two such faces comes once each way. Those that are left form the horizon.
        Set<IntIntPair> horizon = new LinkedHashSet<>();
        for (Face face : seen) {
            for (int i = 0; i < 3; i++) {
                int from = face.corners[i];
                int to = face.corners[(i + 1) % 3];
                if (!horizon.remove(IntIntPair.of(to, from))) {
                    horizon.add(IntIntPair.of(from, to));
                }
            }
        }
        List<Face> added = horizon.stream()
                .map(edge -> new Face(edge.leftInt(), edge.rightInt(), apex))
                .toList();
        seen.forEach(face -> face.outside.forEach(index -> assign(index, added)));
        faces.addAll(added);
    }

    private void assign(int index, List<Face> candidates) {
        for (Face face : candidates) {
            double height = face.heightOf(index);
            if (height > ON_FACE * extent) {
                face.outside.add(index);
                if (height > face.farthestHeight) {
                    face.farthestHeight = height;
                    face.farthest = index;
                }
                return;
            }
        }
    }

    private Piece.Hull toPiece() {
        int[] corners =
                faces.stream().flatMapToInt(face -> IntStream.of(face.corners)).toArray();
        Moments moments = Moments.enclosedBy(numbers(IntStream.of(corners), new Vector3d()));
        double inner = faces.stream()
                .filter(face -> face.normal.lengthSquared() > 0)
                .mapToDouble(face -> Math.abs(
                        face.origin.sub(moments.center(), new Vector3d()).dot(face.normal)))
                .min()
                .orElse(0);
        return new Piece.Hull(
                new Frame(moments.center(), new Quaterniond()),
                numbers(IntStream.of(corners).distinct(), moments.center()),
                new Moments(moments.volume(), new Vector3d(), moments.spread()),
                inner);
    }

    private double[] numbers(IntStream indices, Vector3dc origin) {
        return indices.mapToObj(index -> point(index).sub(origin))
                .flatMapToDouble(point -> DoubleStream.of(point.x, point.y, point.z))
                .toArray();
    }

    private double[] thickened(Vector3dc half) {
        double[] both = new double[2 * points.length];
        Arrays.setAll(
                both,
                i -> i < points.length ? points[i] + half.get(i % 3) : points[i - points.length] - half.get(i % 3));
        return both;
    }

    private int best(IntToDoubleFunction score) {
        int best = 0;
        double highest = 0;
        for (int index = 0; index < points.length / 3; index++) {
            double own = score.applyAsDouble(index);
            if (own > highest) {
                highest = own;
                best = index;
            }
        }
        return best;
    }

    private Vector3d point(int index) {
        return new Vector3d(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
    }
}
