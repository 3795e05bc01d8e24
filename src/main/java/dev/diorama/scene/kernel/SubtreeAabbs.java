package dev.diorama.scene.kernel;

import static dev.diorama.geometry.math.Boxes.STRIDE;
import static dev.diorama.scene.kernel.NodeTable.BILLBOARD;
import static dev.diorama.scene.kernel.NodeTable.GEOMETRY;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ROOT;
import static dev.diorama.scene.kernel.NodeTable.SPHERE;
import static dev.diorama.scene.kernel.NodeTable.UNSORTED;
import static dev.diorama.scene.kernel.NodeTable.WIDE;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.scene.slot.Renumbering;
import org.joml.Matrix4d;

/**
 * Keeps each node's box the exact union of its own geometry's box and its children's. A parent with few children
 * looks at them directly; a wide one looks at the top of its child BVH.
 */
public final class SubtreeAabbs {
    // Two thresholds, so that a parent near one does not build and drop its tree in turns.
    private static final int BECOMES_WIDE_ABOVE = 16;
    private static final int BECOMES_NARROW_AT = 8;

    private static final int ROWS_AROUND = 24;

    private final NodeTable nodes;
    private final Appearances appearances;
    private final BvhGroups groups;
    private final ChildBvhs trees;
    private final double[] detached = new double[STRIDE];
    private final double[] memberBefore = new double[STRIDE];
    private final int[] parentBatch = new int[Prefetch.BATCH];
    private final int[] groupBatch = new int[Prefetch.BATCH];
    private long climbed;

    public SubtreeAabbs(NodeTable nodes, Appearances appearances, BvhGroups groups) {
        this.nodes = nodes;
        this.appearances = appearances;
        this.groups = groups;
        this.trees = new ChildBvhs(nodes, groups);
    }

    public long levelsClimbed() {
        return climbed;
    }

    /** Links a node that has no box yet. Its first update brings it into its ancestors' boxes. */
    void attach(int node, int parent, int before) {
        nodes.link(node, parent, before);
        if (!nodes.has(parent, WIDE) && nodes.childCount(parent) > BECOMES_WIDE_ABOVE) {
            nodes.set(parent, WIDE);
            trees.rebuild(parent);
        }
    }

    /** Takes a node out of its ancestors' boxes, and unlinks it. */
    void detach(int node) {
        int parent = nodes.parent(node);
        Boxes.copy(nodes.boxes, node * STRIDE, detached, 0);
        Boxes.clear(nodes.boxes, node * STRIDE);
        climb(node, detached);
        nodes.unlink(node);
        if (nodes.has(parent, WIDE) && nodes.childCount(parent) <= BECOMES_NARROW_AT) {
            dropTree(parent);
        }
    }

    /** Follows the node table's renumbering. */
    void renumber(Renumbering slots) {
        trees.renumber(slots);
        for (int node = ROOT; node < nodes.slotLimit(); node++) {
            LeafRuns.note(nodes, node);
        }
    }

    boolean isAnyTreeWorn() {
        return trees.isAnyWorn();
    }

    void freshenTree(int node) {
        trees.freshen(node);
    }

    void dropTree(int node) {
        if (nodes.has(node, WIDE)) {
            nodes.clear(node, WIDE);
            trees.drop(node);
        }
    }

    /** Sets the node's box to that of its own geometry. */
    void start(int node) {
        if ((nodes.flags(node) & (GEOMETRY | SPHERE)) == GEOMETRY) {
            Boxes.transform(
                    appearances.centeredBoxes,
                    nodes.appearance(node) * STRIDE,
                    nodes.worlds,
                    node * Matrices.STRIDE,
                    nodes.boxes,
                    node * STRIDE);
        } else if (nodes.has(node, GEOMETRY)) {
            startWithSpheres(node);
        } else {
            Boxes.clear(nodes.boxes, node * STRIDE);
        }
    }

    private void startWithSpheres(int node) {
        int appearance = nodes.appearance(node);
        AabbRules.aroundSpheres(
                appearances.get(appearance).parts(),
                appearances.partBoxes(appearance),
                Matrices.load(nodes.worlds, node * Matrices.STRIDE, new Matrix4d()),
                nodes.boxes,
                node * STRIDE);
    }

    /** In a sweep: gives a finished node's box to its parent, unless it gets there through the parent's tree. */
    void handUp(int node) {
        int parent = nodes.parent(node);
        if (!nodes.has(parent, WIDE) || noteIfMisfiled(node)) {
            Boxes.include(nodes.boxes, parent * STRIDE, nodes.boxes, node * STRIDE);
        }
    }

    /** As {@link #handUp}, for the children of a narrow parent in a row of slots. */
    void handUpRun(int from, int to, int parent) {
        Boxes.includeAll(nodes.boxes, parent * STRIDE, nodes.boxes, from * STRIDE, to - from);
    }

    /** Threads may race on the parent's flags, since all set the same one. */
    boolean noteIfMisfiled(int node) {
        int parent = nodes.parent(node);
        boolean misfiled = nodes.has(parent, WIDE) && trees.isMisfiled(node);
        if (misfiled && !nodes.has(parent, UNSORTED)) {
            nodes.set(parent, UNSORTED);
        }
        return misfiled;
    }

