package dev.diorama.scene.kernel;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;

/**
 * Brings scattered rows of an array into the cache before they are worked on. Java has no prefetch instruction, but a
 * loop that does nothing except read lets the processor wait for a dozen rows at once, where one with work and
 * branches in it waits for each in turn.
 */
public final class Prefetch {
    /** Enough rows to overlap their waits, and few enough to stay in the nearest cache. */
    public static final int BATCH = 64;

    private static final int NUMBERS_PER_LINE = 8;
    private static final int ROWS_AROUND = 24;

    /** Written so that the compiler keeps the reads. Nothing reads it, so threads may race on it. */
    static double sink;

    private Prefetch() {}

    /** For rows of up to 16 numbers, whose indices are {@code rows[from]} up to {@code rows[to]}. */
    public static void rows(double[] array, int stride, int[] rows, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            int at = rows[i] * stride;
            sum += array[at] + array[at + stride / 2] + array[at + stride - 1];
        }
        keep(sum);
    }

    /** Only the first {@code width} numbers of each row. */
    public static void rows(int[] array, int stride, int width, int[] rows, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            int at = rows[i] * stride;
            sum += array[at] + array[at + width - 1];
        }
        keep(sum);
    }

    /** For a node with children: its subtree, which lies after it, and in a chain its ancestors, which lie before. */
    static void around(NodeTable nodes, int node) {
        if (nodes.firstChild(node) != node + 1) {
            return;
        }
        int from = node;
        while (from > Math.max(NodeTable.ROOT, node - ROWS_AROUND) && nodes.parent(from) == from - 1) {
            from--;
        }
        int to = node + 1;
        while (to < Math.min(nodes.slotLimit(), node + ROWS_AROUND) && nodes.depth(to) > nodes.depth(node)) {
            to++;
        }
        stretch(nodes.worlds, from * Matrices.STRIDE, to * Matrices.STRIDE);
        stretch(nodes.poses, node * NodeTable.POSE_STRIDE, to * NodeTable.POSE_STRIDE);
        stretch(nodes.boxes, from * Boxes.STRIDE, to * Boxes.STRIDE);
    }

    /** One number in each cache line from {@code from} up to {@code to}. */
    private static void stretch(double[] array, int from, int to) {
        long bits = 0;
        for (int at = from; at < to; at += NUMBERS_PER_LINE) {
            bits |= Double.doubleToRawLongBits(array[at]);
        }
        keep((double) bits);
    }

    /** Hardly ever writes, since threads would fight over the cache line. */
    private static void keep(double sum) {
        if (sum == Integer.MIN_VALUE) {
            sink = sum;
        }
    }

    /** Rows close together need no help: the processor sees them coming. */
    static boolean areScattered(int[] rows, int from, int to) {
        return from < to && Math.abs(rows[to - 1] - rows[from]) > 3 * (to - from);
    }
}
