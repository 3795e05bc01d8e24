package dev.diorama.model.export;

import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.UvTransform;
import dev.diorama.material.image.Image;
import dev.diorama.model.gltf.GltfCodes;
import dev.diorama.model.gltf.GltfMaterialFields;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.scene.component.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import tools.jackson.databind.node.ObjectNode;

/** Writes materials, textures, samplers and images, each once. */
final class MaterialWriter {
    private final GlbBuilder glb;
    private final Set<String> warnings;
    private final Map<Material, Integer> materials = new HashMap<>();
    private final Map<Texture, Integer> textures = new HashMap<>();
    private final Map<ObjectNode, Integer> samplers = new HashMap<>();
    private final Map<Image, Integer> images = new HashMap<>();

    MaterialWriter(GlbBuilder glb, Set<String> warnings) {
        this.glb = glb;
        this.warnings = warnings;
    }

    /** The index of a part's material, less what its mesh has no vertex data for. */
    int of(Part part) {
        Mesh mesh = part.geometry().mesh();
        Material material = part.material();
        Material.Builder usable = material.toBuilder();
        material.textures().forEach((slot, texture) -> {
            if (!mesh.has(texture.uvSet() == 0 ? Attribute.UVS : Attribute.SECOND_UVS)) {
                usable.texture(slot, null);
            }
        });
        if (!mesh.has(Attribute.TANGENTS) && usable.build().texture(Slot.NORMAL) == null) {
            // glTF derives tangents only from a normal map's coordinates.
            usable.factor(Factor.ANISOTROPY, 0)
                    .factor(Factor.ANISOTROPY_ROTATION, 0)
                    .texture(Slot.ANISOTROPY, null)
                    .texture(Slot.CLEARCOAT_NORMAL, null);
        }
        return materials.computeIfAbsent(usable.build(), this::write);
    }

    private int write(Material material) {
        ObjectNode json = GlbBuilder.object();
        ObjectNode pbr = json.putObject("pbrMetallicRoughness")
                .put("metallicFactor", material.metallic())
                .put("roughnessFactor", material.roughness());
        Color color = material.color();
        GlbBuilder.putNumbers(
                pbr,
                "baseColorFactor",
                fractions(color.red(), color.green(), color.blue(), color.alpha() * material.opacity()));
        if (material.alphaMode() != Material.AlphaMode.OPAQUE) {
            json.put("alphaMode", material.alphaMode().name());
        }
        if (material.alphaMode() == Material.AlphaMode.MASK) {
            json.put("alphaCutoff", material.alphaCutoff());
        }
        if (material.doubleSided()) {
            json.put("doubleSided", true);
        }
        if (material.wireframe()) {
            warnings.add("glTF has no wireframes; they are solid.");
        }
        material.textures().forEach((slot, texture) -> {
            if (slot == Slot.COLOR || !material.unlit()) {
                refer(objectAt(json, GltfMaterialFields.path(slot)), texture);
            }
        });
        if (material.unlit()) {
            glb.extension(json, GltfMaterialFields.UNLIT);
        } else {
            addEmission(json, material.emissive());
            addLayers(json, material);
        }
        return glb.add("materials", json);
    }

    private void addEmission(ObjectNode json, Color emissive) {
        double strength = brightness(emissive);
        if (!isGrey(emissive, 0)) {
            GlbBuilder.putNumbers(json, "emissiveFactor", rgb(emissive, strength));
        }
        if (strength > 1) {
            glb.extension(json, GltfMaterialFields.EMISSIVE_STRENGTH).put("emissiveStrength", strength);
        }
    }

    private void addLayers(ObjectNode json, Material material) {
        material.factors().forEach((factor, value) -> {
            List<String> path = GltfMaterialFields.path(factor);
            List<String> owner = path.subList(0, path.size() - 1);
            boolean scalesATexture = last(owner).endsWith("Texture");
            if (!scalesATexture || json.at("/" + String.join("/", owner)).isObject()) {
                objectAt(json, owner).put(last(path), factor == Factor.IOR && value > 0 ? Math.max(1, value) : value);
            }
        });
        Color specular = material.specularColor();
        if (!isGrey(specular, 1)) {
            putNumbers(json, GltfMaterialFields.SPECULAR_COLOR, specular.red(), specular.green(), specular.blue());
        }
        if (!isGrey(material.attenuationColor(), 1)) {
            putNumbers(json, GltfMaterialFields.ATTENUATION_COLOR, rgb(material.attenuationColor(), 1));
        }
        if (!isGrey(material.sheenColor(), 0)) {
            putNumbers(json, GltfMaterialFields.SHEEN_COLOR, rgb(material.sheenColor(), 1));
        }
    }

    private void refer(ObjectNode info, Texture texture) {
        info.put("index", textures.computeIfAbsent(texture.mappedBy(0, UvTransform.NONE), this::write));
        if (texture.uvSet() > 0) {
            info.put("texCoord", texture.uvSet());
        }
        UvTransform move = texture.transform();
        if (!move.equals(UvTransform.NONE)) {
            ObjectNode transform =
                    glb.extension(info, GltfMaterialFields.TEXTURE_TRANSFORM).put("rotation", move.rotation());
            GlbBuilder.putNumbers(transform, "scale", move.scaleU(), move.scaleV());
            GlbBuilder.putNumbers(transform, "offset", move.offsetU(), move.offsetV());
        }
    }

    private int write(Texture texture) {
        ObjectNode sampler = GlbBuilder.object()
                .put("magFilter", texture.nearest() ? GltfCodes.NEAREST : GltfCodes.LINEAR)
                .put("minFilter", texture.minFilter().code)
                .put("wrapS", GltfCodes.of(texture.wrapU()))
                .put("wrapT", GltfCodes.of(texture.wrapV()));
        return glb.add(
                "textures",
                GlbBuilder.object()
                        .put("sampler", samplers.computeIfAbsent(sampler, json -> glb.add("samplers", json)))
                        .put("source", images.computeIfAbsent(texture.image(), this::write)));
    }

    private int write(Image image) {
        return glb.add(
                "images",
                GlbBuilder.object().put("mimeType", image.mediaType()).put("bufferView", glb.view(image.encoded())));
    }

    private void putNumbers(ObjectNode material, List<String> path, double... numbers) {
        GlbBuilder.putNumbers(objectAt(material, path.subList(0, path.size() - 1)), last(path), numbers);
    }

    /** Makes the objects on the way. */
    private ObjectNode objectAt(ObjectNode material, List<String> path) {
        boolean inExtension = path.get(0).equals("extensions");
        ObjectNode object = inExtension ? glb.extension(material, path.get(1)) : material;
        for (String name : path.subList(inExtension ? 2 : 0, path.size())) {
            object = object.withObjectProperty(name);
        }
        return object;
    }

    /** What a colour has to be divided by to fit in 0…1. */
    static double brightness(Color color) {
        return Math.max(1, Math.max(color.red(), Math.max(color.green(), color.blue())));
    }

    static double[] rgb(Color color, double divisor) {
        return fractions(color.red() / divisor, color.green() / divisor, color.blue() / divisor);
    }

    private static double[] fractions(double... numbers) {
        return DoubleStream.of(numbers)
                .map(number -> Math.max(0, Math.min(1, number)))
                .toArray();
    }

    private static boolean isGrey(Color color, double level) {
        return color.red() == level && color.green() == level && color.blue() == level;
    }

    private static String last(List<String> path) {
        return path.get(path.size() - 1);
    }
}
