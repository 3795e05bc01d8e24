package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.LIVE;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ROOT;

import dev.diorama.guard.Memory;
import dev.diorama.scene.slot.Renumbering;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the nodes get new slots, and which. Each subtree then lies in one piece, and the children of a vast parent
 * lie in the order of its tree, so that what is close in space is close in memory however it was posted.
 */
public final class Defragmenter {
    /** It is time once one node in this many has been given a new place in the hierarchy or in a vast tree. */
    private static final int DISORDER_RATIO = 8;

    /** A scene that is shuffled with every commit gains nothing, and must not pay each time. */
    private static final int FEWEST_COMMITS_BETWEEN = 16;

    /** A scene that has grown by one node in this many is being loaded, and does not wait for those commits. */
    private static final int GROWTH_RATIO = 4;

    /** For building a tree, and for the new order. */
    private static final int BYTES_PER_SLOT = 40;

    private final NodeTable nodes;
    private final BvhGroups groups;
    private final SubtreeAabbs boxes;
    private int commitsSince;
    private int nodesThen;
    private int displacedBefore;

    public Defragmenter(NodeTable nodes, BvhGroups groups, SubtreeAabbs boxes) {
        this.boxes = boxes;
        this.nodes = nodes;
        this.groups = groups;
    }

    public boolean isLeftFragmented(int nodeCount) {
        return nodeCount > nodes.tuning.mostRenumberedInCommit()
                && (nodes.displaced.size() > nodeCount / DISORDER_RATIO || boxes.isAnyTreeWorn());
    }

    /** Call it once after a commit, with nothing stale. Null if the slots are to stay. */
    public @Nullable Renumbering plan(int nodeCount) {
        commitsSince = Math.min(commitsSince + 1, FEWEST_COMMITS_BETWEEN);
        int displacedNow = nodes.displaced.size() - displacedBefore;
        displacedBefore = nodes.displaced.size();
        // A commit that has placed so many nodes itself is not made much longer by it.
        if (nodeCount > nodes.tuning.mostRenumberedInCommit() && displacedNow < nodeCount / 2) {
            return null;
        }
        boolean hasGrown = nodeCount > nodesThen + nodesThen / GROWTH_RATIO;
        if (nodeCount < nodes.tuning.fewestForOrder()
                || nodes.displaced.size() <= nodeCount / DISORDER_RATIO
                || (commitsSince < FEWEST_COMMITS_BETWEEN && !hasGrown)) {
            return null;
        }
        commitsSince = 0;
        nodesThen = nodeCount;
        displacedBefore = 0;
        if (!Memory.tryReserve((long) nodes.slotLimit() * BYTES_PER_SLOT)) {
            return null;
        }
        IntArrayList order = new IntArrayList(nodes.slotLimit());
        addSubtree(ROOT, order);
        nodes.displaced.clear();
        for (int slot = 0; slot < nodes.slotLimit(); slot++) {
            if (!nodes.has(slot, LIVE)) {
                order.add(slot);
            }
        }
        Renumbering renumbering = new Renumbering(order.elements());
        return renumbering.movesAny() ? renumbering : null;
    }

    /** Recurses only at vast parents, which are few. */
    private void addSubtree(int top, IntArrayList order) {
        int node = top;
        while (node != NONE) {
            order.add(node);
            if (nodes.isVast(node)) {
                boxes.freshenTree(node);
                addMembers(nodes.tree(node), order);
                nodes.forEachChild(node, child -> {
                    if (nodes.group(child) == NONE) {
                        addSubtree(child, order);
                    }
                });
                node = nodes.nextOutside(node, top);
            } else {
                node = nodes.next(node, top);
            }
        }
    }

    private void addMembers(int group, IntArrayList order) {
        for (int i = 0; i < groups.count(group); i++) {
            int member = groups.member(group, i);
            if (groups.height(group) > 0) {
                addMembers(member, order);
            } else if (nodes.plainLeaves.has(member)) {
                order.add(member);
            } else {
                addSubtree(member, order);
            }
        }
    }
}
