package dev.diorama.scene.tiles;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import java.util.List;

/**
 * The tiles of a model, without their content. They are numbered in depth-first order, so those below a tile are the ones
 * after it and before its {@link #end}.
 */
public final class TileTree {
    public static final int ROOT = 0;

    /**
     * One tile.
     *
     * @param bounds around its content and all below it
     * @param error how far its content may be from the finest, in the model's units
     * @param isAdditive whether its children are drawn with it, and not in its place
     * @param pieces how many meshes its content has
     * @param bytes what its content takes in memory while it is drawn
     */
    public record Entry(Aabb bounds, double error, boolean isAdditive, int pieces, long points, long bytes) {}

    private final int[] ends;
    private final double[] centeredBoxes;
    private final double[] errors;
    private final boolean[] additive;
    private final int[] firstPieces;
    private final long[] points;
    private final long[] bytes;
    private final Aabb bounds;

    public TileTree(List<Entry> entries, int[] ends) {
        int count = entries.size();
        this.ends = ends;
        bounds = entries.get(ROOT).bounds();
        centeredBoxes = new double[count * Boxes.STRIDE];
        errors = new double[count];
        additive = new boolean[count];
        firstPieces = new int[count + 1];
        points = new long[count];
        bytes = new long[count];
        for (int tile = 0; tile < count; tile++) {
            Entry entry = entries.get(tile);
            Boxes.storeCentered(entry.bounds(), centeredBoxes, tile * Boxes.STRIDE);
            errors[tile] = entry.error();
            additive[tile] = entry.isAdditive();
            firstPieces[tile + 1] = firstPieces[tile] + entry.pieces();
            points[tile] = entry.points();
            bytes[tile] = entry.bytes();
        }
    }

    public int size() {
        return ends.length;
    }

    public Aabb bounds() {
        return bounds;
    }

    /** The number after the tile's last descendant, which is that of its next sibling if it has one. */
    public int end(int tile) {
        return ends[tile];
    }

    public boolean isLeaf(int tile) {
        return ends[tile] == tile + 1;
    }

    /** Writes a box around the tile and all below it under a packed matrix. Rounding leaves nothing outside. */
    public void box(int tile, double[] matrix, double[] dest) {
        int at = tile * Boxes.STRIDE;
        Boxes.transform(centeredBoxes, at, matrix, 0, dest, 0);
        double farthest = 0;
        for (int i = 0; i < Boxes.STRIDE; i++) {
            farthest = Math.max(farthest, Math.abs(centeredBoxes[at + i]));
        }
        double slack = Boxes.slack(dest) + 16 * Math.ulp(farthest) * Affine.largestStretch(matrix);
        for (int axis = 0; axis < 3; axis++) {
            dest[axis] -= slack;
            dest[axis + 3] += slack;
        }
    }

    public double error(int tile) {
        return errors[tile];
    }

    public boolean isAdditive(int tile) {
        return additive[tile];
    }

    public boolean hasContent(int tile) {
        return pieces(tile) > 0;
    }

    /** Whether the tile has content that nothing finer replaces. */
    public boolean isFinest(int tile) {
        return hasContent(tile) && (additive[tile] || isLeaf(tile));
    }

    /** The pieces of all tiles are numbered in a row. */
    public int firstPiece(int tile) {
        return firstPieces[tile];
    }

    public int pieces(int tile) {
        return firstPieces[tile + 1] - firstPieces[tile];
    }

    public long points(int tile) {
        return points[tile];
    }

    public long bytes(int tile) {
        return bytes[tile];
    }
}
