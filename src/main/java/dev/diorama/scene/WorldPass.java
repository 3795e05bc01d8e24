package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.LIVE;
import static dev.diorama.scene.NodeTable.MOVED;
import static dev.diorama.scene.NodeTable.NONE;
import static dev.diorama.scene.NodeTable.RESHAPED;
import static dev.diorama.scene.NodeTable.ROOT;

import dev.diorama.geometry.Boxes;

/**
 * Transforms down and bounds up, only where something changed. Each moved subtree is swept once from its topmost
 * dirty node, and the change of its box then climbs until an ancestor's box stays as it was.
 */
final class WorldPass {
    /** With more than one node in this many dirty, one sweep of everything is cheaper than a climb for each. */
    private static final int SWEEP_ALL_RATIO = 6;

    private final NodeTable nodes;
    private final WorldMatrices matrices;
    private final SubtreeBoxes boxes;
    private final DirtyNodes dirty = new DirtyNodes();
    private final double[] before = new double[Boxes.STRIDE];

    WorldPass(NodeTable nodes, WorldMatrices matrices, SubtreeBoxes boxes) {
        this.nodes = nodes;
        this.matrices = matrices;
        this.boxes = boxes;
    }

    boolean isPending() {
        return dirty.size() > 0;
    }

    void markMoved(int node) {
        mark(node, MOVED);
    }

    void markReshaped(int node) {
        mark(node, RESHAPED);
    }

    private void mark(int node, int flag) {
        if (!nodes.has(node, MOVED | RESHAPED)) {
            dirty.add(node);
        }
        nodes.set(node, flag);
    }

    void run(int nodeCount) {
        if (dirty.size() > nodeCount / SWEEP_ALL_RATIO || !updateOneByOne(nodeCount)) {
            sweep(ROOT);
        }
        dirty.clear();
    }

    /** Gives up once the climbs have cost what a sweep would, as they can under very deep chains. */
    private boolean updateOneByOne(int stepsAllowed) {
        dirty.sortByDepth(nodes);
        int steps = 0;
        for (int i = 0; i < dirty.size() && steps <= stepsAllowed; i++) {
            if (i % Prefetch.BATCH == 0) {
                boxes.prefetchClimbs(dirty.elements(), i, Math.min(i + Prefetch.BATCH, dirty.size()));
            }
            int node = dirty.get(i);
            if (nodes.has(node, LIVE) && nodes.has(node, MOVED | RESHAPED)) {
                Boxes.copy(nodes.boxes, node * Boxes.STRIDE, before, 0);
                if (nodes.has(node, MOVED)) {
                    sweep(node);
                } else {
                    nodes.clear(node, RESHAPED);
                    boxes.refit(node);
                }
                steps += boxes.climb(node, before);
            }
        }
        return steps <= stepsAllowed;
    }

    /** Recomputes the matrices of the moved nodes under {@code top} on the way down, and all boxes on the way up. */
    private void sweep(int top) {
        int node = top;
        while (true) {
            // A node keeps MOVED until its subtree is done, which is how its children learn of it.
            if (node != ROOT && ((nodes.flags(node) | nodes.flags(nodes.parent(node))) & MOVED) != 0) {
                nodes.set(node, MOVED);
                matrices.recompute(node);
            }
            boxes.start(node);
            int next = nodes.firstChild(node);
            while (next == NONE) {
                nodes.clear(node, MOVED | RESHAPED);
                boxes.finish(node);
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
}
