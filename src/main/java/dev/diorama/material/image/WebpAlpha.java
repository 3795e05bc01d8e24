package dev.diorama.material.image;

/** A WebP's alpha that is not compressed, which TwelveMonkeys passes over. */
final class WebpAlpha {
    /** The chunk's name and length come before the byte that says how it is coded. */
    private static final int CODING = 8;

    private static final int HORIZONTAL = 1;
    private static final int VERTICAL = 2;
    private static final int GRADIENT = 3;

    private WebpAlpha() {}

    /** Puts the levels of an ALPH chunk into the texels, if it holds them all uncompressed. */
    static void apply(byte[] chunk, byte[] rgba, int width) {
        int count = rgba.length / 4;
        if (chunk.length <= CODING + count || (chunk[CODING] & 3) != 0) {
            return;
        }
        int filter = chunk[CODING] >> 2 & 3;
        for (int texel = 0; texel < count; texel++) {
            int predicted = filter == 0 || texel == 0 ? 0 : predict(filter, rgba, texel, width);
            rgba[4 * texel + 3] = (byte) (predicted + chunk[CODING + 1 + texel]);
        }
    }

    private static int predict(int filter, byte[] rgba, int texel, int width) {
        return switch (texel < width ? HORIZONTAL : texel % width == 0 ? VERTICAL : filter) {
            case GRADIENT -> {
                int level = alpha(rgba, texel - 1) + alpha(rgba, texel - width) - alpha(rgba, texel - width - 1);
                yield Math.max(0, Math.min(level, 255));
            }
            case VERTICAL -> alpha(rgba, texel - width);
            default -> alpha(rgba, texel - 1);
        };
    }

    private static int alpha(byte[] rgba, int texel) {
        return Byte.toUnsignedInt(rgba[4 * texel + 3]);
    }
}
