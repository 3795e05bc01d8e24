package dev.diorama.material.environment;

import org.joml.Vector3d;

/**
 * The sphere unfolded into a square with up in its middle, as environment.glsl reads it. The outermost texels lie on
 * the very edge, where the square meets itself, so that filtering leaves no seam.
 */
final class Octahedron {
    private Octahedron() {}

    /** Writes the unit direction of a texel, and returns a number in proportion to its solid angle. */
    static double direction(int column, int row, int size, Vector3d dest) {
        double x = 2.0 * column / (size - 1) - 1;
        double z = 2.0 * row / (size - 1) - 1;
        double y = 1 - Math.abs(x) - Math.abs(z);
        if (y < 0) {
            dest.set(Math.copySign(1 - Math.abs(z), x), y, Math.copySign(1 - Math.abs(x), z));
        } else {
            dest.set(x, y, z);
        }
        double length = dest.length();
        dest.div(length);
        return inside(column, size) * inside(row, size) / (length * length * length);
    }

    private static double inside(int index, int size) {
        return index == 0 || index == size - 1 ? 0.5 : 1;
    }
}
