package dev.diorama.model.assimp;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Texture;
import dev.diorama.model.Srgb;
import dev.diorama.model.Surfaces;
import dev.diorama.model.assimp.jni.AssimpScene;
import dev.diorama.model.gltf.GltfCodes;
import dev.diorama.model.gltf.GltfMaterialFields;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryStack;
import tools.jackson.databind.node.ObjectNode;

/** Writes Assimp's materials as the nearest that glTF has. An image is embedded, or named for the upload to supply. */
final class AssimpMaterials {
    private record Key(int material, List<Integer> uvSets) {}

    private static final Map<String, Integer> UNUSED_MAPS = new TreeMap<>(Map.of(
            "ambient", Assimp.aiTextureType_AMBIENT,
            "displacement", Assimp.aiTextureType_DISPLACEMENT,
            "height", Assimp.aiTextureType_HEIGHT,
            "light", Assimp.aiTextureType_LIGHTMAP,
            "reflection", Assimp.aiTextureType_REFLECTION,
            "shininess", Assimp.aiTextureType_SHININESS,
            "specular", Assimp.aiTextureType_SPECULAR));

    private final AIScene scene;
    private final List<AIMaterial> sources;
    private final GlbBuilder glb;
    private final Warnings warnings;
    private final Map<Key, Integer> materials = new HashMap<>();
    private final Map<String, Integer> images = new HashMap<>();

    AssimpMaterials(AIScene scene, GlbBuilder glb, Warnings warnings) {
        this.warnings = warnings;
        this.scene = scene;
        this.glb = glb;
        sources = AssimpScene.list(scene.mMaterials(), AIMaterial::create);
    }

    /** For a mesh with these sets of texture coordinates, whose numbers may have gaps. */
    int index(int material, List<Integer> uvSets) {
        return materials.computeIfAbsent(
                new Key(material, uvSets), key -> glb.add("materials", material(sources.get(material), uvSets)));
    }

    /** Whether what {@link #index} gave has a colour map. */
    boolean isTextured(int index) {
        return glb.root()
                .path("materials")
                .path(index)
                .path("pbrMetallicRoughness")
                .has("baseColorTexture");
    }

    private void warnOfOmissions(AIMaterial source, boolean mapped) {
        UNUSED_MAPS.forEach((kind, type) -> {
            if (!path(source, type).isEmpty()) {
                warnings.add("The " + kind + " maps of materials are left out.");
            }
        });
        String color = path(source, Assimp.aiTextureType_DIFFUSE);
        String opacity = path(source, Assimp.aiTextureType_OPACITY);
        if (!opacity.isEmpty() && !opacity.equals(color)) {
            warnings.add("The opacity map " + Refusal.quote(opacity) + " is left out; the colour map's alpha is used.");
        }
        if (!mapped && !color.isEmpty()) {
            warnings.add("The map " + Refusal.quote(color) + " is left out of a mesh that has no texture coordinates.");
        }
    }

