package dev.diorama.material.environment;

import dev.diorama.geometry.array.ContentHash;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.joml.Vector3d;

/** An environment as it is seen behind a scene: laid out as a {@link Panorama} is, but far finer, in {@link SharedExponent} texels. */
public final class Skybox {
    /** Every WebGL2 device takes this side. */
    private static final int LONGEST_SIDE = 2048;

    private final int width;
    private final int height;
    private final ByteBuffer texels;
    private final String hash;

    private Skybox(int width, int height, byte[] texels) {
        this.width = width;
        this.height = height;
        this.texels = ByteBuffer.wrap(texels).order(ByteOrder.LITTLE_ENDIAN);
        this.hash = ContentHash.of(texels);
    }

    static Skybox of(Radiance radiance, int width) {
        int height = width / 2;
        Builder builder = new Builder(width, height);
        Vector3d color = new Vector3d();
        for (int y = 0; y < height; y++) {
            double down = Math.PI * (y + 0.5) / height;
            for (int x = 0; x < width; x++) {
                double around = 2 * Math.PI * ((x + 0.5) / width - 0.5);
                radiance.from(
                        new Vector3d(StrictMath.sin(down), StrictMath.cos(down), StrictMath.sin(down))
                                .mul(StrictMath.cos(around), 1, StrictMath.sin(around)),
                        color);
                builder.add(x, y, color.x, color.y, color.z);
            }
        }
        return builder.build();
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Little-endian, with the top row first. */
    public ByteBuffer texels() {
        return texels.asReadOnlyBuffer();
    }

    public String hash() {
        return hash;
    }

    /** Takes a picture row by row, from either end, and averages the pixels that fall into one texel. */
    static final class Builder {
        private final int fullWidth;
        private final int fullHeight;
        private final int width;
        private final int height;
        private final byte[] bytes;
        private final ByteBuffer texels;
        /** For each texel of the current row: red, green, blue and the number of pixels. */
        private final double[] sums;

        private int row = -1;

        Builder(int fullWidth, int fullHeight) {
            this.fullWidth = fullWidth;
            this.fullHeight = fullHeight;
            width = Math.min(fullWidth, LONGEST_SIDE);
            height = Math.min(fullHeight, LONGEST_SIDE / 2);
            bytes = new byte[width * height * Integer.BYTES];
            texels = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            sums = new double[4 * width];
        }

        void add(int x, int y, double red, double green, double blue) {
            int newRow = (int) ((long) y * height / fullHeight);
            if (newRow != row) {
                finishRow();
                row = newRow;
            }
            int at = 4 * (int) ((long) x * width / fullWidth);
            sums[at] += red;
            sums[at + 1] += green;
            sums[at + 2] += blue;
            sums[at + 3]++;
        }

        Skybox build() {
            finishRow();
            return new Skybox(width, height, bytes);
        }

        private void finishRow() {
            Vector3d color = new Vector3d();
            for (int x = 0; row >= 0 && x < width; x++) {
                color.set(sums[4 * x], sums[4 * x + 1], sums[4 * x + 2]).div(sums[4 * x + 3]);
                texels.putInt((row * width + x) * Integer.BYTES, SharedExponent.pack(color));
            }
            Arrays.fill(sums, 0);
        }
    }
}
