package dev.diorama.geometry.bvh;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.guard.Memory;

/** An immutable binary tree of boxes over numbered items. A branch comes before its two children, which are neighbours. */
public final class Bvh {
    public static final int ROOT = 0;

    /** No path from the root is longer, so a walk may recurse. */
    public static final int DEEPEST = BvhBuilder.DEEPEST_CHOSEN_SPLIT + Integer.SIZE;

    static final int NOT_A_LEAF = -1;
    private static final int BYTES_PER_ITEM_WHILE_BUILT = 160;

    /** A tree without its boxes, which follow quickly from those of its items. Nobody may change the arrays. */
    @SuppressWarnings("ArrayRecordComponent") // Layouts are never compared.
    public record Layout(int[] links, int[] items) {
        public Bvh around(double[] itemBoxes) {
            return new Bvh(links, items, itemBoxes);
        }
    }

    public final double[] boxes;

    /** Two numbers a branch: where a leaf's items start and end, or else the first child and {@link #NOT_A_LEAF}. */
    private final int[] links;

    private final int[] items;

    Bvh(int[] links, int[] items, double[] itemBoxes) {
        this.links = links;
        this.items = items;
        this.boxes = new double[links.length / 2 * Boxes.STRIDE];
        for (int branch = links.length / 2 - 1; branch >= ROOT; branch--) {
            int at = branch * Boxes.STRIDE;
            if (isLeaf(branch)) {
                Boxes.clear(boxes, at);
                for (int i = first(branch); i < end(branch); i++) {
                    Boxes.include(boxes, at, itemBoxes, items[i] * Boxes.STRIDE);
                }
            } else {
                Boxes.copy(boxes, first(branch) * Boxes.STRIDE, boxes, at);
                Boxes.include(boxes, at, boxes, (first(branch) + 1) * Boxes.STRIDE);
            }
        }
    }

    /** Refuses if a tree over so many items, with their boxes, would not fit in memory. */
    public static void requireRoom(int count) {
        Memory.reserve((long) count * BYTES_PER_ITEM_WHILE_BUILT, "Indexing the geometry for a query");
    }

    /** A tree over the first {@code count} packed boxes, none of them empty. */
    public static Bvh over(double[] itemBoxes, int count, int leafSize) {
        return new BvhBuilder(itemBoxes, count, leafSize).build();
    }

    public Layout layout() {
        return new Layout(links, items);
    }

    public boolean isLeaf(int branch) {
        return links[2 * branch + 1] != NOT_A_LEAF;
    }

    /** The first of a branch's two children, or the position of a leaf's first item. */
    public int first(int branch) {
        return links[2 * branch];
    }

    /** The position after a leaf's last item. */
    public int end(int leaf) {
        return links[2 * leaf + 1];
    }

    public int item(int position) {
        return items[position];
    }

    public void box(int branch, double[] dest) {
        Boxes.copy(boxes, branch * Boxes.STRIDE, dest, 0);
    }

    /** {@link Slabs#entry} for a branch's box. */
    public double entry(int branch, Slabs slabs, double near, double far) {
        return slabs.entry(boxes, branch * Boxes.STRIDE, near, far);
    }
}
