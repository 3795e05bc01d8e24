package dev.diorama.material.image;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * JFIF's colour matrix, in 16-bit fixed point. The three channels are summed side by side in one long, so that a pixel
 * takes two additions and, unless it leaves the range, no clamping.
 */
final class YCbCr {
    // Where each channel's ten bits start. Green has its fraction below it.
    private static final int GREEN = 16;
    private static final int BLUE = 32;
    private static final int RED = 48;

    private static final long ONES = 1L << RED | 1L << GREEN | 1L << BLUE;

    /** Added to each channel, so that none borrows from the next. */
    private static final int BIAS = 256;

    private static final int HALF = 1 << 15;

    private static final long[] OF_CB =
            table(cb -> ((116_130L * cb + HALF) >> 16 << BLUE) - 22_554L * cb + HALF + BIAS * ONES);
    private static final long[] OF_CR = table(cr -> ((91_881L * cr + HALF) >> 16 << RED) - 46_802L * cr);

    private YCbCr() {}

    private static long[] table(IntToLongFunction term) {
        return IntStream.range(-128, 128).mapToLong(term).toArray();
    }

    /** As {@link SampledFile#pack} gives it. */
    static int toRgba(int y, int cb, int cr) {
        long sums = y * ONES + OF_CB[cb] + OF_CR[cr];
        if ((sums & (BIAS * ONES)) == BIAS * ONES) {
            return (int) (sums >> RED) << 24 | ((int) sums & 0xFF0000) | ((int) (sums >> BLUE) & 0xFF) << 8 | 0xFF;
        }
        return SampledFile.pack(clamped(sums >> RED), clamped(sums >> GREEN), clamped(sums >> BLUE), 255);
    }

    private static int clamped(long channel) {
        return Math.max(0, Math.min(255, (int) (channel & 0x3FF) - BIAS));
    }
}
