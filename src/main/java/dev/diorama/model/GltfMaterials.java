package dev.diorama.model;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.Texture;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.MissingNode;

/** Reads a glTF's materials, each once. */
final class GltfMaterials {
    static final String UNLIT = "KHR_materials_unlit";
    static final String EMISSIVE_STRENGTH = "KHR_materials_emissive_strength";

    /** glTF's default material is one with no field set. */
    private static final GltfValue DEFAULT = GltfValue.root(MissingNode.getInstance());

    /** A material, and the texture coordinates that a mesh needs for it. */
    record Look(Material material, UvMapping uvMapping) {}

    private final GltfTextures textures;
    private final Loading loading;
    private final Map<Integer, Look> looks = new HashMap<>();

    GltfMaterials(GltfTextures textures, Loading loading) {
        this.textures = textures;
        this.loading = loading;
    }

    /** The material that {@code reference} names, or the default if it is absent. */
    Look get(GltfValue reference) {
        GltfValue material = reference.isPresent() ? reference.resolve("materials") : DEFAULT;
        return looks.computeIfAbsent(material.index(), index -> read(material));
    }

    private Look read(GltfValue material) {
        GltfValue pbr = material.get("pbrMetallicRoughness");
        double[] color = pbr.get("baseColorFactor").numbers(1, 1, 1, 1);
        GltfValue textureInfo = pbr.get("baseColorTexture");
        Texture texture = textureInfo.isPresent() ? textures.texture(textureInfo) : null;
        boolean unlit = material.extension(UNLIT).isPresent();
        MapMean surface = unlit ? MapMean.FULL : mean(pbr, "metallicRoughnessTexture", MapMean.FULL);
        boolean glows = !unlit && !glowsWithItsOwnTexture(material, texture, color);
        if (material.get("normalTexture").isPresent()) {
            loading.warn("Normal maps are ignored.");
        }
        if (material.get("occlusionTexture").isPresent()) {
            loading.warn("Occlusion maps are ignored.");
        }
        return new Look(
                new Material(
                        Color.linear(fraction(color[0]), fraction(color[1]), fraction(color[2]), fraction(color[3])),
                        fraction(pbr.get("metallicFactor").number(1))
                                * surface.asData().z(),
                        fraction(pbr.get("roughnessFactor").number(1))
                                * surface.asData().y(),
                        glows ? emissive(material) : Color.BLACK,
                        1,
                        unlit,
                        material.get("doubleSided").flag(),
                        false,
                        Material.DEFAULT_POINT_SIZE,
                        Material.DEFAULT_LINE_WIDTH,
                        texture,
                        alphaMode(material.get("alphaMode")),
                        Math.max(0, material.get("alphaCutoff").number(0.5))),
                texture == null ? UvMapping.PLAIN : UvMapping.of(textureInfo));
    }

    /** Exporters often light a texture with itself. Its mean, as an even glow, would wash that texture out. */
    private boolean glowsWithItsOwnTexture(GltfValue material, @Nullable Texture base, double[] color) {
        GltfValue map = material.get("emissiveTexture");
        boolean baseShows = color[0] + color[1] + color[2] > 0;
        if (base == null || !baseShows || !map.isPresent() || !base.equals(textures.texture(map))) {
            return false;
        }
        loading.warn("An emissiveTexture that repeats the base colour's is ignored.");
        return true;
    }

    private Color emissive(GltfValue material) {
        double[] factor = material.get("emissiveFactor").numbers(0, 0, 0);
        double strength =
                material.extension(EMISSIVE_STRENGTH).get("emissiveStrength").number(1);
        // Without its map, the whole surface would glow.
        MapMean map = mean(material, "emissiveTexture", MapMean.NONE);
        return Color.linear(
                glow(factor[0] * strength * map.asColor().x()),
                glow(factor[1] * strength * map.asColor().y()),
                glow(factor[2] * strength * map.asColor().z()),
                1);
    }

    /** Factors are usually 1 where a map scales them, so the map's mean has to stand in for it. */
    private MapMean mean(GltfValue owner, String map, MapMean ifUnreadable) {
        GltfValue textureInfo = owner.get(map);
        if (!textureInfo.isPresent()) {
            return MapMean.FULL;
        }
        MapMean mean = textures.mean(textureInfo);
        if (mean == null) {
            return ifUnreadable;
        }
        loading.warn("Each " + map + " is replaced by its mean value.");
        return mean;
    }

    private static AlphaMode alphaMode(GltfValue mode) {
        if (!mode.isPresent()) {
            return AlphaMode.OPAQUE;
        }
        return switch (mode.text()) {
            case "OPAQUE" -> AlphaMode.OPAQUE;
            case "MASK" -> AlphaMode.MASK;
            case "BLEND" -> AlphaMode.BLEND;
            default -> throw mode.invalid("is " + Refusal.quote(mode.text()) + ", not OPAQUE, MASK or BLEND");
        };
    }

    private static double fraction(double value) {
        return Math.max(0, Math.min(1, value));
    }

    private static double glow(double value) {
        return Math.max(0, Math.min(Limits.LARGEST_NUMBER, value));
    }
}
