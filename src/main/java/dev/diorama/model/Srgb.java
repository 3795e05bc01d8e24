package dev.diorama.model;

import dev.diorama.material.Color;
import java.util.stream.IntStream;

/** Turns the colours of formats other than glTF, which are sRGB, into linear light. */
public final class Srgb {
    private static final double[] LEVELS = IntStream.range(0, 256)
            .mapToDouble(level -> Color.fromSrgb(level / 255.0))
            .toArray();

    private Srgb() {}

    /** Values are held to 0…1. */
    public static double toLinear(double encoded) {
        double held = encoded > 0 ? Math.min(encoded, 1) : 0;
        int level = (int) Math.round(held * 255);
        return level / 255.0 == held ? LEVELS[level] : Color.fromSrgb(held);
    }

    public static Color color(double red, double green, double blue, double alpha) {
        return Color.linear(toLinear(red), toLinear(green), toLinear(blue), alpha);
    }
}
