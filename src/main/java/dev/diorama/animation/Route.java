package dev.diorama.animation;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Straight lines through some points, travelled at a steady speed from time 0. Immutable. */
public final class Route {
    private static final int NO_LEG = -1;

    private final double metresPerSecond;
    private final Curve positions;

    /** For each up axis and each leg, the leg that gives its heading: one that goes straight up or nowhere has none itself. */
    private final int[][] headings = new int[UpAxis.values().length][];

    /** There is one point at least, and the speed is more than 0. */
    public Route(List<Vec3> points, double metresPerSecond) {
        this.metresPerSecond = metresPerSecond;
        double[] times = new double[points.size()];
        for (int i = 1; i < times.length; i++) {
            times[i] = times[i - 1]
                    + points.get(i).toJoml().distance(points.get(i - 1).toJoml()) / metresPerSecond;
        }
        positions = new Curve(
                Curve.Path.POSITION,
                Curve.Interpolation.LINEAR,
                times,
                points.stream()
                        .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y(), point.z()))
                        .toArray());
        for (UpAxis up : UpAxis.values()) {
            headings[indexOf(up)] = headings(times.length - 1, up);
        }
    }

    private static int indexOf(UpAxis up) {
        return up == UpAxis.Y ? 0 : 1;
    }

    private int[] headings(int legs, UpAxis up) {
        int[] sources = new int[legs];
        int last = 0;
        while (last < legs && level(last, up).equals(0, 0, 0)) {
            last++;
        }
        for (int leg = 0; leg < legs; leg++) {
            last = level(leg, up).equals(0, 0, 0) ? last : leg;
            sources[leg] = last < legs ? last : NO_LEG;
        }
        return sources;
    }

    /** A leg as seen from above. */
    private Vector3d level(int leg, UpAxis up) {
        return new Vector3d(positions.value(leg + 1))
                .sub(new Vector3d(positions.value(leg)))
                .setComponent(up == UpAxis.Y ? 1 : 2, 0);
    }

    public double metresPerSecond() {
        return metresPerSecond;
    }

    /** Its keys are the points. */
    public Curve positions() {
        return positions;
    }

    /** The level direction of travel at a time within the route; null if all of it is straight up or down. */
    public @Nullable Vector3d heading(double time, UpAxis up) {
        int[] sources = headings[indexOf(up)];
        int leg = sources.length == 0
                ? NO_LEG
                : sources[Math.max(0, Math.min(sources.length - 1, positions.lastKeyAtOrBefore(time)))];
        return leg == NO_LEG ? null : level(leg, up);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Route route
                && metresPerSecond == route.metresPerSecond
                && positions.equals(route.positions);
    }

    @Override
    public int hashCode() {
        return positions.hashCode();
    }
}
