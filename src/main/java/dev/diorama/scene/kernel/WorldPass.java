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

    /** Leaves are deferred from the second of two moves of most nodes, and until this many passes have had none. */
    private static final int PASSES_DEFERRED = 16;

    /** With an item listed for every so many nodes between two such moves, deferring costs the views what it saves. */
    private static final int LISTED_RATIO = 3;

    private static final int REFIT_TOGETHER_RATIO = 16;
    private static final int FEWEST_REFITTED_TOGETHER = 8;

    private final NodeTable nodes;
    private final SubtreeSweep sweep;
    private final ParallelSweep sharedSweep;
    private final SubtreeAabbs boxes;
    private final DirtyNodes dirty = new DirtyNodes();
    private final double[] before = new double[Boxes.STRIDE];

    private boolean sweepsAll;
    private int passesSinceMostMoved = PASSES_DEFERRED;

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
        if (isMost(movers)) {
            markAllMoved();
        }
        return sweepsAll;
    }

    boolean isMost(int movers) {
        return movers > nodes.slotLimit() / 2;
    }

    void markAllMoved() {
        nodes.set(ROOT, MOVED);
        sweepsAll = true;
    }

    void markMoved(int node) {
        mark(node, MOVED);
    }

    /** For a node that may stop being a plain leaf, and then needs the matrix that it may lack. */
    void markIfDeferred(int node) {
        if (nodes.isDeferred(node)) {
            // Its box may be refitted before the pass, and then no longer says where it was.
            Boxes.copy(nodes.boxes, node * Boxes.STRIDE, before, 0);
            recordMove(node, before);
            markMoved(node);
        }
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
        decideOnDeferring();
        if (sweepsAll || dirty.size() > nodeCount / SWEEP_ALL_RATIO || !updateOneByOne(nodeCount)) {
            sweepAll(nodeCount);
        }
        dirty.clear();
        sweepsAll = false;
    }

    private void decideOnDeferring() {
        if (sweepsAll) {
            nodes.defersLeaves =
                    passesSinceMostMoved < PASSES_DEFERRED && nodes.listed < nodes.slotLimit() / LISTED_RATIO;
            nodes.listed = 0;
            passesSinceMostMoved = 0;
        } else if (passesSinceMostMoved < PASSES_DEFERRED
                && ++passesSinceMostMoved == PASSES_DEFERRED
                && nodes.defersLeaves) {
            nodes.defersLeaves = false;
            markAllMoved();
        }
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
                    int end = Math.min(i + Prefetch.BATCH, dirty.size());
                    boxes.prefetchClimbs(dirty.elements(), i, end);
                    prefetchRecords(i, end);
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
                int end = Math.min(i + Prefetch.BATCH, to);
                nodes.prefetchPlacement(dirty.elements(), i, end);
                prefetchRecords(i, end);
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
        recordMove(node, before);
        return true;
    }

    private void recordMove(int node, double[] left) {
        if (nodes.changes.recorder.hasRoom()) {
            nodes.changes.recorder.moved(nodes.refs.of(node), left, nodes.boxes, node * Boxes.STRIDE);
        }
    }

    private void prefetchRecords(int from, int to) {
        if (nodes.changes.recorder.hasRoom()) {
            nodes.refs.prefetch(dirty.elements(), from, to);
        }
    }

    private void sweepAll(int nodeCount) {
        nodes.changes.recorder.everything();
        if (nodes.defersLeaves) {
            // A leaf that has not moved would get its box from a matrix that it lacks.
            nodes.set(ROOT, MOVED);
        }
        if (nodes.tuning.isParallel(nodeCount)) {
            sharedSweep.run(sweep);
        } else {
            sweep.run(ROOT);
            sweep.mendTrees();
        }
    }
}
