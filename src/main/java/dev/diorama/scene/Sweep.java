package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.BILLBOARD;
import static dev.diorama.scene.NodeTable.FIXED;
import static dev.diorama.scene.NodeTable.MATRIX;
import static dev.diorama.scene.NodeTable.MOVED;
import static dev.diorama.scene.NodeTable.NONE;
import static dev.diorama.scene.NodeTable.PINNED;
import static dev.diorama.scene.NodeTable.RESHAPED;
import static dev.diorama.scene.NodeTable.ROOT;
import static dev.diorama.scene.NodeTable.SPHERE;
import static dev.diorama.scene.NodeTable.WIDE;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * One thread's walk of whole subtrees: the moved nodes' matrices on the way down, and all boxes on the way up. It writes
 * nothing outside the subtree, so several can run at once; trees that need mending are only noted.
 */
final class Sweep {
    final WorldMatrices matrices;

    private final NodeTable nodes;
    private final Looks looks;
    private final SubtreeBoxes boxes;
    private final IntArrayList untidy = new IntArrayList();

    Sweep(NodeTable nodes, Looks looks, SubtreeBoxes boxes, WorldMatrices matrices) {
        this.nodes = nodes;
        this.looks = looks;
        this.boxes = boxes;
        this.matrices = matrices;
    }

    /** One for another thread. */
    Sweep another() {
        return new Sweep(nodes, looks, boxes, new WorldMatrices(nodes));
    }

    void run(int top) {
        int node = top;
        while (true) {
            enter(node);
            int next = nodes.firstChild(node);
            while (next == NONE) {
                nodes.clear(node, MOVED | RESHAPED);
                if (nodes.has(node, WIDE | FIXED | BILLBOARD) && !boxes.finish(node)) {
                    untidy.add(node);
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

    /** Brings the node's matrix up to date, and starts its box with its own geometry. */
    void enter(int node) {
        int flags = nodes.flags(node);
        int parent = nodes.parent(node);
        if (node != ROOT && ((flags | nodes.flags(parent)) & MOVED) != 0) {
            // A node keeps MOVED until its subtree is done, which is how its children learn of it.
            nodes.set(node, MOVED);
            if ((flags & (MATRIX | PINNED | SPHERE)) == 0
                    && matrices.recomputeWithBox(node, parent, looks.centeredBoxes)) {
                return;
            }
            matrices.recompute(node);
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
