package dev.diorama.material;

import org.jspecify.annotations.Nullable;

/**
 * How a surface is drawn, with every field decided. Its alpha is the product of the colour's, the texture's, the
 * vertex colour's and {@code opacity}; {@code alphaMode} says what that alpha does.
 *
 * @param pointSize in pixels
 * @param lineWidth in pixels, for lines and wireframes
 * @param texture multiplies {@code color}, on meshes that have texture coordinates
 */
public record Material(
        Color color,
        double metallic,
        double roughness,
        Color emissive,
        double opacity,
        boolean unlit,
        boolean doubleSided,
        boolean wireframe,
        double pointSize,
        double lineWidth,
        @Nullable Texture texture,
        AlphaMode alphaMode,
        double alphaCutoff) {

    /** As in glTF: alpha is ignored, cuts the surface away below the cutoff, or blends it. */
    public enum AlphaMode {
        OPAQUE,
        MASK,
        BLEND
    }

    public static final double DEFAULT_POINT_SIZE = 3;
    public static final double DEFAULT_LINE_WIDTH = 1;

    /** For a mesh with no colours of its own: a matt light grey. */
    public static final Material PLAIN = matt(Color.linear(0.6, 0.6, 0.6, 1));

    /** For a mesh with vertex colours or a texture, which a grey would darken. */
    public static final Material WHITE = matt(Color.WHITE);

    private static Material matt(Color color) {
        return new Material(
                color,
                0,
                0.6,
                Color.BLACK,
                1,
                false,
                false,
                false,
                DEFAULT_POINT_SIZE,
                DEFAULT_LINE_WIDTH,
                null,
                AlphaMode.OPAQUE,
                0.5);
    }

    public boolean isBlended() {
        return alphaMode == AlphaMode.BLEND;
    }
}
