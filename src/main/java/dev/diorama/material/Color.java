package dev.diorama.material;

import dev.diorama.guard.Refusal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A colour in linear light, with straight alpha.
 *
 * @param hex the sRGB text that it was given as, if it was, so that it reads back as written
 */
public record Color(
        double red,
        double green,
        double blue,
        double alpha,
        @Nullable String hex) {
    public static final Color WHITE = linear(1, 1, 1, 1);
    public static final Color BLACK = linear(0, 0, 0, 1);
    public static final Color TRANSPARENT = linear(0, 0, 0, 0);

    private static final Pattern HEX = Pattern.compile("#[0-9a-fA-F]{6}");

    public static Color linear(double red, double green, double blue, double alpha) {
        return new Color(red, green, blue, alpha, null);
    }

    /** Reads sRGB text of the form {@code #rrggbb}. */
    public static Color ofHex(String text) {
        if (!HEX.matcher(text).matches()) {
            throw Refusal.invalid(
                    Refusal.quote(text) + " is not a colour; write \"#rrggbb\", or 3 or 4 linear numbers.");
        }
        return new Color(channel(text, 1), channel(text, 3), channel(text, 5), 1, text);
    }

    /** A linear channel as 8-bit sRGB. */
    public static int toSrgbByte(double linear) {
        double encoded = linear < 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
        return (int) Math.round(255 * Math.min(1, Math.max(0, encoded)));
    }

    /** An sRGB channel from 0 to 1 in linear light. */
    public static double fromSrgb(double encoded) {
        return encoded <= 0.04045 ? encoded / 12.92 : StrictMath.pow((encoded + 0.055) / 1.055, 2.4);
    }

    private static double channel(String text, int at) {
        return fromSrgb(HexFormat.fromHexDigits(text, at, at + 2) / 255.0);
    }
}
