package dev.diorama.render.gpu;

import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import java.nio.FloatBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * The part of a material that the items of a draw call share, as finish.glsl reads it. The page's counterpart is
 * finish.js.
 */
public record Finish(
        Map<Factor, Double> factors,
        Color specularColor,
        Color sheenColor,
        Color attenuationColor,
        Map<Slot, Texture> maps) {
    private static final int FIRST_COLOR = 16;
    private static final int FIRST_MAP = 28;
    private static final int MOST_TAPS = 16;
    private static final int FLOATS = FIRST_MAP + 8 * Slot.values().length;

    /** With only those of the material's maps that are {@code shown}. */
    static Finish of(Material material, BiPredicate<Slot, Texture> shown) {
        Map<Slot, Texture> maps = material.textures();
        if (!maps.isEmpty()) {
            maps = new EnumMap<>(maps);
            maps.entrySet().removeIf(map -> !shown.test(map.getKey(), map.getValue()));
        }
        return new Finish(
                material.factors(), material.specularColor(), material.sheenColor(), material.attenuationColor(), maps);
    }

    Finish withMaps(Map<Slot, Texture> others) {
        return new Finish(factors, specularColor, sheenColor, attenuationColor, others);
    }

    float[] uniforms() {
        FloatBuffer out = FloatBuffer.allocate(FLOATS);
        for (Factor factor : Factor.values()) {
            out.put(factors.getOrDefault(factor, factor.byDefault()).floatValue());
        }
        out.position(FIRST_COLOR);
        for (Color color : List.of(specularColor, sheenColor, attenuationColor)) {
            out.put((float) color.red())
                    .put((float) color.green())
                    .put((float) color.blue())
                    .put(0);
        }
        maps.forEach((slot, texture) -> {
            double[] rows = texture.transform().rows();
            out.position(FIRST_MAP + 8 * TextureUnits.of(slot));
            out.put((float) rows[0]).put((float) rows[1]).put((float) rows[2]).put(texture.uvSet());
            out.put((float) rows[3]).put((float) rows[4]).put((float) rows[5]);
            out.put(texture.minFilter().hasMipmaps() ? MOST_TAPS : 1);
        });
        return out.array();
    }
}
