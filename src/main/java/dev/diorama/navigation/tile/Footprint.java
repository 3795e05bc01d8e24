package dev.diorama.navigation.tile;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A small piece of an obstacle seen from above, bounded by 16 sides. However many triangles it has, a test costs the same. */
final class Footprint {
    private static final int AXES = 8;

    /** By this factor the corners of what is {@link #isWithin} a distance lie further out than that distance. */
    static final double EXCESS = 1 / Math.cos(Math.PI / AXES / 2);

    private static final double[] COSINES = IntStream.range(0, AXES)
            .mapToDouble(axis -> StrictMath.cos(axis * Math.PI / AXES))
            .toArray();
    private static final double[] SINES = IntStream.range(0, AXES)
            .mapToDouble(axis -> StrictMath.sin(axis * Math.PI / AXES))
            .toArray();

    private final double[] lows = new double[AXES];
    private final double[] highs = new double[AXES];

    Footprint() {
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
    }

    boolean isEmpty() {
        return lows[0] > highs[0];
    }

    void include(double x, double z) {
        for (int axis = 0; axis < AXES; axis++) {
            double along = x * COSINES[axis] + z * SINES[axis];
            lows[axis] = along < lows[axis] ? along : lows[axis];
            highs[axis] = along > highs[axis] ? along : highs[axis];
        }
    }

    /** True for every point that is nearer than the distance, and for some that are a little further. */
    boolean isWithin(double distance, double x, double z) {
        for (int axis = 0; axis < AXES; axis++) {
            double along = x * COSINES[axis] + z * SINES[axis];
            if (along >= highs[axis] + distance || along <= lows[axis] - distance) {
                return false;
            }
        }
        return true;
    }
}
