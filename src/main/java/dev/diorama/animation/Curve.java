package dev.diorama.animation;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values over time, held at the first before the first key and at the last after the last. Immutable. */
public final class Curve {
    /** What the values drive. */
    public enum Path {
        POSITION,
        ROTATION,
        SCALE,
        WEIGHTS,
        JOINT
    }

    /** How values between keys are found. Rotations take the short way, and stay unit quaternions. */
    public enum Interpolation {
        STEP,
        /** For rotations, slerp. */
        LINEAR,
        /** A Catmull-Rom spline through the keys. */
        CUBIC,
        /** glTF's CUBICSPLINE: each key has an in-tangent, a value and an out-tangent. */
        HERMITE
    }

    private final Path path;
    private final Interpolation interpolation;
    private final double[] times;
    private final double[] values;
    private final int width;

    /** Takes the arrays over. There is one time at least, none before the one ahead of it, and values for each. */
    public Curve(Path path, Interpolation interpolation, double[] times, double[] values) {
        this.path = path;
        this.interpolation = interpolation;
        this.times = times;
        this.values = values;
        this.width = values.length / times.length / (interpolation == Interpolation.HERMITE ? 3 : 1);
    }

    public Path path() {
        return path;
    }

    public Interpolation interpolation() {
        return interpolation;
    }

    public DoubleBuffer times() {
        return DoubleBuffer.wrap(times).asReadOnlyBuffer();
    }

    public DoubleBuffer values() {
        return DoubleBuffer.wrap(values).asReadOnlyBuffer();
    }

    /** How many numbers one value has. */
    public int width() {
        return width;
    }

    public double start() {
        return times[0];
    }

    public double end() {
        return times[times.length - 1];
    }

    public double[] sample(double time) {
        int key = lastKeyAtOrBefore(time);
        if (key < 0 || key == times.length - 1 || interpolation == Interpolation.STEP || time == times[key]) {
            return unit(value(Math.max(key, 0)));
        }
        double span = times[key + 1] - times[key];
        double share = (time - times[key]) / span;
        double[] from = value(key);
        double[] to = value(key + 1);
        if (interpolation != Interpolation.HERMITE) {
            alignWith(from, to);
        }
        if (interpolation == Interpolation.LINEAR) {
            return unit(linear(from, to, share));
        }
        boolean given = interpolation == Interpolation.HERMITE;
        double[] leaving = given ? row(key * 3 + 2) : slope(key, from);
        double[] arriving = given ? row(key * 3 + 3) : slope(key + 1, to);
        double rest = 1 - share;
        for (int i = 0; i < width; i++) {
            from[i] += share * share * (3 - 2 * share) * (to[i] - from[i])
                    + span * share * rest * (rest * leaving[i] - share * arriving[i]);
        }
        return unit(from);
    }

    /** The same curve with the tangents of a Catmull-Rom spline written out, as glTF needs them. */
    public Curve withTangents() {
        if (interpolation != Interpolation.CUBIC) {
            return this;
        }
        double[] triples = new double[values.length * 3];
        double[] before = value(0);
        for (int key = 0; key < times.length; key++) {
            double[] value = alignWith(before, value(key));
            double[] slope = slope(key, value);
            System.arraycopy(slope, 0, triples, key * 3 * width, width);
            System.arraycopy(value, 0, triples, (key * 3 + 1) * width, width);
            System.arraycopy(slope, 0, triples, (key * 3 + 2) * width, width);
            before = value;
        }
        return new Curve(path, Interpolation.HERMITE, times, triples);
    }

    int lastKeyAtOrBefore(double time) {
        int low = -1;
        int high = times.length;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (times[middle] <= time) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    double[] value(int key) {
        return row(interpolation == Interpolation.HERMITE ? key * 3 + 1 : key);
    }

    private double[] row(int row) {
        return Arrays.copyOfRange(values, row * width, (row + 1) * width);
    }

    /** From the key before to the key after; at an end, from or to the key itself. */
    private double[] slope(int key, double[] value) {
        int before = Math.max(key - 1, 0);
        int after = Math.min(key + 1, times.length - 1);
        double[] from = alignWith(value, value(before));
        double[] slope = alignWith(value, value(after));
        double span = times[after] - times[before];
        for (int i = 0; i < width; i++) {
            slope[i] = span > 0 ? (slope[i] - from[i]) / span : 0;
        }
        return slope;
    }

    private double[] linear(double[] from, double[] to, double share) {
        double fromShare = 1 - share;
        double toShare = share;
        double angle = path == Path.ROTATION ? Math.acos(Math.min(dot(from, to), 1)) : 0;
        if (angle > 1e-6) {
            fromShare = Math.sin(fromShare * angle) / Math.sin(angle);
            toShare = Math.sin(toShare * angle) / Math.sin(angle);
        }
        for (int i = 0; i < width; i++) {
            from[i] = fromShare * from[i] + toShare * to[i];
        }
        return from;
    }

    /** q and −q are one rotation; the one nearer to {@code reference} lies the short way from it. */
    private double[] alignWith(double[] reference, double[] value) {
        if (path == Path.ROTATION && dot(reference, value) < 0) {
            Arrays.setAll(value, i -> -value[i]);
        }
        return value;
    }

    private double[] unit(double[] value) {
        if (path != Path.ROTATION) {
            return value;
        }
        double length = Math.sqrt(dot(value, value));
        if (length == 0 || !Double.isFinite(length)) {
            return new double[] {0, 0, 0, 1};
        }
        Arrays.setAll(value, i -> value[i] / length);
        return value;
    }

    private static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Curve curve
                && path == curve.path
                && interpolation == curve.interpolation
                && Arrays.equals(times, curve.times)
                && Arrays.equals(values, curve.values);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(times) + Arrays.hashCode(values);
    }
}
