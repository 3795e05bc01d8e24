package dev.diorama.model.gltf;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.UvTransform;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.MissingNode;

/** Reads a glTF's materials, each once. */
final class GltfMaterials {
    /** glTF's default material is one with no field set. */
    private static final GltfValue DEFAULT = GltfValue.root(MissingNode.getInstance());

    private static final int MOST_UV_SETS = 2;

    /**
     * A material, and the texture coordinates that a mesh needs for it.
     *
     * @param uvAttributes the attribute that holds a mesh's first set, and if the material uses two, its second
     */
    record Binding(Material material, List<String> uvAttributes) {}

    private final GltfTextures textures;
    private final Loading loading;
    private final Map<Integer, Binding> bindings = new HashMap<>();
    private final Map<Map.Entry<Image, Double>, Image> roughnessMaps = new HashMap<>();

    GltfMaterials(GltfTextures textures, Loading loading) {
        this.textures = textures;
        this.loading = loading;
    }

    /** The material that {@code reference} names, or the default if it is absent. */
    Binding get(GltfValue reference) {
        GltfValue material = reference.isPresent() ? reference.resolve("materials") : DEFAULT;
        return bindings.computeIfAbsent(material.index(), index -> read(material));
    }

    private Binding read(GltfValue source) {
        boolean unlit = source.extension(GltfMaterialFields.UNLIT).isPresent();
        Material.Builder material = Material.builder()
                .unlit(unlit)
                .doubleSided(source.get("doubleSided").flag())
                .alphaMode(alphaMode(source.get("alphaMode")))
                .alphaCutoff(Math.max(0, source.get("alphaCutoff").number(0.5)));
        Map<Slot, GltfValue> maps = new EnumMap<>(Slot.class);
        for (Slot slot : unlit ? List.of(Slot.COLOR) : List.of(Slot.values())) {
            maps.put(slot, at(source, GltfMaterialFields.path(slot)));
        }
        GltfValue glossy = source.extension(GltfMaterialFields.SPECULAR_GLOSSINESS);
        if (glossy.isPresent()) {
            readSpecularGlossiness(glossy, material);
            maps.put(Slot.COLOR, glossy.get("diffuseTexture"));
            maps.remove(Slot.METALLIC_ROUGHNESS);
            if (!unlit) {
                maps.put(Slot.SPECULAR_COLOR, glossy.get("specularGlossinessTexture"));
            }
        } else {
            readMetallicRoughness(source, material);
        }
        if (!unlit) {
            material.emissive(emissive(source));
        }
        List<String> uvAttributes = new ArrayList<>();
        maps.forEach((slot, textureInfo) -> {
            if (textureInfo.isPresent()) {
                Texture texture = texture(textureInfo, uvAttributes);
                material.texture(slot, texture);
                if (texture == null && slot == Slot.EMISSIVE) {
                    // Without its map, the whole surface would glow.
                    material.emissive(Color.BLACK);
                } else if (texture == null && slot == Slot.SPECULAR_COLOR && glossy.isPresent()) {
                    // Without its map, the whole surface would be a mirror.
                    material.specularColor(Color.WHITE).roughness(Material.WHITE.roughness());
                }
            }
        });
        if (glossy.isPresent()) {
            addRoughnessMap(material);
        }
        return new Binding(
                material.build(), uvAttributes.isEmpty() ? List.of("TEXCOORD_0") : List.copyOf(uvAttributes));
    }

    private void readMetallicRoughness(GltfValue source, Material.Builder material) {
        GltfValue pbr = source.get("pbrMetallicRoughness");
        material.color(baseColor(pbr.get("baseColorFactor")))
                .metallic(fraction(pbr.get("metallicFactor").number(1)))
                .roughness(fraction(pbr.get("roughnessFactor").number(1)))
                .specularColor(
                        light(at(source, GltfMaterialFields.SPECULAR_COLOR).numbers(1, 1, 1), 1))
                .sheenColor(light(at(source, GltfMaterialFields.SHEEN_COLOR).numbers(0, 0, 0), 1));
        for (Factor factor : Factor.values()) {
            material.factor(factor, at(source, GltfMaterialFields.path(factor)).number(factor.byDefault()));
        }
        material.attenuationColor(
                light(at(source, GltfMaterialFields.ATTENUATION_COLOR).numbers(1, 1, 1), 1));
    }

    /** A non-metal whose reflectance, which is 0.04 for a specular colour of 1, is the specular factor. */
    private void readSpecularGlossiness(GltfValue glossy, Material.Builder material) {
        material.color(baseColor(glossy.get("diffuseFactor")))
                .roughness(1 - fraction(glossy.get("glossinessFactor").number(1)))
                .specularColor(light(glossy.get("specularFactor").numbers(1, 1, 1), 1 / 0.04));
    }

    /** A specular-glossiness map has the glossiness in its alpha. It becomes a roughness map, which an export can hold too. */
    private void addRoughnessMap(Material.Builder material) {
        Material read = material.build();
        Texture glossy = read.texture(Slot.SPECULAR_COLOR);
        if (glossy != null) {
            double glossiness = 1 - read.roughness();
            Image image = roughnessMaps.computeIfAbsent(Map.entry(glossy.image(), glossiness), unseen -> {
                loading.count(4L * glossy.image().width() * glossy.image().height());
                return Images.greyFromAlpha(glossy.image(), alpha -> (int) Math.round(255 - glossiness * alpha));
            });
            material.roughness(1).texture(Slot.METALLIC_ROUGHNESS, glossy.withImage(image));
        }
    }

    private @Nullable Texture texture(GltfValue textureInfo, List<String> uvAttributes) {
        Texture texture = textures.texture(textureInfo);
        if (texture == null) {
            return null;
        }
        GltfValue transform = textureInfo.extension(GltfMaterialFields.TEXTURE_TRANSFORM);
        String attribute = "TEXCOORD_"
                + transform.get("texCoord").whole(textureInfo.get("texCoord").whole(0));
        if (!uvAttributes.contains(attribute)) {
            if (uvAttributes.size() == MOST_UV_SETS) {
                loading.warn(textureInfo.path() + " needs a third set of texture coordinates, and is left out.");
                return null;
            }
            uvAttributes.add(attribute);
        }
        double[] scale = transform.get("scale").numbers(1, 1);
        double[] offset = transform.get("offset").numbers(0, 0);
        return texture.mappedBy(
                uvAttributes.indexOf(attribute),
                new UvTransform(scale[0], scale[1], transform.get("rotation").number(0), offset[0], offset[1]));
    }

    private static Color baseColor(GltfValue factor) {
        double[] color = factor.numbers(1, 1, 1, 1);
        return Color.linear(fraction(color[0]), fraction(color[1]), fraction(color[2]), fraction(color[3]));
    }

    private static Color emissive(GltfValue material) {
        return light(
                material.get("emissiveFactor").numbers(0, 0, 0),
                material.extension(GltfMaterialFields.EMISSIVE_STRENGTH)
                        .get("emissiveStrength")
                        .number(1));
    }

    private static Color light(double[] color, double strength) {
        double[] rgb = Arrays.stream(color)
                .map(channel -> Math.max(0, Math.min(Limits.LARGEST_NUMBER, channel * strength)))
                .toArray();
        return Color.linear(rgb[0], rgb[1], rgb[2], 1);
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

    private static GltfValue at(GltfValue material, List<String> path) {
        GltfValue value = material;
        for (String name : path) {
            value = value.get(name);
        }
        return value;
    }

    private static double fraction(double value) {
        return Math.max(0, Math.min(1, value));
    }
}
