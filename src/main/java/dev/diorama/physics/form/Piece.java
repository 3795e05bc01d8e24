package dev.diorama.physics.form;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A convex solid. Its frame stands at its centre of mass. */
public sealed interface Piece {
    Frame frame();

    /** Of a ball about its centre that lies within it. */
    double innerRadius();

    /** Of a ball about its centre that holds it. */
    double outerRadius();

    /** Its corners, or points all over it if it is round, in its own frame. */
    double[] points();

    record Box(Frame frame, Vector3dc half) implements Piece {
        @Override
        public double innerRadius() {
            return half.get(half.minComponent());
        }

        @Override
        public double outerRadius() {
            return half.length();
        }

        @Override
        public double[] points() {
            double[] corners = new double[24];
            Arrays.setAll(corners, i -> ((((i / 3) >> (i % 3)) & 1) == 0 ? -1 : 1) * half.get(i % 3));
            return corners;
        }
    }

    /** It turns about Y. A capsule's half length leaves out its caps, so a sphere has none. */
    record Round(Frame frame, Profile profile, double radius, double halfLength) implements Piece {
        private static final int SIDES = 32;
        private static final int RINGS_PER_CAP = 8;

        public enum Profile {
            CAPSULE,
            CYLINDER,
            CONE
        }

        @Override
        public double innerRadius() {
            return switch (profile) {
                case CAPSULE -> radius;
                case CYLINDER -> Math.min(radius, halfLength);
                case CONE -> Math.min(halfLength / 2, 1.5 * halfLength * radius / Math.hypot(radius, 2 * halfLength));
            };
        }

        @Override
        public double outerRadius() {
            return switch (profile) {
                case CAPSULE -> radius + halfLength;
                case CYLINDER -> Math.hypot(radius, halfLength);
                case CONE -> Math.max(1.5 * halfLength, Math.hypot(radius, halfLength / 2));
            };
        }

        @Override
        public double[] points() {
            DoubleArrayList points = new DoubleArrayList();
            switch (profile) {
                case CAPSULE -> {
                    for (int ring = 0; ring <= RINGS_PER_CAP; ring++) {
                        double latitude = Math.PI / 2 * ring / RINGS_PER_CAP;
                        addRing(points, radius * Math.cos(latitude), halfLength + radius * Math.sin(latitude));
                        addRing(points, radius * Math.cos(latitude), -halfLength - radius * Math.sin(latitude));
                    }
                }
                case CYLINDER -> {
                    addRing(points, radius, halfLength);
                    addRing(points, radius, -halfLength);
                }
                case CONE -> {
                    addRing(points, 0, 1.5 * halfLength);
                    addRing(points, radius, -halfLength / 2);
                }
            }
            return points.toDoubleArray();
        }

        private static void addRing(DoubleArrayList points, double radius, double height) {
            for (int side = 0; side < SIDES; side++) {
                points.add(radius * Math.cos(2 * Math.PI * side / SIDES));
                points.add(height);
                points.add(radius * Math.sin(2 * Math.PI * side / SIDES));
            }
        }
    }

    /** Made by {@link QuickHull}. */
    final class Hull implements Piece {
        private final Frame frame;
        private final double[] points;
        private final Moments own;
        private final double innerRadius;

        Hull(Frame frame, double[] points, Moments own, double innerRadius) {
            this.frame = frame;
            this.points = points;
            this.own = own;
            this.innerRadius = innerRadius;
        }

        Moments moments() {
            return own.under(frame.toMatrix());
        }

        @Override
        public Frame frame() {
            return frame;
        }

        @Override
        public double innerRadius() {
            return innerRadius;
        }

        @Override
        public double outerRadius() {
            return IntStream.range(0, points.length / 3)
                    .mapToDouble(i -> Vector3d.length(points[3 * i], points[3 * i + 1], points[3 * i + 2]))
                    .max()
                    .orElse(0);
        }

        @Override
        public double[] points() {
            return points.clone();
        }
    }
}
