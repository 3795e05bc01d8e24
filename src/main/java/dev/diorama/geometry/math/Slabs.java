package dev.diorama.geometry.math;

/** A ray made ready to be tested against many boxes. It errs only towards a hit. */
public final class Slabs {
    /** What {@link #entry} gives for a box that the ray does not meet. It is less than nothing, and equal to nothing. */
    public static final double MISS = Double.NaN;

    private static final double ROUNDING = 0x1p-40;

    /** Some eight units in the last place of an origin. */
    private static final double ROUNDING_OF_ORIGIN = 0x1p-49;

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
        double in = Math.max(Math.max(x.in(box, at), z.in(box, at)), Math.max(y.in(box, at), near));
        double out = Math.min(Math.min(x.out(box, at), z.out(box, at)), Math.min(y.out(box, at), far));
        return in <= out ? in : MISS;
    }

    /**
     * Copies to {@code dest} those of {@code count} rows whose boxes the ray may meet, and returns how many they are.
     * It has no branch to guess wrong, so the processor fetches all the boxes at once.
     */
    public int sift(double[] boxes, int[] rows, int from, int count, int[] dest) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            int at = row * Boxes.STRIDE;
            // A sign is set if the ray has left one slab before it enters the other.
            long signs = Double.doubleToRawLongBits(z.out(boxes, at) - x.in(boxes, at))
                    | Double.doubleToRawLongBits(x.out(boxes, at) - z.in(boxes, at));
            dest[kept] = row;
            kept += (int) (~signs >>> 63);
        }
        return kept;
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
            int backwards = (int) (Double.doubleToRawLongBits(step) >>> 63);
            double sign = 1 - 2 * backwards;
            double shift = (margin + ROUNDING_OF_ORIGIN * Math.abs(origin) + LEAST_MARGIN) * sign;
            inSide = index + 3 * backwards;
            outSide = index + 3 - 3 * backwards;
            inOrigin = origin + shift;
            outOrigin = origin - shift;
            double inverse = sign / Math.max(Math.abs(step), LEAST_STEP);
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
