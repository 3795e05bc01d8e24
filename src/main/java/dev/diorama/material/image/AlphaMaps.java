package dev.diorama.material.image;

import dev.diorama.guard.Memory;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins a colour map and a separate map of opacity, since a material takes its alpha from the colour map. */
public final class AlphaMaps {
    /** What of a map gives the opacity. */
    public enum Channel {
        RED,
        GREEN,
        BLUE,
        ALPHA,
        LUMINANCE,
        /** Its alpha, or its luminance if it is opaque all over. */
        EITHER
    }

    private AlphaMaps() {}

    /** As large as the larger of the two each way. Without {@code color} it is white. */
    public static Image join(@Nullable Image color, Image opacity, Channel channel) {
        Image base = color == null ? opacity : color;
        int width = Math.max(base.width(), opacity.width());
        int height = Math.max(base.height(), opacity.height());
        byte[] png = Memory.scratch(() -> {
            byte[] colors = color == null ? null : Images.decodeRgba(color);
            byte[] levels = Images.decodeRgba(opacity);
            Channel taken = channel != Channel.EITHER
                    ? channel
                    : alphas(levels).allMatch(alpha -> alpha == 255) ? Channel.LUMINANCE : Channel.ALPHA;
            Memory.reserve(4L * width * height, "Converting the image");
            byte[] rgba = new byte[4 * width * height];
            for (int texel = 0; texel < width * height; texel++) {
                int from = nearest(base, texel, width, height);
                for (int i = 0; i < 3; i++) {
                    rgba[4 * texel + i] = colors == null ? (byte) 255 : colors[from + i];
                }
                rgba[4 * texel + 3] = level(levels, nearest(opacity, texel, width, height), taken);
            }
            return Images.encodePng(width, height, rgba);
        });
        Memory.reserve(png.length, "Converting the image");
        return new Image(new PngFile(png));
    }

    /** Whether over a quarter of what shows is partly clear: more than the soft edges of a cut-out. */
    public static boolean isTranslucent(Image image) {
        return Memory.scratch(() -> {
            byte[] rgba = Images.decodeRgba(image);
            long shown = alphas(rgba).filter(alpha -> alpha >= 16).count();
            long solid = alphas(rgba).filter(alpha -> alpha >= 240).count();
            return 4 * (shown - solid) > shown;
        });
    }

    private static IntStream alphas(byte[] rgba) {
        return IntStream.range(0, rgba.length / 4).map(texel -> Byte.toUnsignedInt(rgba[4 * texel + 3]));
    }

    /** Where in an image's bytes a texel of a {@code width} by {@code height} picture lies. */
    private static int nearest(Image image, int texel, int width, int height) {
        int x = (int) ((long) (texel % width) * image.width() / width);
        int y = (int) ((long) (texel / width) * image.height() / height);
        return 4 * (y * image.width() + x);
    }

    private static byte level(byte[] rgba, int at, Channel channel) {
        return switch (channel) {
            case RED -> rgba[at];
            case GREEN -> rgba[at + 1];
            case BLUE -> rgba[at + 2];
            case ALPHA -> rgba[at + 3];
            case LUMINANCE, EITHER ->
                (byte) Math.round(0.2126 * Byte.toUnsignedInt(rgba[at])
                        + 0.7152 * Byte.toUnsignedInt(rgba[at + 1])
                        + 0.0722 * Byte.toUnsignedInt(rgba[at + 2]));
        };
    }
}
