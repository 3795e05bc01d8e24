package dev.diorama.scene.kernel;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Nodes that wait for a pass. Sorted by depth, a pass meets the topmost dirty node of each subtree first. */
final class DirtyNodes {
    /** A bulk load must not leave arrays of its size behind. */
    private static final int MOST_KEPT = 1 << 16;

    private int[] list = new int[16];
    private int[] sorted = new int[16];
    private int[] starts = new int[16];
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return list[index];
    }

    /** The array behind the list, good until the next change. */
    int[] elements() {
        return list;
    }

    void add(int node) {
        if (size == list.length) {
            list = IntArrays.grow(list, size + 1);
        }
        list[size++] = node;
    }

    void clear() {
        size = 0;
        if (list.length > MOST_KEPT) {
            list = new int[16];
            sorted = new int[16];
        }
    }

    /** A counting sort, skipped in the usual case that the nodes came in order. */
    void sortByDepth(NodeTable nodes) {
        int deepest = 0;
        boolean inOrder = true;
        for (int i = 0; i < size; i++) {
            int depth = nodes.depth(list[i]);
            inOrder &= depth >= deepest;
            deepest = Math.max(deepest, depth);
        }
        if (inOrder) {
            return;
        }
        starts = IntArrays.grow(starts, deepest + 2, 0);
        sorted = IntArrays.grow(sorted, list.length, 0);
        Arrays.fill(starts, 0, deepest + 2, 0);
        for (int i = 0; i < size; i++) {
            starts[nodes.depth(list[i]) + 1]++;
        }
        for (int depth = 1; depth <= deepest; depth++) {
            starts[depth] += starts[depth - 1];
        }
        for (int i = 0; i < size; i++) {
            sorted[starts[nodes.depth(list[i])]++] = list[i];
        }
        int[] unsorted = list;
        list = sorted;
        sorted = unsorted;
    }
}
