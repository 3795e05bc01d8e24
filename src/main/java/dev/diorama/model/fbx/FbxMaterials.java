package dev.diorama.model.fbx;

import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.gltf.GltfMaterialFields;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Writes an FBX's materials as the nearest that glTF has. */
final class FbxMaterials {
    /** @param textured whether it has a colour map */
    record Written(int index, boolean textured) {}

    private record Key(@Nullable FbxObject material, List<String> uvSets, boolean colored) {}

    private final boolean blender;
    private final FbxTextures textures;
    private final GlbBuilder glb;
    private final Loading loading;
    private final Map<Key, Written> written = new HashMap<>();

    FbxMaterials(FbxFile file, GlbBuilder glb, Loading loading) {
        this.glb = glb;
        this.loading = loading;
        blender = file.isFromBlender();
        textures = new FbxTextures(file, glb, loading);
    }

    /** For a mesh with these sets of texture coordinates, and perhaps with vertex colours. */
    Written get(@Nullable FbxObject source, List<String> uvSets, boolean colored) {
        return written.computeIfAbsent(new Key(source, uvSets, source == null && colored), key -> {
            ObjectNode material = GlbBuilder.object().put("doubleSided", true);
            ObjectNode pbr = material.putObject("pbrMetallicRoughness").put("metallicFactor", 0);
            if (source != null) {
                fill(material, pbr, source, uvSets);
            } else if (!colored) {
                GlbBuilder.putNumbers(pbr, "baseColorFactor", 0.6, 0.6, 0.6, 1);
            }
            return new Written(glb.add("materials", material), pbr.has("baseColorTexture"));
        });
    }

    private void fill(ObjectNode material, ObjectNode pbr, FbxObject source, List<String> uvSets) {
        String subject = "The material " + source.quoted();
        loading.count(100L * source.inputs().size());
        Map<String, FbxObject> maps = maps(source, subject);
        if (uvSets.isEmpty() && !maps.isEmpty()) {
            loading.warn(subject + " is on a mesh without texture coordinates, where its maps are left out.");
            maps.clear();
        }
        FbxObject colorMap = take(maps, FbxSurface.COLOR_MAPS);
        FbxObject opacityMap = take(maps, FbxSurface.OPACITY_MAPS);
        boolean painted = textures.put(colorMap, uvSets, pbr, "baseColorTexture");
        boolean glows = textures.put(take(maps, FbxSurface.EMISSIVE_MAPS), uvSets, material, "emissiveTexture");
        textures.put(take(maps, FbxSurface.NORMAL_MAPS), uvSets, material, "normalTexture");
        if (opacityMap != null
                && (colorMap == null || !FbxTextures.path(colorMap).equals(FbxTextures.path(opacityMap)))) {
            loading.warn(
                    subject + " has an opacity map of its own, which is left out; the colour map's alpha is used.");
        }
        if (!maps.isEmpty()) {
            loading.warn("Maps of these kinds are left out: " + Text.some(maps.keySet()) + ".");
        }

        FbxSurface surface = new FbxSurface(source, blender);
        double opacity = opacityMap != null ? 1 : surface.opacity();
        if (opacity == 0 && !surface.statesOpacity()) {
            loading.warn(subject + " is wholly transparent by its factor, which some exporters write for opaque."
                    + " It is shown opaque.");
            opacity = 1;
        }
        Vector3d color = surface.color(painted);
        GlbBuilder.putNumbers(pbr, "baseColorFactor", color.x, color.y, color.z, opacity);
        pbr.put("metallicFactor", surface.metallic()).put("roughnessFactor", surface.roughness());
        material.put("alphaMode", opacity < 1 ? "BLEND" : opacityMap != null ? "MASK" : "OPAQUE");
        Vector3d emissive = surface.emissive(glows);
        double strength = Math.max(1, emissive.get(emissive.maxComponent()));
        emissive.div(strength);
        GlbBuilder.putNumbers(material, "emissiveFactor", emissive.x, emissive.y, emissive.z);
        if (strength > 1) {
            glb.extension(material, GltfMaterialFields.EMISSIVE_STRENGTH).put("emissiveStrength", strength);
        }
    }

    /** The textures, by the property that each drives. */
    private Map<String, FbxObject> maps(FbxObject material, String subject) {
        Map<String, FbxObject> maps = new LinkedHashMap<>();
        for (FbxObject.Link link : material.inputs()) {
            List<FbxObject> layers = switch (link.source().type()) {
                case "Texture" -> List.of(link.source());
                case "LayeredTexture" -> link.source().sources("Texture");
                default -> List.of();
            };
            if (layers.size() > 1) {
                loading.warn(subject + " has a layered texture, of which only the first layer is shown.");
            }
            if (!layers.isEmpty()) {
                maps.putIfAbsent(link.property(), layers.get(0));
            }
        }
        return maps;
    }

    /** Removes the maps of all these properties, which stand for one thing, and gives the first. */
    private static @Nullable FbxObject take(Map<String, FbxObject> maps, List<String> properties) {
        FbxObject first = null;
        for (String property : properties) {
            FbxObject map = maps.remove(property);
            first = first == null ? map : first;
        }
        return first;
    }
}
