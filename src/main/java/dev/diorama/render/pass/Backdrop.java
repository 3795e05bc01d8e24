package dev.diorama.render.pass;

import dev.diorama.material.Color;

/** A picture's background as 8-bit sRGB with straight alpha. */
public record Backdrop(int red, int green, int blue, int alpha) {
    public static Backdrop of(Color color) {
        return new Backdrop(
                Color.toSrgbByte(color.red()),
                Color.toSrgbByte(color.green()),
                Color.toSrgbByte(color.blue()),
                toByte(color.alpha()));
    }

    /** Premultiplied, and already rounded, so that every driver stores the same bytes. */
    float[] clearColor() {
        return new float[] {
            premultiplied(red) / 255f, premultiplied(green) / 255f, premultiplied(blue) / 255f, alpha / 255f
        };
    }

    /** The largest difference of a premultiplied pixel's channels from what the clearing left. */
    int distance(byte[] row, int at) {
        return Math.max(
                Math.max(
                        Math.abs(Byte.toUnsignedInt(row[at]) - premultiplied(red)),
                        Math.abs(Byte.toUnsignedInt(row[at + 1]) - premultiplied(green))),
                Math.max(
                        Math.abs(Byte.toUnsignedInt(row[at + 2]) - premultiplied(blue)),
                        Math.abs(Byte.toUnsignedInt(row[at + 3]) - alpha)));
    }

    private int premultiplied(int channel) {
        return (channel * alpha + 127) / 255;
    }

    private static int toByte(double share) {
        return (int) Math.round(255 * Math.min(1, Math.max(0, share)));
    }
}
