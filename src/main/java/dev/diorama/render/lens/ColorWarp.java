package dev.diorama.render.lens;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads the colours of a distorted picture out of the pinhole one. A colour is an int with red in its lowest byte. */
public final class ColorWarp {
    private static final VarHandle COLORS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** Four channels are summed at once, in 16 bits each. */
    private static final long LOW_BYTES = 0x00FF00FF00FF00FFL;

    private static final long ONES = 0x0001000100010001L;

    private final Warp warp;
    private final byte[][] rows;
    private final int background;

    /** {@code background} is for the pixels to which the lens sends no ray. */
    public ColorWarp(Warp warp, byte[][] rows, int background) {
        this.warp = warp;
        this.rows = rows;
        this.background = background;
    }

    public void fill(int y, boolean smooth, byte[] row) {
        for (int x = 0; x < warp.width(); x++) {
            int pixel = y * warp.width() + x;
            int color = Float.isNaN(warp.xs[pixel])
                    ? background
                    : smooth ? mean(x, y) : at((int) warp.xs[pixel], (int) warp.ys[pixel]);
            COLORS.set(row, x * Integer.BYTES, color);
        }
    }

    /** Of the middles of the pixel's four quarters. */
    private int mean(int x, int y) {
        int width = warp.width();
        int pixel = y * width + x;
        int beside = x > 0 ? pixel - 1 : Math.min(pixel + 1, y * width + width - 1);
        int above = y > 0 ? pixel - width : Math.min(1, warp.height() - 1) * width + x;
        float acrossX = quarter(warp.xs, pixel, beside);
        float acrossY = quarter(warp.ys, pixel, beside);
        float downX = quarter(warp.xs, pixel, above);
        float downY = quarter(warp.ys, pixel, above);
        long sum = 2 * ONES;
        for (int tap = 0; tap < 4; tap++) {
            int across = (tap & 1) * 2 - 1;
            int down = (tap & 2) - 1;
            sum += between(
                    warp.xs[pixel] + across * acrossX + down * downX, warp.ys[pixel] + across * acrossY + down * downY);
        }
        long mean = (sum >>> 2) & LOW_BYTES;
        return (int) (mean | mean >>> 24);
    }

    private static float quarter(float[] places, int pixel, int neighbour) {
        return Float.isNaN(places[neighbour]) ? 0 : (places[pixel] - places[neighbour]) / 4;
    }

    private long between(float x, float y) {
        int left = Math.max(0, Math.min((int) (256 * x) - 128, 256 * (warp.drawnWidth - 1)));
        int top = Math.max(0, Math.min((int) (256 * y) - 128, 256 * (warp.drawnHeight - 1)));
        int right = (left + 255) >> 8;
        int bottom = (top + 255) >> 8;
        return mixed(
                mixed(spread(at(left >> 8, top >> 8)), spread(at(right, top >> 8)), left & 255),
                mixed(spread(at(left >> 8, bottom)), spread(at(right, bottom)), left & 255),
                top & 255);
    }

    private static long mixed(long from, long to, int of256) {
        return ((from * (256 - of256) + to * of256 + 128 * ONES) >>> 8) & LOW_BYTES;
    }

    private static long spread(int color) {
        long bits = Integer.toUnsignedLong(color);
        return (bits & 0x00FF00FF) | (bits & 0xFF00FF00L) << 24;
    }

    private int at(int x, int y) {
        return (int) COLORS.get(rows[y], x * Integer.BYTES);
    }
}
