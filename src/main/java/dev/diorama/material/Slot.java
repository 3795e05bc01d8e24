package dev.diorama.material;

/** What a material uses a texture for. Each multiplies its factor, and has the channels that glTF gives it. */
public enum Slot {
    COLOR(true),
    /** Roughness in green, metalness in blue. */
    METALLIC_ROUGHNESS(false),
    NORMAL(false),
    OCCLUSION(false),
    EMISSIVE(true),
    CLEARCOAT(false),
    CLEARCOAT_ROUGHNESS(false),
    CLEARCOAT_NORMAL(false),
    TRANSMISSION(false),
    SPECULAR(false),
    SPECULAR_COLOR(true),
    SHEEN_COLOR(true),
    ANISOTROPY(false),
    /** In green. */
    THICKNESS(false);

    private final boolean srgb;

    Slot(boolean srgb) {
        this.srgb = srgb;
    }

    /** Whether the texels are sRGB colours, and not plain numbers. */
    public boolean isSrgb() {
        return srgb;
    }
}
