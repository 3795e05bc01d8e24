package dev.diorama.material.environment;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * An environment as a quadtree over its {@link Octahedron}, for blurring it. A cell that is small beside its distance
 * from a lobe counts as one point, which lies at the centre of its light. So the blur has no noise, however small and
 * bright a sun is, and takes some hundred cells a texel.
 */
final class LightTree {
    // Each cell has its light in three channels, the direction of that light, its area, and the direction of that.
    private static final int LIGHT = 0;
    private static final int LIGHT_CENTER = 3;
    private static final int AREA = 6;
    private static final int AREA_CENTER = 7;
    private static final int STRIDE = 10;

    /** A cell is split while its side is more than about half of its distance from the lobe, or of the lobe's width. */
    private static final double FINENESS = 48;

    /** The level of 4 × 4 cells: coarser ones have no telling direction. */
    private static final int COARSEST = 2;

    /** Level n has 2ⁿ cells a side. */
    private final double[][] levels;

    private final double[] sums = new double[4];

    /** Takes three numbers for each texel of a square whose side is a power of two. */
    LightTree(float[] texels, int size) {
        levels = new double[Integer.numberOfTrailingZeros(size) + 1][];
        double[] leaves = new double[size * size * STRIDE];
        Vector3d direction = new Vector3d();
        for (int texel = 0; texel < size * size; texel++) {
            double area = Octahedron.direction(texel % size, texel / size, size, direction);
            // Never quite black, so that the light has a centre.
            double light = area * (1e-9 + texels[3 * texel] + texels[3 * texel + 1] + texels[3 * texel + 2]);
            leaves[texel * STRIDE + AREA] = area;
            for (int k = 0; k < 3; k++) {
                leaves[texel * STRIDE + LIGHT + k] = area * texels[3 * texel + k];
                leaves[texel * STRIDE + LIGHT_CENTER + k] = light * direction.get(k);
                leaves[texel * STRIDE + AREA_CENTER + k] = area * direction.get(k);
            }
        }
        levels[levels.length - 1] = leaves;
        for (int level = levels.length - 1; level > COARSEST; level--) {
            levels[level - 1] = merged(levels[level], 1 << level);
        }
        for (int level = COARSEST; level < levels.length; level++) {
            for (int at = 0; at < levels[level].length; at += STRIDE) {
                normalize(levels[level], at + LIGHT_CENTER);
                normalize(levels[level], at + AREA_CENTER);
            }
        }
    }

    private static double[] merged(double[] cells, int size) {
        double[] parents = new double[cells.length / 4];
        for (int cell = 0; cell < size * size; cell++) {
            int parent = cell / size / 2 * (size / 2) + cell % size / 2;
            for (int k = 0; k < STRIDE; k++) {
                parents[parent * STRIDE + k] += cells[cell * STRIDE + k];
            }
        }
        return parents;
    }

    private static void normalize(double[] cells, int at) {
        double length =
                Math.sqrt(cells[at] * cells[at] + cells[at + 1] * cells[at + 1] + cells[at + 2] * cells[at + 2]);
        for (int k = 0; k < 3; k++) {
            cells[at + k] /= length;
        }
    }

    /** What a GGX surface mirrors of the environment when it is seen along its normal. */
    void blur(Vector3dc normal, double roughness, Vector3d dest) {
        Arrays.fill(sums, 0);
        int side = 1 << COARSEST;
        for (int cell = 0; cell < side * side; cell++) {
            gather(COARSEST, cell % side, cell / side, normal, roughness * roughness * roughness * roughness);
        }
        dest.set(sums[0], sums[1], sums[2]).div(sums[3]);
    }

    private void gather(int level, int column, int row, Vector3dc normal, double alpha2) {
        double[] cells = levels[level];
        int at = ((row << level) + column) * STRIDE;
        double cosine = dot(cells, at + AREA_CENTER, normal);
        double squaredReach = 2 - 2 * cosine + Math.min(2 * alpha2, 0.5);
        if (level < levels.length - 1 && squaredReach * (1 << (2 * level)) < FINENESS) {
            for (int child = 0; child < 4; child++) {
                gather(level + 1, 2 * column + child % 2, 2 * row + child / 2, normal, alpha2);
            }
            return;
        }
        double weight = lobe(dot(cells, at + LIGHT_CENTER, normal), alpha2);
        for (int k = 0; k < 3; k++) {
            sums[k] += weight * cells[at + LIGHT + k];
        }
        sums[3] += lobe(cosine, alpha2) * cells[at + AREA];
    }

    /** In proportion to the GGX distribution at the halfway vector, times the cosine. */
    private static double lobe(double cosine, double alpha2) {
        double spread = 1 + (alpha2 - 1) * (1 + cosine) / 2;
        return cosine <= 0 ? 0 : cosine / (spread * spread);
    }

    private static double dot(double[] cells, int at, Vector3dc vector) {
        return cells[at] * vector.x() + cells[at + 1] * vector.y() + cells[at + 2] * vector.z();
    }
}
