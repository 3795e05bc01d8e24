package dev.diorama.geometry.optics;

import java.util.List;
import org.joml.Vector2d;

/**
 * OpenCV's model of a lens. It moves the point (x, y) at which a ray meets the plane z = 1, with y downwards. The page's
 * counterpart is distortion.js.
 */
public record Distortion(double k1, double k2, double p1, double p2, double k3) {
    private static final int MOST_STEPS = 12;
    private static final double CLOSE_ENOUGH = 1e-10;

    public static Distortion of(double[] five) {
        return new Distortion(five[0], five[1], five[2], five[3], five[4]);
    }

    public List<Double> coefficients() {
        return List.of(k1, k2, p1, p2, k3);
    }

    public boolean isNone() {
        return k1 == 0 && k2 == 0 && p1 == 0 && p2 == 0 && k3 == 0;
    }

    /** Moves a point to where the lens shows it. */
    public Vector2d apply(Vector2d point) {
        double x = point.x;
        double y = point.y;
        double squared = x * x + y * y;
        double factor = radialFactor(squared) + 2 * (p1 * y + p2 * x);
        return point.set(x * factor + p2 * squared, y * factor + p1 * squared);
    }

    /** Moves {@code guess} by Newton's method to a point that is shown at (x, y), and returns whether it found one. */
    boolean solve(double x, double y, Vector2d guess) {
        for (int step = 0; step < MOST_STEPS; step++) {
            double u = guess.x;
            double v = guess.y;
            double squared = u * u + v * v;
            double factor = radialFactor(squared) + 2 * (p1 * v + p2 * u);
            double missX = u * factor + p2 * squared - x;
            double missY = v * factor + p1 * squared - y;
            if (Math.abs(missX) + Math.abs(missY) <= CLOSE_ENOUGH * (Math.abs(x) + Math.abs(y))) {
                return true;
            }
            // The matrix of derivatives is symmetric.
            double growth = 2 * radialGrowth(squared);
            double xx = factor + growth * u * u + 4 * p2 * u;
            double yy = factor + growth * v * v + 4 * p1 * v;
            double xy = growth * u * v + 2 * (p1 * u + p2 * v);
            double share = 1 / (xx * yy - xy * xy);
            guess.sub((yy * missX - xy * missY) * share, (xx * missY - xy * missX) * share);
        }
        return false;
    }

    double radialFactor(double squared) {
        return 1 + squared * (k1 + squared * (k2 + squared * k3));
    }

    /** The derivative of {@link #radialFactor}. */
    double radialGrowth(double squared) {
        return k1 + squared * (2 * k2 + squared * 3 * k3);
    }
}
