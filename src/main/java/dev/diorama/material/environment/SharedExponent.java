package dev.diorama.material.environment;

import org.joml.Vector3dc;

/** OpenGL's RGB9_E5 texels: nine bits for each channel, and five for an exponent that they share. */
final class SharedExponent {
    /** The largest number that a texel holds. */
    static final double BRIGHTEST = 65_408;

    private SharedExponent() {}

    static int pack(Vector3dc color) {
        double peak = Math.min(color.get(color.maxComponent()), BRIGHTEST);
        // Slightly more than the peak, which must not round up to 512.
        int exponent = Math.max(Math.getExponent(peak * 1.001) + 16, 0);
        int packed = exponent << 27;
        for (int k = 0; k < 3; k++) {
            packed |= (int) Math.round(Math.scalb(Math.min(color.get(k), peak), 24 - exponent)) << (9 * k);
        }
        return packed;
    }
}
