package dev.diorama.material.environment;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * An equirectangular picture, no finer than an {@link Environment} can hold. Its top row is up, its middle lies towards
 * +X, and its right half towards +Z.
 */
final class Panorama implements Radiance {
    /** A texel is then about as wide as the environment's are apart, so that none of a small sun falls between them. */
    private static final int WIDEST = 384;

    private final int fullWidth;
    private final int fullHeight;
    private final int width;
    private final int height;
    /** For each texel the sums of red, green and blue, and the area that they are of. */
    private final double[] sums;

    Panorama(int fullWidth, int fullHeight) {
        this.fullWidth = fullWidth;
        this.fullHeight = fullHeight;
        width = Math.min(fullWidth, WIDEST);
        height = Math.min(fullHeight, WIDEST / 2);
        sums = new double[4 * width * height];
    }

    /** A pixel that straddles texels is shared out among them, so that a small sun keeps its strength. */
    void add(int x, int y, double red, double green, double blue) {
        double left = (double) x * width / fullWidth;
        double top = (double) y * height / fullHeight;
        double right = (x + 1.0) * width / fullWidth;
        double bottom = (y + 1.0) * height / fullHeight;
        for (int row = (int) top; row < bottom; row++) {
            for (int column = (int) left; column < right; column++) {
                double area = overlap(left, right, column) * overlap(top, bottom, row);
                int at = 4 * (row * width + column);
                sums[at] += area * red;
                sums[at + 1] += area * green;
                sums[at + 2] += area * blue;
                sums[at + 3] += area;
            }
        }
    }

    private static double overlap(double from, double to, int texel) {
        return Math.min(to, texel + 1) - Math.max(from, texel);
    }

    @Override
    public void from(Vector3dc direction, Vector3d dest) {
        double x = (0.5 + StrictMath.atan2(direction.z(), direction.x()) / (2 * Math.PI)) * width - 0.5;
        double y = StrictMath.acos(Math.max(-1, Math.min(1, direction.y()))) / Math.PI * height - 0.5;
        dest.zero();
        for (int corner = 0; corner < 4; corner++) {
            int column = (int) Math.floor(x) + corner % 2;
            int row = (int) Math.floor(y) + corner / 2;
            int at = 4 * (Math.max(0, Math.min(height - 1, row)) * width + Math.floorMod(column, width));
            double weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) / sums[at + 3];
            dest.add(weight * sums[at], weight * sums[at + 1], weight * sums[at + 2]);
        }
    }
}
