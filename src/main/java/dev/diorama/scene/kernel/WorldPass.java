package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.LIVE;
import static dev.diorama.scene.kernel.NodeTable.MOVED;
import static dev.diorama.scene.kernel.NodeTable.RESHAPED;
import static dev.diorama.scene.kernel.NodeTable.ROOT;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Boxes;

/**
 * Transforms down and bounds up, only where something changed. Each moved subtree is swept once from its topmost
 * dirty node, and the change of its box then climbs until an ancestor's box stays as it was.
 */
public final class WorldPass {
    /** With more than one node in this many dirty, one sweep of everything is cheaper than a climb for each. */
    private static final int SWEEP_ALL_RATIO = 6;

    private static final int REFIT_TOGETHER_RATIO = 16;
    private static final int FEWEST_REFITTED_TOGETHER = 8;

    private final NodeTable nodes;
    private final SubtreeSweep sweep;
    private final ParallelSweep sharedSweep;
    private final SubtreeAabbs boxes;
    private final DirtyNodes dirty = new DirtyNodes();
    private final double[] before = new double[Boxes.STRIDE];

    private boolean sweepsAll;

    public WorldPass(NodeTable nodes, Appearances appearances, WorldMatrices matrices, SubtreeAabbs boxes) {
        this.nodes = nodes;
        this.sweep = new SubtreeSweep(nodes, appearances, boxes, matrices);
        this.sharedSweep = new ParallelSweep(nodes, boxes);
        this.boxes = boxes;
    }

    public boolean isPending() {
        return sweepsAll || dirty.size() > 0;
    }

    /** Whether so many are about to move that all are best recomputed. If so, they need no flags. */
    boolean takesAll(int movers) {
        if (movers > nodes.slotLimit() / 2) {
            nodes.set(ROOT, MOVED);
            sweepsAll = true;
        }
        return sweepsAll;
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

    public void run(int nodeCount) {
        if (sweepsAll || dirty.size() > nodeCount / SWEEP_ALL_RATIO || !updateOneByOne(nodeCount)) {
            sweepAll(nodeCount);
        }
        dirty.clear();
        sweepsAll = false;
    }

    /** Gives up once the climbs have cost what a sweep would, as they can under very deep chains. */
    private boolean updateOneByOne(int stepsAllowed) {
        dirty.sortByDepth(nodes);
        int steps = 0;
        for (int from = 0, to; from < dirty.size() && steps <= stepsAllowed; from = to) {
            int parent = nodes.parent(dirty.get(from));
            to = from + 1;
            while (to < dirty.size() && nodes.parent(dirty.get(to)) == parent) {
                to++;
            }
            if (to - from > FEWEST_REFITTED_TOGETHER
                    && parent != NodeTable.NONE
                    && nodes.has(parent, LIVE)
                    && nodes.has(parent, NodeTable.WIDE)
                    && to - from > nodes.childCount(parent) / REFIT_TOGETHER_RATIO) {
                steps += updateSiblings(parent, from, to);
                continue;
            }
            for (int i = from; i < to && steps <= stepsAllowed; i++) {
                if (i % Prefetch.BATCH == 0) {
                    boxes.prefetchClimbs(dirty.elements(), i, Math.min(i + Prefetch.BATCH, dirty.size()));
                }
                steps += update(dirty.get(i)) ? boxes.climb(dirty.get(i), before) : 0;
            }
        }
        return steps <= stepsAllowed;
    }

    /** For so many children of one parent that to refit their groups of its BVH costs less than a climb for each. */
    private int updateSiblings(int parent, int from, int to) {
        for (int i = from; i < to; i++) {
            if (i % Prefetch.BATCH == 0) {
                nodes.prefetchPlacement(dirty.elements(), i, Math.min(i + Prefetch.BATCH, to));
            }
            if (update(dirty.get(i))) {
                boxes.noteChanged(dirty.get(i));
            }
        }
        Boxes.copy(nodes.boxes, parent * Boxes.STRIDE, before, 0);
        boxes.refitAboveChanged(parent);
        return boxes.climb(parent, before);
    }

    /** Brings a node's subtree up to date, if it is still stale, and leaves its box as it was in {@link #before}. */
    private boolean update(int node) {
        if (!nodes.has(node, LIVE) || !nodes.has(node, MOVED | RESHAPED)) {
            return false;
        }
        Boxes.copy(nodes.boxes, node * Boxes.STRIDE, before, 0);
        if (nodes.has(node, MOVED)) {
            sweep.run(node);
            sweep.mendTrees();
        } else {
            nodes.clear(node, RESHAPED);
            boxes.refit(node);
        }
        nodes.changes.recorder.moved(nodes.refs.of(node), before, nodes.boxes, node * Boxes.STRIDE);
        return true;
    }

    private void sweepAll(int nodeCount) {
        nodes.changes.recorder.everything();
        if (nodes.tuning.isParallel(nodeCount)) {
            sharedSweep.run(sweep);
        } else {
            sweep.run(ROOT);
            sweep.mendTrees();
        }
    }
}
