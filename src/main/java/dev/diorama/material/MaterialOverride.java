package dev.diorama.material;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.image.Image;
import org.jspecify.annotations.Nullable;

/** The material fields that a node sets for itself and its descendants. A null field is left to its ancestors. */
public record MaterialOverride(
        @Nullable Color color,
        @Nullable Double metallic,
        @Nullable Double roughness,
        @Nullable Color emissive,
        @Nullable Double opacity,
        @Nullable Boolean unlit,
        @Nullable Boolean doubleSided,
        @Nullable Boolean wireframe,
        @Nullable Double pointSize,
        @Nullable Double lineWidth,
        @Nullable AssetImage texture,
        @Nullable AlphaMode alphaMode,
        @Nullable ColorBy colorBy) {

    public static final MaterialOverride NONE =
            new MaterialOverride(null, null, null, null, null, null, null, null, null, null, null, null, null);

    /**
     * An uploaded image, pinned to the content that it had when the material named it.
     *
     * @param image null in a stored record that is only rewritten, and never drawn
     */
    public record AssetImage(
            String asset, String hash, @Nullable Image image) {}

    public MaterialOverride withColorBy(@Nullable ColorBy other) {
        return new MaterialOverride(
                color,
                metallic,
                roughness,
                emissive,
                opacity,
                unlit,
                doubleSided,
                wireframe,
                pointSize,
                lineWidth,
                texture,
                alphaMode,
                other);
    }

    public MaterialOverride withTexture(AssetImage other) {
        return new MaterialOverride(
                color,
                metallic,
                roughness,
                emissive,
                opacity,
                unlit,
                doubleSided,
                wireframe,
                pointSize,
                lineWidth,
                other,
                alphaMode,
                colorBy);
    }

    /** These fields, and where one is not set, the ancestors'. */
    public MaterialOverride over(MaterialOverride inherited) {
        return new MaterialOverride(
                nearest(color, inherited.color),
                nearest(metallic, inherited.metallic),
                nearest(roughness, inherited.roughness),
                nearest(emissive, inherited.emissive),
                nearest(opacity, inherited.opacity),
                nearest(unlit, inherited.unlit),
                nearest(doubleSided, inherited.doubleSided),
                nearest(wireframe, inherited.wireframe),
                nearest(pointSize, inherited.pointSize),
                nearest(lineWidth, inherited.lineWidth),
                nearest(texture, inherited.texture),
                nearest(alphaMode, inherited.alphaMode),
                nearest(colorBy, inherited.colorBy));
    }

    public Material applyTo(Material base) {
        if (equals(NONE)) {
            return base;
        }
        boolean translucent = (opacity != null && opacity < 1) || (color != null && color.alpha() < 1);
        return base.toBuilder()
                .color(requireNonNullElse(color, base.color()))
                .metallic(requireNonNullElse(metallic, base.metallic()))
                .roughness(requireNonNullElse(roughness, base.roughness()))
                .emissive(requireNonNullElse(emissive, base.emissive()))
                .opacity(requireNonNullElse(opacity, base.opacity()))
                .unlit(requireNonNullElse(unlit, base.unlit()))
                .doubleSided(requireNonNullElse(doubleSided, base.doubleSided()))
                .wireframe(requireNonNullElse(wireframe, base.wireframe()))
                .pointSize(requireNonNullElse(pointSize, base.pointSize()))
                .lineWidth(requireNonNullElse(lineWidth, base.lineWidth()))
                .splatSize(pointSize != null && base.splatSize() != null ? Double.valueOf(0) : base.splatSize())
                .texture(
                        Slot.COLOR,
                        texture == null ? base.texture(Slot.COLOR) : Texture.of(requireNonNull(texture.image())))
                .alphaMode(requireNonNullElse(alphaMode, translucent ? AlphaMode.BLEND : base.alphaMode()))
                .build();
    }

    private static <T> @Nullable T nearest(@Nullable T own, @Nullable T inherited) {
        return own != null ? own : inherited;
    }
}
