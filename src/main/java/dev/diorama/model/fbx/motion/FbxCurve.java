package dev.diorama.model.fbx.motion;

import dev.diorama.guard.Limits;
import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.file.FbxRecord;
import java.util.Arrays;
import java.util.function.DoubleConsumer;

/** One number over time: keys joined by steps, lines or Bézier segments, and held beyond the first and the last. */
final class FbxCurve {
    private static final int STEP = 0x2;
    private static final int CUBIC = 0x8;
    private static final int STEP_AT_ONCE = 0x100;
    private static final int TCB = 0x200;
    private static final int GIVEN_SLOPES = 0x400;
    private static final int FLAT_BESIDE_EQUAL = 0x1000;
    private static final int NO_OVERSHOOT = 0x4000;
    private static final int WEIGHTED_START = 0x1000000;
    private static final int WEIGHTED_END = 0x2000000;

    /** Seconds that a step takes once it is made linear. */
    private static final double JUMP = 1e-4;

    private final FbxObject source;
    private final double[] times;
    private final double[] values;
    private final double[] flags;

    /** Four numbers for each entry of {@code flags}: two slopes, two weights in one, and velocities. */
    private final double[] tangents;

    /** For each key, its place in {@code flags}, or -1. */
    private final int[] attributes;

    private final boolean constant;

    /** The source has one key at least. */
    FbxCurve(FbxObject source, double ticksPerSecond, Loading loading) {
        this.source = source;
        double[] ticks = source.get("KeyTime").numbers();
        loading.reserve(12L * ticks.length);
        times = Arrays.stream(ticks).map(tick -> tick / ticksPerSecond).toArray();
        values = source.get("KeyValueFloat").numbers();
        flags = source.get("KeyAttrFlags").numbers();
        tangents = source.get("KeyAttrDataFloat").numbers();
        check();
        attributes = new int[times.length];
        Arrays.fill(attributes, -1);
        double[] runs = source.get("KeyAttrRefCount").numbers();
        for (int run = 0, key = 0; run < Math.min(runs.length, flags.length); run++) {
            for (int i = 0; i < runs[run] && key < times.length; i++) {
                attributes[key++] = run;
            }
        }
        boolean flat = true;
        for (int key = 0; key + 1 < times.length; key++) {
            flat &= values[key] == values[key + 1]
                    && (!has(key, CUBIC) || (slope(key, true) == 0 && slope(key + 1, false) == 0));
        }
        constant = flat;
    }

    boolean isConstant() {
        return constant;
    }

    double start() {
        return times[0];
    }

    double end() {
        return times[times.length - 1];
    }

    /** Whether the file has it go on past its keys, within these times, in some other way than by holding. */
    boolean extrapolates(double from, double to) {
        return !constant && ((from < start() && goesOn("Pre")) || (to > end() && goesOn("Post")));
    }

    /** The times between which it is smooth. */
    void breaks(DoubleConsumer consumer) {
        for (int key = 0; key < times.length; key++) {
            consumer.accept(times[key]);
            if (key + 1 < times.length && has(key, STEP) && values[key] != values[key + 1]) {
                consumer.accept(has(key, STEP_AT_ONCE) ? times[key] + JUMP : times[key + 1] - JUMP);
            }
        }
    }

    double at(double time) {
        int found = Arrays.binarySearch(times, time);
        int key = found >= 0 ? found : -found - 2;
        if (found >= 0 || key < 0 || key == times.length - 1) {
            return values[Math.max(key, 0)];
        }
        if (has(key, STEP)) {
            return values[has(key, STEP_AT_ONCE) ? key + 1 : key];
        }
        double span = times[key + 1] - times[key];
        double share = (time - times[key]) / span;
        if (!has(key, CUBIC)) {
            return values[key] + share * (values[key + 1] - values[key]);
        }
        double leaving = weight(key, WEIGHTED_START, 0);
        double arriving = weight(key, WEIGHTED_END, 16);
        return bezier(
                values[key],
                values[key] + leaving * span * slope(key, true),
                values[key + 1] - arriving * span * slope(key + 1, false),
                values[key + 1],
                has(key, WEIGHTED_START | WEIGHTED_END) ? parameter(leaving, 1 - arriving, share) : share);
    }

    private void check() {
        if (values.length != times.length) {
            throw FbxRecord.damaged("a curve has " + values.length + " values for " + times.length + " times");
        }
        for (int key = 0; key < times.length; key++) {
            if (!Limits.isUsable(times[key]) || !Limits.isUsable(values[key])) {
                throw FbxRecord.damaged("a curve has a key that is not finite");
            }
            if (key > 0 && times[key] < times[key - 1]) {
                throw FbxRecord.damaged("a curve has times that run backwards");
            }
        }
    }

    private boolean goesOn(String side) {
        FbxRecord type = source.get(side + "-Extrapolation").get("Type");
        return type.isPresent() && type.whole(0, 0) != 'C' && !type.text(0).equals("C");
    }

    private double slope(int key, boolean leaving) {
        // A key's flags also describe the segment after it, so those of a key before a step or a line say nothing.
        if (has(key, GIVEN_SLOPES) || !has(key, CUBIC)) {
            return leaving ? tangent(key, 0) : tangent(key - 1, 1);
        }
        boolean first = key == 0 || times[key - 1] == times[key];
        boolean last = key == times.length - 1 || times[key + 1] == times[key];
        double before = first ? 0 : (values[key] - values[key - 1]) / (times[key] - times[key - 1]);
        double after = last ? 0 : (values[key + 1] - values[key]) / (times[key + 1] - times[key]);
        if (has(key, TCB)) {
            double continuity = first || last ? 0 : leaving ? tangent(key, 1) : -tangent(key, 1);
            double bias = tangent(key, 2);
            return (1 - tangent(key, 0))
                    * ((1 + continuity) * (1 + bias) * before + (1 - continuity) * (1 - bias) * after)
                    / (first || last ? 1 : 2);
        }
        if (first || last) {
            return has(key, NO_OVERSHOOT) ? 0 : before + after;
        }
        if (has(key, FLAT_BESIDE_EQUAL) && before * after == 0) {
            return 0;
        }
        double through = (values[key + 1] - values[key - 1]) / (times[key + 1] - times[key - 1]);
        if (!has(key, NO_OVERSHOOT)) {
            return through;
        }
        double steepest = before * after <= 0 ? 0 : 3 * Math.min(Math.abs(before), Math.abs(after));
        return Math.copySign(Math.min(Math.abs(through), steepest), through);
    }

    /** The share of a segment's time that one of its handles spans. */
    private double weight(int key, int flag, int shift) {
        return has(key, flag) && !has(key, TCB)
                ? Math.min(1, (Float.floatToRawIntBits((float) tangent(key, 2)) >>> shift & 0xFFFF) / 9999.0)
                : 1.0 / 3;
    }

    private double tangent(int key, int slot) {
        int at = 4 * attributes[key] + slot;
        return at >= 0 && at < tangents.length && Limits.isUsable(tangents[at]) ? tangents[at] : 0;
    }

    private boolean has(int key, int flag) {
        return attributes[key] >= 0 && ((long) flags[attributes[key]] & flag) != 0;
    }

    /** Where a Bézier from 0 to 1 with these handles reaches {@code share}. */
    private static double parameter(double first, double second, double share) {
        double t = 0.5;
        for (double step = 0.25; step > 1e-9; step /= 2) {
            t += bezier(0, first, second, 1, t) < share ? step : -step;
        }
        return t;
    }

    private static double bezier(double a, double b, double c, double d, double t) {
        double s = 1 - t;
        return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
    }
}