    /** Empty if it has no map of this type. */
    private static String path(AIMaterial source, int type) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            AIString path = AIString.calloc(stack);
            Assimp.aiGetMaterialString(source, Assimp._AI_MATKEY_TEXTURE_BASE, type, 0, path);
            return path.dataString();
        }
    }

    private ObjectNode material(AIMaterial source, List<Integer> uvSets) {
        boolean mapped = !uvSets.isEmpty();
        warnOfOmissions(source, mapped);
        ObjectNode material = GlbBuilder.object().put("doubleSided", true);
        double shininess = number(source, Assimp.AI_MATKEY_SHININESS, 0);
        ObjectNode pbr = material.putObject("pbrMetallicRoughness")
                .put("metallicFactor", number(source, Assimp.AI_MATKEY_METALLIC_FACTOR, 0))
                .put("roughnessFactor", Surfaces.roughness(shininess));
        boolean painted = mapped
                && (putTexture(source, uvSets, Assimp.aiTextureType_BASE_COLOR, pbr, "baseColorTexture")
                        || putTexture(source, uvSets, Assimp.aiTextureType_DIFFUSE, pbr, "baseColorTexture"));
        // Exporters disagree on which end of the scale is opaque, and none means a material to vanish.
        double opacity = number(source, Assimp.AI_MATKEY_OPACITY, 1);
        if (opacity <= 0) {
            warnings.add(
                    "Materials that are wholly transparent are shown opaque, which is what many exporters mean by that.");
        }
        opacity = opacity > 0 ? Math.min(opacity, 1) : 1;
        double[] color = painted
                ? new double[] {1, 1, 1}
                : color(
                        source,
                        Assimp.AI_MATKEY_BASE_COLOR,
                        color(source, Assimp.AI_MATKEY_COLOR_DIFFUSE, 0.6, 0.6, 0.6));
        GlbBuilder.putNumbers(pbr, "baseColorFactor", color[0], color[1], color[2], opacity);
        material.put(
                "alphaMode",
                opacity < 1
                        ? "BLEND"
                        : Assimp.aiGetMaterialTextureCount(source, Assimp.aiTextureType_OPACITY) > 0
                                ? "MASK"
                                : "OPAQUE");
        boolean glows =
                mapped && putTexture(source, uvSets, Assimp.aiTextureType_EMISSIVE, material, "emissiveTexture");
        GlbBuilder.putNumbers(
                material,
                "emissiveFactor",
                glows ? new double[] {1, 1, 1} : color(source, Assimp.AI_MATKEY_COLOR_EMISSIVE, 0, 0, 0));
        if (mapped) {
            putTexture(source, uvSets, Assimp.aiTextureType_NORMALS, material, "normalTexture");
        }
        return material;
    }

    private boolean putTexture(AIMaterial source, List<Integer> uvSets, int type, ObjectNode owner, String field) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            AIString path = AIString.calloc(stack);
            int[] set = {0};
            int[] wrap = new int[3];
            if (Assimp.aiGetMaterialTexture(source, type, 0, path, null, set, null, null, wrap, null)
                            != Assimp.aiReturn_SUCCESS
                    || path.length() == 0) {
                return false;
            }

            int image = images.computeIfAbsent(path.dataString(), this::image);
            ObjectNode reference = owner.putObject(field)
                    .put("texCoord", uvSets.contains(set[0]) ? set[0] : uvSets.get(0))
                    .put("index", glb.texture(image, wrap(wrap[0]), wrap(wrap[1])));
            putTransform(source, type, reference);
            return true;
        }
    }

    /** Assimp's v runs up, and glTF's down. */
    private void putTransform(AIMaterial source, int type, ObjectNode reference) {
        float[] offsetAndScale = {0, 0, 1, 1, 0};
        if (Assimp.aiGetMaterialFloatArray(
                        source, Assimp._AI_MATKEY_UVTRANSFORM_BASE, type, 0, offsetAndScale, new int[] {
                            offsetAndScale.length
                        })
                == Assimp.aiReturn_SUCCESS) {
            ObjectNode transform = glb.extension(reference, GltfMaterialFields.TEXTURE_TRANSFORM);
            GlbBuilder.putNumbers(transform, "offset", offsetAndScale[0], 1 - offsetAndScale[3] - offsetAndScale[1]);
            GlbBuilder.putNumbers(transform, "scale", offsetAndScale[2], offsetAndScale[3]);
            if (offsetAndScale[4] != 0) {
                warnings.add("The rotation of the map " + Refusal.quote(path(source, type)) + " is ignored.");
            }
        }
    }

    private int image(String path) {
        AITexture embedded = Assimp.aiGetEmbeddedTexture(scene, path);
        ObjectNode image = GlbBuilder.object();
        // With a height it would be raw texels, which none of these formats embeds.
        return glb.add(
                "images",
                embedded != null && embedded.mHeight() == 0 && embedded.mWidth() > 0
                        ? image.put("bufferView", glb.view(embedded.pcDataCompressed()))
                        : image.put("uri", path));
    }

    private static int wrap(int mode) {
        return GltfCodes.of(
                switch (mode) {
                    case Assimp.aiTextureMapMode_Clamp -> Texture.Wrap.CLAMP;
                    case Assimp.aiTextureMapMode_Mirror -> Texture.Wrap.MIRROR;
                    default -> Texture.Wrap.REPEAT;
                });
    }

    private static double number(AIMaterial source, String key, double absent) {
        float[] value = {0};
        boolean found =
                Assimp.aiGetMaterialFloatArray(source, key, 0, 0, value, new int[] {1}) == Assimp.aiReturn_SUCCESS;
        return found && Limits.isUsable(value[0]) ? value[0] : absent;
    }

    private static double[] color(AIMaterial source, String key, double... absent) {
        float[] rgb = new float[3];
        boolean found =
                Assimp.aiGetMaterialFloatArray(source, key, 0, 0, rgb, new int[] {3}) == Assimp.aiReturn_SUCCESS;
        return found
                ? IntStream.range(0, 3).mapToDouble(i -> Srgb.toLinear(rgb[i])).toArray()
                : absent;
    }
}
