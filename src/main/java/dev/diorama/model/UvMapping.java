package dev.diorama.model;

/** Which of a primitive's texture coordinates a texture uses, and how it moves them: scaled, turned, then shifted. */
record UvMapping(int set, double scaleU, double scaleV, double cos, double sin, double offsetU, double offsetV) {
    static final String TEXTURE_TRANSFORM = "KHR_texture_transform";
    static final UvMapping PLAIN = new UvMapping(0, 1, 1, 1, 0, 0, 0);

    /** Reads a material's reference to a texture. */
    static UvMapping of(GltfValue textureInfo) {
        GltfValue transform = textureInfo.extension(TEXTURE_TRANSFORM);
        long set = transform.get("texCoord").whole(textureInfo.get("texCoord").whole(0));
        double[] scale = transform.get("scale").numbers(1, 1);
        double angle = transform.get("rotation").number(0);
        double[] offset = transform.get("offset").numbers(0, 0);
        return new UvMapping(
                (int) set, scale[0], scale[1], StrictMath.cos(angle), StrictMath.sin(angle), offset[0], offset[1]);
    }

    String attribute() {
        return "TEXCOORD_" + set;
    }

    /** A positive angle turns the coordinates counter-clockwise as seen in the image, where v runs down. */
    double apply(double u, double v, int component) {
        return component == 0
                ? offsetU + cos * scaleU * u + sin * scaleV * v
                : offsetV - sin * scaleU * u + cos * scaleV * v;
    }
}
