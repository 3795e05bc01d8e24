package dev.diorama.model.gltf;

import dev.diorama.material.Factor;
import dev.diorama.material.Slot;
import java.util.List;

/** Where a glTF material keeps each {@link Slot} and {@link Factor}, as the names on the way down to it. */
public final class GltfMaterialFields {
    public static final String UNLIT = "KHR_materials_unlit";
    public static final String EMISSIVE_STRENGTH = "KHR_materials_emissive_strength";
    static final String SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";
    private static final String VOLUME = "KHR_materials_volume";
    public static final String TEXTURE_TRANSFORM = "KHR_texture_transform";

    private static final String IOR = "KHR_materials_ior";
    private static final String SPECULAR = "KHR_materials_specular";
    private static final String CLEARCOAT = "KHR_materials_clearcoat";
    private static final String TRANSMISSION = "KHR_materials_transmission";
    private static final String ANISOTROPY = "KHR_materials_anisotropy";
    private static final String IRIDESCENCE = "KHR_materials_iridescence";
    private static final String SHEEN = "KHR_materials_sheen";

    /** The extensions that materials and their textures are read with. */
    static final List<String> EXTENSIONS = List.of(
            UNLIT,
            EMISSIVE_STRENGTH,
            SPECULAR_GLOSSINESS,
            VOLUME,
            TEXTURE_TRANSFORM,
            IOR,
            SPECULAR,
            CLEARCOAT,
            TRANSMISSION,
            ANISOTROPY,
            IRIDESCENCE,
            SHEEN);

    public static final List<String> SPECULAR_COLOR = extension(SPECULAR, "specularColorFactor");
    public static final List<String> SHEEN_COLOR = extension(SHEEN, "sheenColorFactor");

    public static final List<String> ATTENUATION_COLOR = extension(VOLUME, "attenuationColor");

    private GltfMaterialFields() {}

    public static List<String> path(Slot slot) {
        return switch (slot) {
            case COLOR -> List.of("pbrMetallicRoughness", "baseColorTexture");
            case METALLIC_ROUGHNESS -> List.of("pbrMetallicRoughness", "metallicRoughnessTexture");
            case NORMAL -> List.of("normalTexture");
            case OCCLUSION -> List.of("occlusionTexture");
            case EMISSIVE -> List.of("emissiveTexture");
            case CLEARCOAT -> extension(CLEARCOAT, "clearcoatTexture");
            case CLEARCOAT_ROUGHNESS -> extension(CLEARCOAT, "clearcoatRoughnessTexture");
            case CLEARCOAT_NORMAL -> extension(CLEARCOAT, "clearcoatNormalTexture");
            case TRANSMISSION -> extension(TRANSMISSION, "transmissionTexture");
            case SPECULAR -> extension(SPECULAR, "specularTexture");
            case SPECULAR_COLOR -> extension(SPECULAR, "specularColorTexture");
            case SHEEN_COLOR -> extension(SHEEN, "sheenColorTexture");
            case ANISOTROPY -> extension(ANISOTROPY, "anisotropyTexture");
            case THICKNESS -> extension(VOLUME, "thicknessTexture");
        };
    }

    public static List<String> path(Factor factor) {
        return switch (factor) {
            case NORMAL_SCALE -> List.of("normalTexture", "scale");
            case OCCLUSION_STRENGTH -> List.of("occlusionTexture", "strength");
            case IOR -> extension(IOR, "ior");
            case SPECULAR -> extension(SPECULAR, "specularFactor");
            case CLEARCOAT -> extension(CLEARCOAT, "clearcoatFactor");
            case CLEARCOAT_ROUGHNESS -> extension(CLEARCOAT, "clearcoatRoughnessFactor");
            case CLEARCOAT_NORMAL_SCALE -> List.of("extensions", CLEARCOAT, "clearcoatNormalTexture", "scale");
            case TRANSMISSION -> extension(TRANSMISSION, "transmissionFactor");
            case ANISOTROPY -> extension(ANISOTROPY, "anisotropyStrength");
            case ANISOTROPY_ROTATION -> extension(ANISOTROPY, "anisotropyRotation");
            case IRIDESCENCE -> extension(IRIDESCENCE, "iridescenceFactor");
            case IRIDESCENCE_IOR -> extension(IRIDESCENCE, "iridescenceIor");
            case IRIDESCENCE_THICKNESS -> extension(IRIDESCENCE, "iridescenceThicknessMaximum");
            case SHEEN_ROUGHNESS -> extension(SHEEN, "sheenRoughnessFactor");
            case THICKNESS -> extension(VOLUME, "thicknessFactor");
            case ATTENUATION_DISTANCE -> extension(VOLUME, "attenuationDistance");
        };
    }

    private static List<String> extension(String name, String field) {
        return List.of("extensions", name, field);
    }
}