    /** In a sweep: completes the box of a node whose children are all finished. False if its tree needs mending. */
    boolean finish(int node) {
        boolean sound = true;
        if (nodes.has(node, WIDE)) {
            sound = trees.refitBoxes(nodes.tree(node)) && !nodes.has(node, UNSORTED);
            Boxes.include(nodes.boxes, node * STRIDE, groups.boxes, nodes.tree(node) * STRIDE);
        }
        widenIfBillboard(node);
        return sound;
    }

    /** Gives new places in a node's tree to the children that need one. */
    void mendTree(int node) {
        trees.refitAll(node, nodes.has(node, UNSORTED));
        nodes.clear(node, UNSORTED);
    }

    /** As {@link #refit}, after any number of the children's boxes have changed. */
    void refitWithTree(int node) {
        if (nodes.has(node, WIDE) && (nodes.has(node, UNSORTED) || !trees.refitBoxesTogether(node))) {
            mendTree(node);
        }
        refit(node);
    }

    /** For a child of a wide parent whose box has changed, before {@link #refitAboveChanged}. */
    void noteChanged(int child) {
        if (!noteIfMisfiled(child) && nodes.group(child) != NONE) {
            trees.markStale(nodes.group(child));
        }
    }

    /** As {@link #refitWithTree}, where only the boxes of the children that were noted have changed. */
    void refitAboveChanged(int parent) {
        if (!trees.refitStale(parent) || nodes.has(parent, UNSORTED)) {
            mendTree(parent);
        }
        refit(parent);
    }

    /** Recomputes one node's box from its geometry and its children's boxes as they are. */
    void refit(int node) {
        start(node);
        if (nodes.has(node, WIDE)) {
            Boxes.include(nodes.boxes, node * STRIDE, groups.boxes, nodes.tree(node) * STRIDE);
        } else if (LeafRuns.length(nodes.flags(node)) > 0) {
            handUpRun(node + 1, node + 1 + nodes.childCount(node), node);
        } else {
            for (int child = nodes.firstChild(node); child != NONE; child = nodes.nextSibling(child)) {
                Boxes.include(nodes.boxes, node * STRIDE, nodes.boxes, child * STRIDE);
            }
        }
        widenIfBillboard(node);
    }

    private void widenIfBillboard(int node) {
        if (nodes.has(node, BILLBOARD)) {
            AabbRules.widenForTurning(nodes.worlds, node * Matrices.STRIDE, nodes.boxes, node * STRIDE);
        }
    }

    /** Prefetches a batch of nodes, and the parents and groups that their climbs start with. */
    void prefetchClimbs(int[] handles, int from, int to) {
        nodes.prefetchPlacement(handles, from, to);
        int parentCount = 0;
        int groupCount = 0;
        for (int i = from; i < to; i++) {
            prefetchAround(handles[i]);
            if (nodes.group(handles[i]) != NONE) {
                groupBatch[groupCount++] = nodes.group(handles[i]);
            } else if (nodes.parent(handles[i]) != NONE) {
                parentBatch[parentCount++] = nodes.parent(handles[i]);
            }
        }
        nodes.prefetchPlacement(parentBatch, 0, parentCount);
        groups.prefetch(groupBatch, groupCount);
    }

    /** For a node with children: its subtree, which lies after it, and in a chain its ancestors, which lie before. */
    private void prefetchAround(int node) {
        if (nodes.firstChild(node) != node + 1) {
            return;
        }
        int from = node - Math.min(ROWS_AROUND, nodes.chained.runBefore(node));
        int to = node + 1;
        while (to < Math.min(nodes.slotLimit(), node + ROWS_AROUND) && nodes.depth(to) > nodes.depth(node)) {
            to++;
        }
        Prefetch.range(nodes.worlds, from * Matrices.STRIDE, to * Matrices.STRIDE);
        Prefetch.range(nodes.poses, node * NodeTable.POSE_STRIDE, to * NodeTable.POSE_STRIDE);
        Prefetch.range(nodes.boxes, from * STRIDE, to * STRIDE);
    }

    /**
     * Carries a change of one node's box up to the first ancestor whose box it leaves as it was.
     *
     * @param before the node's box before the change; it is overwritten
     * @return how many levels were climbed
     */
    int climb(int changed, double[] before) {
        int steps = 0;
        int node = changed;
        while (node != ROOT && !Boxes.same(before, 0, nodes.boxes, node * STRIDE)) {
            steps++;
            int parent = nodes.parent(node);
            double[] member = nodes.boxes;
            int memberAt = node * STRIDE;
            if (nodes.has(parent, WIDE)) {
                Boxes.copy(groups.boxes, nodes.tree(parent) * STRIDE, memberBefore, 0);
                if (!trees.update(parent, node, before)) {
                    break;
                }
                member = groups.boxes;
                memberAt = nodes.tree(parent) * STRIDE;
                Boxes.copy(memberBefore, 0, before, 0);
            }
            // Along a chain, to refit costs no more than to ask whether it is needed.
            boolean retreats = nodes.has(parent, BILLBOARD)
                    || nodes.childCount(parent) == 1
                    || Boxes.retreats(before, member, memberAt, nodes.boxes, parent * STRIDE);
            Boxes.copy(nodes.boxes, parent * STRIDE, before, 0);
            if (retreats) {
                refit(parent);
            } else {
                Boxes.include(nodes.boxes, parent * STRIDE, member, memberAt);
            }
            node = parent;
        }
        climbed += steps;
        return steps;
    }
}
