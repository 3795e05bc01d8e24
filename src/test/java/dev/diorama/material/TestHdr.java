package dev.diorama.material;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.IntBinaryOperator;

/** Makes Radiance files. */
public final class TestHdr {
    /** A channel of 128 with this exponent is 1. */
    public static final int ONE = 129;

    private TestHdr() {}

    /** {@code rgbe} gives the pixel at a column and a row as 0xRRGGBBEE. */
    public static byte[] flat(int width, int height, IntBinaryOperator rgbe) {
        byte[] header = header(width, height);
        ByteBuffer out = ByteBuffer.allocate(header.length + 4 * width * height).put(header);
        for (int i = 0; i < width * height; i++) {
            out.putInt(rgbe.applyAsInt(i % width, i / width));
        }
        return out.array();
    }

    /** Red in the sky and green on the ground, each of radiance 1. */
    public static byte[] redOverGreen() {
        return flat(16, 8, (x, y) -> (y < 4 ? 0x80000000 : 0x00800000) | ONE);
    }

    public static byte[] header(int width, int height) {
        return ("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + height + " +X " + width + "\n")
                .getBytes(StandardCharsets.US_ASCII);
    }
}
