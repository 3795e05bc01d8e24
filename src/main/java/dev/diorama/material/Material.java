package dev.diorama.material;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a surface is drawn, with every field decided: glTF's metallic-roughness model. Its alpha is the product of the
 * colour's, the texture's, the vertex colour's and {@code opacity}; {@code alphaMode} says what that alpha does.
 *
 * @param emissive may exceed 1: glTF's emissive strength is part of it
 * @param pointSize in pixels
 * @param lineWidth in pixels, for lines and wireframes
 * @param splatSize null unless it is for the points of a tiled cloud, which get eye-dome shading: their side in the
 *     mesh's units, where that is more than {@code pointSize}
 * @param factors those that differ from their defaults
 * @param textures in the slots' order; each applies on meshes that have its texture coordinates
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
        @Nullable Double splatSize,
        AlphaMode alphaMode,
        double alphaCutoff,
        Color specularColor,
        Color sheenColor,
        Color attenuationColor,
        Map<Factor, Double> factors,
        Map<Slot, Texture> textures) {
    /** As in glTF: alpha is ignored, cuts the surface away below the cutoff, or blends it. */
    public enum AlphaMode {
        OPAQUE,
        MASK,
        BLEND
    }

    /** For a mesh with no colours of its own: a matt light grey. */
    public static final Material PLAIN =
            builder().color(Color.linear(0.6, 0.6, 0.6, 1)).build();

    /** For a mesh with vertex colours or a texture, which a grey would darken. */
    public static final Material WHITE = builder().build();

    /** Starts from {@link #WHITE}: matt, opaque and no metal. */
    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        Builder builder = builder()
                .color(color)
                .metallic(metallic)
                .roughness(roughness)
                .emissive(emissive)
                .opacity(opacity)
                .unlit(unlit)
                .doubleSided(doubleSided)
                .wireframe(wireframe)
                .pointSize(pointSize)
                .lineWidth(lineWidth)
                .splatSize(splatSize)
                .alphaMode(alphaMode)
                .alphaCutoff(alphaCutoff)
                .specularColor(specularColor)
                .sheenColor(sheenColor)
                .attenuationColor(attenuationColor);
        builder.factors.putAll(factors);
        builder.textures.putAll(textures);
        return builder;
    }

    public double factor(Factor factor) {
        Double value = factors.get(factor);
        return value == null ? factor.byDefault() : value;
    }

    public @Nullable Texture texture(Slot slot) {
        return textures.get(slot);
    }

    /** Whether what lies behind shows through, so that it has to be drawn first. */
    public boolean isBlended() {
        return alphaMode == AlphaMode.BLEND || isTransmissive();
    }

    public boolean isTransmissive() {
        return !unlit && factors.containsKey(Factor.TRANSMISSION);
    }

    /** Makes a {@link Material}. */
    public static final class Builder {
        private Color color = Color.WHITE;
        private double metallic;
        private double roughness = 0.6;
        private Color emissive = Color.BLACK;
        private double opacity = 1;
        private boolean unlit;
        private boolean doubleSided;
        private boolean wireframe;
        private double pointSize = 3;
        private double lineWidth = 1;
        private @Nullable Double splatSize;
        private AlphaMode alphaMode = AlphaMode.OPAQUE;
        private double alphaCutoff = 0.5;
        private Color specularColor = Color.WHITE;
        private Color sheenColor = Color.BLACK;
        private Color attenuationColor = Color.WHITE;

        private final Map<Factor, Double> factors = new EnumMap<>(Factor.class);
        private final Map<Slot, Texture> textures = new EnumMap<>(Slot.class);

        private Builder() {}

        public Builder color(Color value) {
            color = value;
            return this;
        }

        public Builder metallic(double value) {
            metallic = value;
            return this;
        }

        public Builder roughness(double value) {
            roughness = value;
            return this;
        }

        public Builder emissive(Color value) {
            emissive = value;
            return this;
        }

        public Builder opacity(double value) {
            opacity = value;
            return this;
        }

        public Builder unlit(boolean value) {
            unlit = value;
            return this;
        }

        public Builder doubleSided(boolean value) {
            doubleSided = value;
            return this;
        }

        public Builder wireframe(boolean value) {
            wireframe = value;
            return this;
        }

        public Builder pointSize(double value) {
            pointSize = value;
            return this;
        }

        public Builder lineWidth(double value) {
            lineWidth = value;
            return this;
        }

        public Builder splatSize(@Nullable Double value) {
            splatSize = value;
            return this;
        }

        public Builder alphaMode(AlphaMode value) {
            alphaMode = value;
            return this;
        }

        public Builder alphaCutoff(double value) {
            alphaCutoff = value;
            return this;
        }

        public Builder specularColor(Color value) {
            specularColor = value;
            return this;
        }

        public Builder sheenColor(Color value) {
            sheenColor = value;
            return this;
        }

        public Builder attenuationColor(Color value) {
            attenuationColor = value;
            return this;
        }

        /** A value out of the factor's range is clamped. */
        public Builder factor(Factor factor, double value) {
            double clamped = factor.clamp(value);
            if (clamped == factor.byDefault()) {
                factors.remove(factor);
            } else {
                factors.put(factor, clamped);
            }
            return this;
        }

        /** Null empties the slot. */
        public Builder texture(Slot slot, @Nullable Texture texture) {
            if (texture == null) {
                textures.remove(slot);
            } else {
                textures.put(slot, texture);
            }
            return this;
        }

        public Material build() {
            return new Material(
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
                    splatSize,
                    alphaMode,
                    alphaCutoff,
                    specularColor,
                    sheenColor,
                    attenuationColor,
                    frozen(factors),
                    frozen(textures));
        }

        private static <K extends Enum<K>, V> Map<K, V> frozen(Map<K, V> map) {
            return map.isEmpty() ? Collections.emptyMap() : Collections.unmodifiableMap(new EnumMap<>(map));
        }
    }
}
