package dev.diorama.navigation.tile;

import dev.diorama.guard.HeapSizes;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** Free cells of one tile, all linked to each other: a polygon of the navigation mesh. It does not change once its tile is made. */
public final class Rectangle {
    /** Takes a run of cells along a side, and the number of the rectangle that lies beyond them. */
    @FunctionalInterface
    public interface LinkVisitor {
        void visit(int from, int to, int neighbour);
    }

    static final int LINK_STRIDE = 4;

    /** Its first and last cells, within the tile. */
    public final int minX;

    public final int minZ;
    public final int maxX;
    public final int maxZ;

    private final double base;

    /** Over {@link #base}, row by row; null if it is flat. */
    private final int @Nullable [] levels;

    /** For each: the side, the run's two ends, and the neighbour. */
    int[] links = IntArrays.EMPTY_ARRAY;

    /** The same for all that are connected within the tile. */
    int region = -1;

    Rectangle(int minX, int minZ, int maxX, int maxZ, double base, int @Nullable [] levels) {
        this.minX = minX;
        this.minZ = minZ;
        this.maxX = maxX;
        this.maxZ = maxZ;
        this.base = base;
        this.levels = levels;
    }

    public boolean isFlat() {
        return levels == null;
    }

    public double level(int x, int z) {
        return levels == null ? base : base + levels[(z - minZ) * (maxX - minX + 1) + x - minX];
    }

    public int region() {
        return region;
    }

    /** Whether this side lies on the tile's own. */
    public boolean endsTile(int side) {
        return switch (side) {
            case Sides.PLUS_X -> maxX == Grid.TILE - 1;
            case Sides.PLUS_Z -> maxZ == Grid.TILE - 1;
            case Sides.MINUS_X -> minX == 0;
            default -> minZ == 0;
        };
    }

    /** Those within the tile. */
    public void forEachLink(int side, LinkVisitor visitor) {
        for (int at = 0; at < links.length; at += LINK_STRIDE) {
            if (links[at] == side) {
                visitor.visit(links[at + 1], links[at + 2], links[at + 3]);
            }
        }
    }

    long heapBytes() {
        return 56 + HeapSizes.of(levels) + HeapSizes.of(links);
    }
}
