package dev.diorama.model.tiles.cloud;

import dev.diorama.guard.Limits;

/**
 * A point's colour, class and intensity in one number, while its cloud is imported. Files use 8 or 16 bits of a colour and
 * do not say which, so each point notes whether its own needs the wider range, and the whole cloud decides later.
 *
 * <pre>
 * 63                        33   32   31     24 23   16 15    8 7     0
 * | intensity, as a float    | wide |  class   |  red  | green | blue  |
 * </pre>
 */
public final class Attributes {
    private static final long WIDE = 1L << 32;

    private Attributes() {}

    /** For channels up to 255, or up to 65,535. */
    public static long ofWholeColor(int red, int green, int blue) {
        return (red | green | blue) > 0xFF ? WIDE | rgb(red >> 8, green >> 8, blue >> 8) : rgb(red, green, blue);
    }

    /** For channels up to 1, or up to 255. */
    public static long ofRealColor(double red, double green, double blue) {
        return Math.max(red, Math.max(green, blue)) >= 2
                ? WIDE | rgb(Math.round(red), Math.round(green), Math.round(blue))
                : rgb(Math.round(255 * red), Math.round(255 * green), Math.round(255 * blue));
    }

    public static long ofClass(int code) {
        return (code & 0xFFL) << 24;
    }

    public static long ofIntensity(double intensity) {
        return (long) (Float.floatToRawIntBits(Limits.usableOrZero(intensity)) >>> 1) << 33;
    }

    private static long rgb(long red, long green, long blue) {
        return channel(red) << 16 | channel(green) << 8 | channel(blue);
    }

    private static long channel(long value) {
        return Math.max(0, Math.min(0xFF, value));
    }

    static boolean isWide(long attributes) {
        return (attributes & WIDE) != 0;
    }

    /** In a cloud of the wider range, a colour that fits the narrower one is all but black. */
    static int rgb(long attributes, boolean cloudIsWide) {
        return cloudIsWide == isWide(attributes) ? (int) attributes & 0xFFFFFF : 0;
    }

    static int classOf(long attributes) {
        return (int) attributes >>> 24;
    }

    static float intensity(long attributes) {
        return Float.intBitsToFloat((int) (attributes >>> 33) << 1);
    }
}
