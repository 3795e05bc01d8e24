package dev.diorama.model.export;

import dev.diorama.guard.Limits;
import java.util.List;

/**
 * The span of scene time that the exported animation covers: long enough for every motion to run once.
 *
 * @param start the scene time that is the animation's 0
 * @param keysPerCurve what one motion may be unrolled into
 */
record Timeline(double start, double length, long keysPerCurve) {
    /** glTF's times are floats, which keys stamped with the time of day would defeat. */
    private static final double LATEST_PLAIN_START = 3600;

    private static final double LONGEST = 1e6;
    private static final long MOST_KEYS = 2_000_000;
    private static final long MOST_KEYS_PER_CURVE = 100_000;
    private static final long LEAST_KEYS_PER_CURVE = 16;

    static Timeline around(List<Motions> all) {
        double first = Double.POSITIVE_INFINITY;
        double last = 0;
        double period = 0;
        long curves = 1;
        for (Motions motions : all) {
            curves += motions.drivers().size() + motions.spins().size() + (motions.needsSampling() ? 1 : 0);
            for (Driver driver : motions.drivers().values()) {
                if (driver.repeats()) {
                    period = Math.max(period, driver.period());
                } else if (driver.moves()) {
                    double a = driver.sceneTime(driver.start());
                    double b = driver.sceneTime(driver.end());
                    first = Math.min(first, Math.min(a, b));
                    last = Math.max(last, Math.max(a, b));
                }
            }
            if (!motions.spins().isEmpty()) {
                period = Math.max(period, 360 / motions.degreesPerSecond().min().orElse(Double.POSITIVE_INFINITY));
            }
        }
        double start = first > LATEST_PLAIN_START && Limits.isUsable(first) ? first : 0;
        return new Timeline(
                start,
                Math.min(LONGEST, Math.max(period, last - start)),
                Math.max(LEAST_KEYS_PER_CURVE, Math.min(MOST_KEYS_PER_CURVE, MOST_KEYS / curves)));
    }

    double end() {
        return start + length;
    }

    boolean isEmpty() {
        return end() == start;
    }
}
