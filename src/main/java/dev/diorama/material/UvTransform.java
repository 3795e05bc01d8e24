package dev.diorama.material;

/**
 * How a texture moves a mesh's coordinates: scaled, turned, then shifted.
 *
 * @param rotation in radians, counter-clockwise as seen in the image, where v runs down
 */
public record UvTransform(double scaleU, double scaleV, double rotation, double offsetU, double offsetV) {
    public static final UvTransform NONE = new UvTransform(1, 1, 0, 0, 0);

    /** Two rows of three numbers, which multiply (u, v, 1). */
    public double[] rows() {
        double cos = StrictMath.cos(rotation);
        double sin = StrictMath.sin(rotation);
        return new double[] {cos * scaleU, sin * scaleV, offsetU, 0 - sin * scaleU, cos * scaleV, offsetV};
    }
}
