package dev.diorama.material;

/** A number of a material that only model files set. Each means what it does in glTF, and has its default. */
public enum Factor {
    NORMAL_SCALE(1, -1000, 1000),
    OCCLUSION_STRENGTH(1, 0, 1),
    IOR(1.5, 0, 1000),
    SPECULAR(1, 0, 1),
    CLEARCOAT(0, 0, 1),
    CLEARCOAT_ROUGHNESS(0, 0, 1),
    CLEARCOAT_NORMAL_SCALE(1, -1000, 1000),
    TRANSMISSION(0, 0, 1),
    ANISOTROPY(0, 0, 1),
    /** In radians. */
    ANISOTROPY_ROTATION(0, -1000, 1000),
    IRIDESCENCE(0, 0, 1),
    IRIDESCENCE_IOR(1.3, 1, 1000),
    /** In nanometres. */
    IRIDESCENCE_THICKNESS(400, 0, 100_000),
    SHEEN_ROUGHNESS(0, 0, 1),
    /** Of the volume under a transmissive surface, in the mesh's units. */
    THICKNESS(0, 0, 1e15),
    /** In metres: after it, white light has the attenuation colour. 0 stands for no attenuation. */
    ATTENUATION_DISTANCE(0, 0, 1e15);

    private final double byDefault;
    private final double least;
    private final double most;

    Factor(double byDefault, double least, double most) {
        this.byDefault = byDefault;
        this.least = least;
        this.most = most;
    }

    public double byDefault() {
        return byDefault;
    }

    double clamp(double value) {
        return Math.max(least, Math.min(most, value));
    }
}
