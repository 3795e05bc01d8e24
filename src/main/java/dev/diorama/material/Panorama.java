package dev.diorama.material;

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
    /** For each texel the sums of red, green and blue, and how many pixels they are of. */
    private final double[] sums;

    Panorama(int fullWidth, int fullHeight) {
        this.fullWidth = fullWidth;
        this.fullHeight = fullHeight;
        width = Math.min(fullWidth, WIDEST);
        height = Math.min(fullHeight, WIDEST / 2);
        sums = new double[4 * width * height];
    }

    void add(int x, int y, double red, double green, double blue) {
        int at = 4 * (int) ((long) y * height / fullHeight * width + (long) x * width / fullWidth);
        sums[at] += red;
        sums[at + 1] += green;
        sums[at + 2] += blue;
        sums[at + 3]++;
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
