package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.BILLBOARD;
import static dev.diorama.scene.kernel.NodeTable.GEOMETRY;
import static dev.diorama.scene.kernel.NodeTable.LIVE;
import static dev.diorama.scene.kernel.NodeTable.MATRIX;
import static dev.diorama.scene.kernel.NodeTable.MOVED;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.PINNED;
import static dev.diorama.scene.kernel.NodeTable.RESHAPED;
import static dev.diorama.scene.kernel.NodeTable.ROOT;
import static dev.diorama.scene.kernel.NodeTable.SPHERE;
import static dev.diorama.scene.kernel.NodeTable.WIDE;

import dev.diorama.geometry.math.Boxes;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * One thread's walk of whole subtrees: the moved nodes' matrices on the way down, and all boxes on the way up. It writes
 * nothing outside the subtree, so several can run at once; trees that need mending are only noted.
 */
final class SubtreeSweep {
    /** What keeps a node from {@link WorldMatrices#recomputeWithBoxes}. */
    private static final int UNUSUAL = MATRIX | PINNED | SPHERE | NodeTable.JOINTED;

    /** Short enough for the links to be still in the cache when the run is worked on. */
    private static final int LONGEST_RUN = 32;

    final WorldMatrices matrices;

    private final NodeTable nodes;
    private final Appearances appearances;
    private final SubtreeAabbs boxes;
    private final IntArrayList untidy = new IntArrayList();

    SubtreeSweep(NodeTable nodes, Appearances appearances, SubtreeAabbs boxes, WorldMatrices matrices) {
        this.nodes = nodes;
        this.appearances = appearances;
        this.boxes = boxes;
        this.matrices = matrices;
    }

    /** One for another thread. */
    SubtreeSweep another() {
        return new SubtreeSweep(nodes, appearances, boxes, new WorldMatrices(nodes));
    }

    void run(int top) {
        int node = top;
        while (true) {
            node = enterChain(node);
            int next = nodes.firstChild(node);
            if (nodes.isVast(node)) {
                runAmongSlots(0, nodes.slotLimit(), nodes.depth(node) + 1, node);
                next = NONE;
            } else if (placeLeafRun(node)) {
                next = NONE;
            }
            while ((next = pastLeaves(next, node)) == NONE) {
                nodes.clear(node, MOVED | RESHAPED);
                if (nodes.has(node, WIDE | BILLBOARD) && !boxes.finish(node)) {
                    untidy.add(node);
                }
                if (node != top && nodes.chained.has(node - 1)) {
                    node = handUpChain(node, top);
                    continue;
                }
                if (node == top) {
                    return;
                }
                boxes.handUp(node);
                next = nodes.nextSibling(node);
                node = nodes.parent(node);
            }
            node = next;
        }
    }

    /**
     * Sweeps the subtrees whose tops lie in these slots at this depth.
     *
     * @param onlyUnder the one wide parent whose children are wanted; with {@link NodeTable#NONE}, no parent's box is touched
     */
    void runAmongSlots(int from, int to, int depth, int onlyUnder) {
        int node = from;
        while (node < to) {
            int parent = nodes.parent(node);
            if (nodes.depth(node) != depth || !nodes.has(node, LIVE) || (onlyUnder != NONE && parent != onlyUnder)) {
                node++;
                continue;
            }
            int end = node;
            while (end < Math.min(to, node + LONGEST_RUN) && nodes.parent(end) == parent && joinsRun(end, parent)) {
                end++;
            }
            if (end > node) {
                placeLeaves(node, end, parent);
                node = end;
                continue;
            }
            run(node);
            if (onlyUnder == NONE) {
                boxes.noteIfMisfiled(node++);
            } else {
                boxes.handUp(node++);
            }
        }
    }

