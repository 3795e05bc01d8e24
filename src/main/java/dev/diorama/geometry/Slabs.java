package dev.diorama.geometry;

/** A ray made ready to be tested against many boxes. It errs only towards a hit. */
public final class Slabs {
    /** What {@link #entry} gives for a box that the ray does not meet. It is less than nothing, and equal to nothing. */
    public static final double MISS = Double.NaN;

    private static final double ROUNDING = 0x1p-40;

    /** These two stand in for zeros, so that a ray along a box's side multiplies no zero by infinity. */
    private static final double LEAST_MARGIN = 1e-100;

    private static final double LEAST_STEP = 1e-200;

    private final Axis x = new Axis(0);
    private final Axis y = new Axis(1);
    private final Axis z = new Axis(2);

    /** The direction may have any length. Every box counts as larger by {@code margin} on each side. */
    public void aim(double ox, double oy, double oz, double dx, double dy, double dz, double margin) {
        x.aim(ox, dx, margin);
        y.aim(oy, dy, margin);
        z.aim(oz, dz, margin);
    }

    /** Where, between {@code near} and {@code far}, the ray is first in a packed box; or {@link #MISS}. */
    public double entry(double[] box, int at, double near, double far) {
        // Most boxes are missed, and two axes mostly show it.
        double in = x.in(box, at);
        double out = x.out(box, at);
        double zIn = z.in(box, at);
        double zOut = z.out(box, at);
        if (in > zOut || zIn > out) {
            return MISS;
        }
        in = Math.max(Math.max(in, zIn), Math.max(y.in(box, at), near));
        out = Math.min(Math.min(out, zOut), Math.min(y.out(box, at), far));
        return in <= out ? in : MISS;
    }

    private static final class Axis {
        private final int index;
        private int inSide;
        private int outSide;
        private double inOrigin;
        private double outOrigin;
        private double inFactor;
        private double outFactor;

        Axis(int index) {
            this.index = index;
        }

        void aim(double origin, double step, double margin) {
            boolean backwards = step < 0;
            double shift = (margin + 8 * Math.ulp(origin) + LEAST_MARGIN) * (backwards ? -1 : 1);
            inSide = index + (backwards ? 3 : 0);
            outSide = index + (backwards ? 0 : 3);
            inOrigin = origin + shift;
            outOrigin = origin - shift;
            double inverse = (backwards ? -1 : 1) / Math.max(Math.abs(step), LEAST_STEP);
            inFactor = inverse * (1 - ROUNDING);
            outFactor = inverse * (1 + ROUNDING);
        }

        double in(double[] box, int at) {
            return (box[at + inSide] - inOrigin) * inFactor;
        }

        double out(double[] box, int at) {
            return (box[at + outSide] - outOrigin) * outFactor;
        }
    }
}
