package dev.diorama.geometry.polygon;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * A k-d tree of some of a polygon's corners, which says whether any lies in a triangle. It is laid out in one array:
 * the middle of a range is the root of that range's subtree, and indexes its box and its count.
 */
final class CornerTree {
    private static final int ABSENT = -1;

    private final double[] x;
    private final double[] y;
    private final int[] corners;
    private final int[] slots;
    private final int[] remaining;
    /** Least x, least y, greatest x and greatest y of each subtree. */
    private final double[] boxes;

    private long steps;

    /** Takes {@code corners}, which are indices into the coordinates, over. */
    CornerTree(double[] x, double[] y, int[] corners) {
        this.x = x;
        this.y = y;
        this.corners = corners;
        this.slots = new int[x.length];
        this.remaining = new int[corners.length];
        this.boxes = new double[4 * corners.length];
        Arrays.fill(slots, ABSENT);
        split(0, corners.length, new int[corners.length]);
    }

    /** How many subtrees all searches so far have looked at. */
    long steps() {
        return steps;
    }

    void remove(int corner) {
        int slot = slots[corner];
        slots[corner] = ABSENT;
        int from = 0;
        int to = corners.length;
        while (slot >= from && slot < to) {
            int root = (from + to) >>> 1;
            remaining[root]--;
            if (slot < root) {
                to = root;
            } else {
                from = root + 1;
            }
        }
    }

    /** Whether a corner lies in or on a counter-clockwise triangle, other than at the triangle's own corners. */
    boolean anyWithin(int a, int b, int c) {
        return anyWithin(a, b, c, 0, corners.length);
    }

    private void split(int from, int to, int[] scratch) {
        if (from >= to) {
            return;
        }
        int root = (from + to) >>> 1;
        int at = 4 * root;
        boxes[at] = boxes[at + 1] = Double.POSITIVE_INFINITY;
        boxes[at + 2] = boxes[at + 3] = Double.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            boxes[at] = Math.min(boxes[at], x[corners[i]]);
            boxes[at + 1] = Math.min(boxes[at + 1], y[corners[i]]);
            boxes[at + 2] = Math.max(boxes[at + 2], x[corners[i]]);
            boxes[at + 3] = Math.max(boxes[at + 3], y[corners[i]]);
        }
        double[] longer = boxes[at + 2] - boxes[at] > boxes[at + 3] - boxes[at + 1] ? x : y;
        System.arraycopy(corners, from, scratch, from, to - from);
        IntArrays.mergeSort(corners, from, to, (p, q) -> Double.compare(longer[p], longer[q]), scratch);
        slots[corners[root]] = root;
        remaining[root] = to - from;
        split(from, root, scratch);
        split(root + 1, to, scratch);
    }

    private boolean anyWithin(int a, int b, int c, int from, int to) {
        int root = (from + to) >>> 1;
        if (from >= to || remaining[root] == 0) {
            return false;
        }
        steps++;
        if (!mayTouch(a, b, c, 4 * root)) {
            return false;
        }
        int corner = corners[root];
        return (slots[corner] != ABSENT && isWithin(a, b, c, corner))
                || anyWithin(a, b, c, from, root)
                || anyWithin(a, b, c, root + 1, to);
    }

    private boolean mayTouch(int a, int b, int c, int box) {
        return overlaps(x, a, b, c, box)
                && overlaps(y, a, b, c, box + 1)
                && reachesLeftOf(a, b, box)
                && reachesLeftOf(b, c, box)
                && reachesLeftOf(c, a, box);
    }

    private boolean overlaps(double[] axis, int a, int b, int c, int least) {
        return Math.max(axis[a], Math.max(axis[b], axis[c])) >= boxes[least]
                && Math.min(axis[a], Math.min(axis[b], axis[c])) <= boxes[least + 2];
    }

    private boolean reachesLeftOf(int from, int to, int box) {
        return isLeftOf(from, to, boxes[y[to] > y[from] ? box : box + 2], boxes[x[to] > x[from] ? box + 3 : box + 1]);
    }

    private boolean isWithin(int a, int b, int c, int corner) {
        return !coincide(corner, a)
                && !coincide(corner, b)
                && !coincide(corner, c)
                && isLeftOf(a, b, x[corner], y[corner])
                && isLeftOf(b, c, x[corner], y[corner])
                && isLeftOf(c, a, x[corner], y[corner]);
    }

    private boolean coincide(int p, int q) {
        return x[p] == x[q] && y[p] == y[q];
    }

    /** On the line counts too. */
    private boolean isLeftOf(int from, int to, double px, double py) {
        return (x[to] - x[from]) * (py - y[from]) >= (y[to] - y[from]) * (px - x[from]);
    }
}
