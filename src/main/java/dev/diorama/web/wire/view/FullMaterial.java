package dev.diorama.web.wire.view;

import static dev.diorama.web.wire.view.DrawListJson.rgb;
import static dev.diorama.web.wire.view.DrawListJson.rgba;

import dev.diorama.json.Names;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Texture;
import dev.diorama.material.UvTransform;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A material in a draw list, with every field decided. What only model files set is left out while it has its default.
 *
 * @param texture the base colour's
 * @param maps the other textures
 */
public record FullMaterial(
        List<Double> color,
        double metallic,
        double roughness,
        List<Double> emissive,
        double opacity,
        boolean unlit,
        boolean doubleSided,
        boolean wireframe,
        double pointSize,
        double lineWidth,
        @Nullable Double splatSize,
        String alphaMode,
        double alphaCutoff,
        @Nullable SampledImage texture,
        @Nullable Map<String, SampledImage> maps,
        @Nullable Map<String, Double> factors,
        @Nullable List<Double> specularColor,
        @Nullable List<Double> sheenColor,
        @Nullable List<Double> attenuationColor) {

    record SampledImage(
            String image,
            String wrapU,
            String wrapV,
            boolean nearest,
            @Nullable String minFilter,
            int uvSet,
            @Nullable List<Double> transform) {
        static SampledImage of(Texture t) {
            return new SampledImage(
                    t.image().hash(),
                    Names.of(t.wrapU()),
                    Names.of(t.wrapV()),
                    t.nearest(),
                    t.minFilter() == Texture.MinFilter.LINEAR_MIPMAP_LINEAR ? null : Names.of(t.minFilter()),
                    t.uvSet(),
                    t.transform().equals(UvTransform.NONE)
                            ? null
                            : Arrays.stream(t.transform().rows()).boxed().toList());
        }
    }

    public static FullMaterial of(Material m) {
        Map<String, SampledImage> maps = new LinkedHashMap<>();
        m.textures().forEach((slot, texture) -> maps.put(Names.of(slot), SampledImage.of(texture)));
        SampledImage texture = maps.remove("color");
        Map<String, Double> factors = new LinkedHashMap<>();
        m.factors().forEach((factor, value) -> factors.put(Names.of(factor), value));
        return new FullMaterial(
                rgba(m.color()),
                m.metallic(),
                m.roughness(),
                rgb(m.emissive()),
                m.opacity(),
                m.unlit(),
                m.doubleSided(),
                m.wireframe(),
                m.pointSize(),
                m.lineWidth(),
                m.splatSize(),
                Names.of(m.alphaMode()),
                m.alphaCutoff(),
                texture,
                maps.isEmpty() ? null : maps,
                factors.isEmpty() ? null : factors,
                m.specularColor().equals(Color.WHITE) ? null : rgb(m.specularColor()),
                m.sheenColor().equals(Color.BLACK) ? null : rgb(m.sheenColor()),
                m.attenuationColor().equals(Color.WHITE) ? null : rgb(m.attenuationColor()));
    }
}
