package dev.diorama.geometry.optics;

import org.joml.Vector2d;

/**
 * The rays that a picture shows through a {@link Distortion}, as points on the plane z = 1.
 *
 * <p>The polynomial of a calibration often turns back beyond the part of the picture that it was fitted to. Only the disc
 * around the axis in which it has not yet turned counts. No two points of that disc are shown in one place.
 *
 * @param reach the radius of that disc, or of a smaller one that fills the picture
 * @param magnification the most that the lens stretches anything within it
 * @param edges around the rays that the picture shows
 */
public record LensField(Distortion distortion, double reach, double magnification, Edges edges) {
    /** A lens that squeezes anything to less than this is about to turn back. */
    private static final double LEAST_STRETCH = 0.1;

    private static final int STEPS_TO_A_CORNER = 256;
    private static final int SAMPLES_AN_EDGE = 64;
    private static final int HALVINGS = 16;

    /** Covers the bulge of an edge between two samples. */
    private static final double MARGIN = 0.002;

    /** A rectangle, with y downwards. */
    public record Edges(double left, double right, double top, double bottom) {}

    /** {@code picture} is in the distorted plane. */
    public static LensField of(Distortion lens, Edges picture) {
        double corner = Math.hypot(Math.max(-picture.left, picture.right), Math.max(-picture.top, picture.bottom));
        double tangential = Math.hypot(lens.p1(), lens.p2());
        double reach = 0;
        double magnification = 1;
        // It ends, since each step takes the shown radius on by at least a tenth of a step.
        for (double shown = 0; shown <= corner; ) {
            double radius = reach + corner / STEPS_TO_A_CORNER;
            double around = lens.radialFactor(radius * radius);
            double outwards = around + 2 * radius * radius * lens.radialGrowth(radius * radius);
            // The tangential terms change no stretch by more than this.
            double doubt = 6 * tangential * radius;
            if (!(Math.min(around, outwards) - doubt >= LEAST_STRETCH)) {
                break;
            }
            reach = radius;
            magnification = Math.max(magnification, Math.max(around, outwards) + doubt);
            shown = radius * (around - doubt / 2);
        }
        return new LensField(
                lens, reach, magnification, new LensField(lens, reach, magnification, picture).around(picture));
    }

    private Edges around(Edges picture) {
        Vector2d low = new Vector2d(Double.POSITIVE_INFINITY);
        Vector2d high = new Vector2d(Double.NEGATIVE_INFINITY);
        Vector2d point = new Vector2d();
        for (int sample = 0; sample < 4 * SAMPLES_AN_EDGE + 4; sample++) {
            double share = (double) (sample >> 2) / SAMPLES_AN_EDGE;
            double x = sample % 4 == 0
                    ? picture.left
                    : sample % 4 == 1 ? picture.right : picture.left + share * (picture.right - picture.left);
            double y = sample % 4 == 2
                    ? picture.top
                    : sample % 4 == 3 ? picture.bottom : picture.top + share * (picture.bottom - picture.top);
            if (!undistort(x, y, point)) {
                point.set(x, y).normalize(reach);
            }
            low.min(point);
            high.max(point);
        }
        double margin = MARGIN * low.distance(high);
        return new Edges(low.x - margin, high.x + margin, low.y - margin, high.y + margin);
    }

    /** Moves a point to where the lens shows it, and returns whether it lies within the reach. */
    public boolean distort(Vector2d point) {
        boolean isWithin = point.lengthSquared() <= reach * reach;
        distortion.apply(point);
        return isWithin;
    }

    /** Finds the point that is shown at (x, y), if there is one. It is quickest if {@code point} starts near that. */
    public boolean undistort(double x, double y, Vector2d point) {
        if (distortion.solve(x, y, point) && point.lengthSquared() <= reach * reach) {
            return true;
        }
        double shown = Math.sqrt(x * x + y * y);
        double radius = 0;
        for (int halving = 1; halving <= HALVINGS; halving++) {
            double further = radius + Math.scalb(reach, -halving);
            radius = further * distortion.radialFactor(further * further) < shown ? further : radius;
        }
        point.set(x, y).mul(shown == 0 ? 0 : radius / shown);
        return distortion.solve(x, y, point) && point.lengthSquared() <= reach * reach;
    }
}
