package dev.diorama.render.gpu;

import dev.diorama.material.Color;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One level of an image, which can make the next smaller one. A software driver takes many times as long to do that,
 * since it runs a shader for it. The filter is the one that drivers have: bilinear, and in linear light for colours.
 */
final class Mipmap {
    private static final VarHandle TEXEL = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int BYTES = 4;
    /** Linear light is counted up to this, which keeps the darkest sRGB values apart. */
    private static final int WHITE = (1 << 14) - 1;

    private static final int ALTERNATE_BYTES = 0x00FF00FF;
    private static final int WORTH_SHARING_OUT = 1 << 16;
    private static final int[] TO_LINEAR = IntStream.range(0, 256)
            .map(value -> (int) Math.round(WHITE * Color.fromSrgb(value / 255.0)))
            .toArray();
    private static final byte[] TO_SRGB = inverse(TO_LINEAR);

    final int width;
    final int height;
    final byte[] rgba;
    private final boolean srgb;

    Mipmap(int width, int height, byte[] rgba, boolean srgb) {
        this.width = width;
        this.height = height;
        this.rgba = rgba;
        this.srgb = srgb;
    }

    private static byte[] inverse(int[] rising) {
        byte[] nearest = new byte[WHITE + 1];
        for (int linear = 0, value = 0; linear <= WHITE; linear++) {
            value += value < 255 && 2 * linear > rising[value] + rising[value + 1] ? 1 : 0;
            nearest[linear] = (byte) value;
        }
        return nearest;
    }

    /** Null after the level of one texel. */
    @Nullable
    Mipmap next() {
        if (width == 1 && height == 1) {
            return null;
        }
        int nextWidth = Math.max(width / 2, 1);
        int nextHeight = Math.max(height / 2, 1);
        Mipmap next = new Mipmap(nextWidth, nextHeight, new byte[nextWidth * nextHeight * BYTES], srgb);
        IntStream rows = IntStream.range(0, nextHeight);
        (nextWidth * nextHeight < WORTH_SHARING_OUT ? rows : rows.parallel())
                .forEach(width % 2 == 0 && height % 2 == 0 ? row -> halve(row, next) : row -> resample(row, next));
        return next;
    }

    private void halve(int row, Mipmap next) {
        int above = 2 * row * width;
        for (int column = 0; column < next.width; column++) {
            int at = above + 2 * column;
            TEXEL.set(
                    next.rgba,
                    (row * next.width + column) * BYTES,
                    mean(texel(at), texel(at + 1), texel(at + width), texel(at + width + 1)));
        }
    }

    private int texel(int index) {
        return (int) TEXEL.get(rgba, index * BYTES);
    }

    private int mean(int a, int b, int c, int d) {
        if (((a ^ b) | (a ^ c) | (a ^ d)) == 0) {
            return a;
        }
        if (!srgb) {
            return meanOfAlternateBytes(a, b, c, d) | meanOfAlternateBytes(a >>> 8, b >>> 8, c >>> 8, d >>> 8) << 8;
        }
        return meanLight(a, b, c, d)
                | meanLight(a >> 8, b >> 8, c >> 8, d >> 8) << 8
                | meanLight(a >> 16, b >> 16, c >> 16, d >> 16) << 16
                | meanOfAlternateBytes(a >>> 24, b >>> 24, c >>> 24, d >>> 24) << 24;
    }

    private static int meanOfAlternateBytes(int a, int b, int c, int d) {
        int sums = (a & ALTERNATE_BYTES) + (b & ALTERNATE_BYTES) + (c & ALTERNATE_BYTES) + (d & ALTERNATE_BYTES);
        return ((sums + 0x00020002) >> 2) & ALTERNATE_BYTES;
    }

    /** Of the lowest bytes. */
    private static int meanLight(int a, int b, int c, int d) {
        return TO_SRGB[(TO_LINEAR[a & 255] + TO_LINEAR[b & 255] + TO_LINEAR[c & 255] + TO_LINEAR[d & 255] + 2) >> 2]
                & 255;
    }

    /** Where a side is odd, the new texels' centres drift across the old ones. */
    private void resample(int row, Mipmap next) {
        double y = (row + 0.5) * height / next.height - 0.5;
        int above = ((int) y) * width;
        int below = Math.min((int) y + 1, height - 1) * width;
        for (int column = 0; column < next.width; column++) {
            double x = (column + 0.5) * width / next.width - 0.5;
            int left = (int) x;
            int right = Math.min(left + 1, width - 1);
            for (int channel = 0; channel < BYTES; channel++) {
                boolean light = srgb && channel < 3;
                double top = mix(value(above + left, channel, light), value(above + right, channel, light), x - left);
                double bottom =
                        mix(value(below + left, channel, light), value(below + right, channel, light), x - left);
                int mixed = (int) (mix(top, bottom, y - (int) y) + 0.5);
                next.rgba[(row * next.width + column) * BYTES + channel] = light ? TO_SRGB[mixed] : (byte) mixed;
            }
        }
    }

    private int value(int texel, int channel, boolean light) {
        int stored = Byte.toUnsignedInt(rgba[texel * BYTES + channel]);
        return light ? TO_LINEAR[stored] : stored;
    }

    private static double mix(double from, double to, double share) {
        return from + (to - from) * share;
    }
}