    /** Enters a node, and with it the links of a moved chain that starts there. Returns the last that it has entered. */
    private int enterChain(int first) {
        int end = first + nodes.chained.runFrom(first);
        if (end - first > 1
                && ((nodes.flags(first) | nodes.flags(nodes.parent(first))) & MOVED) != 0
                && !nodes.anyHas(first, end, UNUSUAL)
                && matrices.recomputeWithBoxes(first, end, nodes.parent(first), true, appearances.centeredBoxes)) {
            nodes.set(end - 1, MOVED);
            return end - 1;
        }
        enter(first);
        return first;
    }

    /** Gives a finished node's box to the chain above it, as far as {@code top}. Returns the topmost link, which is yet to finish. */
    private int handUpChain(int node, int top) {
        int start = node - nodes.chained.runBefore(node);
        int first = top > start && top < node ? top : start;
        Boxes.includeFollowing(nodes.boxes, first * Boxes.STRIDE, node * Boxes.STRIDE);
        nodes.clearAll(first + 1, node, MOVED | RESHAPED);
        return first;
    }

    /** Finishes all of a moved parent's children, if they are a {@linkplain LeafRuns run} of usual leaves. */
    private boolean placeLeafRun(int parent) {
        int end = parent + 1 + LeafRuns.length(nodes.flags(parent));
        if (end == parent + 1
                || (nodes.flags(parent) & (MOVED | WIDE)) != MOVED
                || nodes.anyHas(parent + 1, end, UNUSUAL)) {
            return false;
        }
        placeLeaves(parent + 1, end, parent);
        boxes.handUpRun(parent + 1, end, parent);
        return true;
    }

    /** Finishes the usual leaves among a parent's children from {@code first} on; returns the first other child. */
    private int pastLeaves(int first, int parent) {
        int next = first;
        while (next != NONE && joinsRun(next, parent)) {
            int from = next;
            int to = from;
            do {
                next = nodes.nextSibling(to++);
            } while (next == to && to - from < LONGEST_RUN && joinsRun(next, parent));
            placeLeaves(from, to, parent);
            if (!nodes.has(parent, WIDE)) {
                boxes.handUpRun(from, to, parent);
            }
        }
        return next;
    }

    /** Whether a child is a leaf that has moved, and needs only a matrix and a box. */
    private boolean joinsRun(int node, int parent) {
        int flags = nodes.flags(node) | (nodes.flags(parent) & MOVED);
        return nodes.firstChild(node) == NONE
                && (flags & (UNUSUAL | BILLBOARD | LIVE | GEOMETRY | MOVED)) == (LIVE | GEOMETRY | MOVED)
                && (nodes.group(node) != NONE || !nodes.has(parent, WIDE));
    }

    private void placeLeaves(int from, int to, int parent) {
        int shared = nodes.clearAll(from, to, MOVED | RESHAPED);
        boolean defers = nodes.defersLeaves && (shared & NodeTable.COMPACT) != 0;
        boolean placed = defers
                ? DeferredLeaves.boundRun(nodes, from, to, parent, appearances.radii)
                : matrices.recomputeWithBoxes(from, to, parent, false, appearances.centeredBoxes);
        for (int leaf = from; !placed && leaf < to; leaf++) {
            matrices.recompute(leaf);
            boxes.start(leaf);
        }
    }

    /** Brings the node's matrix up to date, and starts its box with its own geometry. */
    void enter(int node) {
        int flags = nodes.flags(node);
        int parent = nodes.parent(node);
        if (node != ROOT && ((flags | nodes.flags(parent)) & MOVED) != 0) {
            // A node keeps MOVED until its subtree is done, which is how its children learn of it.
            nodes.set(node, MOVED);
            if ((flags & UNUSUAL) != 0
                    || !matrices.recomputeWithBoxes(node, node + 1, parent, false, appearances.centeredBoxes)) {
                matrices.recompute(node);
            } else if ((flags & GEOMETRY) != 0) {
                return;
            }
        }
        boxes.start(node);
    }

    /** Must follow the walks, on one thread. It changes no node's box. */
    void mendTrees() {
        while (!untidy.isEmpty()) {
            boxes.mendTree(untidy.popInt());
        }
    }
}
