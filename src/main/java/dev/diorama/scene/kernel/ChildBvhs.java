package dev.diorama.scene.kernel;

import static dev.diorama.geometry.math.Boxes.STRIDE;
import static dev.diorama.scene.kernel.NodeTable.NONE;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.slot.ParallelFor;
import dev.diorama.scene.slot.Renumbering;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The BVH under each wide parent, over those of its children that have a box. It is a balanced
 * 8-wide tree in the manner of an R-tree, so its height, and with it every recursion here, is logarithmic.
 *
 * <p>Refitting alone would let it decay as children move apart. So a child that stretches its group is reinserted, and
 * once a tree has seen as many insertions and removals as it was built with, it is built anew. One that is too large
 * for that to be done in a commit is left worn, until a copy of the scene takes its place.
 */
final class ChildBvhs {
    /** When more than one child in this many needs a new place, building anew is cheaper and gives a better tree. */
    private static final int REBUILD_RATIO = 32;

    private final NodeTable nodes;
    private final BvhGroups groups;
    private final ChildBvhInsertion insertion;
    private final Int2IntOpenHashMap changesUntilRebuild = new Int2IntOpenHashMap();
    private final IntOpenHashSet wornOwners = new IntOpenHashSet();
    private final IntArrayList strays = new IntArrayList();

    /** Groups of one tree that await {@link #refitStale}, lower ones first. */
    private final IntArrayList stale = new IntArrayList();

    private final BitSet isStale = new BitSet();

    ChildBvhs(NodeTable nodes, BvhGroups groups) {
        this.nodes = nodes;
        this.groups = groups;
        this.insertion = new ChildBvhInsertion(nodes, groups);
    }

    /** Whether a child of a wide parent is in the tree with no box, or has a box and is not in the tree. */
    boolean isMisfiled(int child) {
        return (nodes.group(child) == NONE) != Boxes.isEmpty(nodes.boxes, child * STRIDE);
    }

    void rebuild(int owner) {
        drop(owner);
        ChildBvhBuilder builder = new ChildBvhBuilder(nodes, groups, owner);
        nodes.setTree(owner, builder.build());
        if (nodes.isVast(owner)) {
            nodes.forEachChild(owner, nodes.displaced::add);
        }
        // A rebuild also passes over the children that have no box, and that cost must be spread too.
        changesUntilRebuild.put(owner, Math.max(builder.size(), BvhGroups.WIDTH + nodes.childCount(owner) / 8));
    }

    void drop(int owner) {
        if (nodes.tree(owner) != NONE) {
            groups.free(nodes.tree(owner));
            nodes.setTree(owner, NONE);
            changesUntilRebuild.remove(owner);
            wornOwners.remove(owner);
        }
    }

    /**
     * Follows a change of one child's box.
     *
     * @param before the child's box before the change; it is overwritten
     * @return false if the tree's top box is sure to be as it was
     */
    boolean update(int owner, int child, double[] before) {
        if (isMisfiled(child)) {
            refile(owner, child);
            return true;
        }
        double[] member = nodes.boxes;
        int memberAt = child * STRIDE;
        for (int group = nodes.group(child); group != NONE; group = groups.parent(group)) {
            int at = group * STRIDE;
            boolean retreats = Boxes.retreats(before, member, memberAt, groups.boxes, at);
            if (!retreats && Boxes.contains(groups.boxes, at, member, memberAt)) {
                return false;
            }
            Boxes.copy(groups.boxes, at, before, 0);
            if (retreats) {
                groups.refit(group);
            } else {
                Boxes.include(groups.boxes, at, member, memberAt);
            }
            if (groups.isStretched(group)) {
                refile(owner, child);
                return true;
            }
            member = groups.boxes;
            memberAt = at;
        }
        return true;
    }

    /** Refits a group and all below it, and moves no member. False if some should move. */
    boolean refitBoxes(int group) {
        boolean sound = true;
        if (groups.height(group) == 1) {
            for (int i = 0; i < groups.count(group); i++) {
                groups.prefetchMemberBoxes(groups.member(group, i));
            }
        }
        if (groups.height(group) > 0) {
            for (int i = 0; i < groups.count(group); i++) {
                sound &= refitBoxes(groups.member(group, i));
            }
        }
        return refitOne(group) && sound;
    }

    private boolean refitOne(int group) {
        groups.refit(group);
        return groups.count(group) < 2 || !groups.isStretched(group);
    }

    /** {@link #refitBoxes} for a whole tree, on several threads if it is large. */
    boolean refitBoxesTogether(int owner) {
        int top = nodes.tree(owner);
        if (!nodes.tuning.isParallel(nodes.childCount(owner)) || groups.height(top) < 2) {
            return refitBoxes(top);
        }
        AtomicBoolean sound = new AtomicBoolean(true);
        ParallelFor.share(groups.count(top) * BvhGroups.WIDTH, (worker, piece) -> {
            int member = groups.member(top, piece / BvhGroups.WIDTH);
            if (piece % BvhGroups.WIDTH < groups.count(member)
                    && !refitBoxes(groups.member(member, piece % BvhGroups.WIDTH))) {
                sound.set(false);
            }
        });
        for (int i = 0; i < groups.count(top); i++) {
            sound.set(refitOne(groups.member(top, i)) && sound.get());
        }
        return refitOne(top) && sound.get();
    }

    void markStale(int group) {
        if (!isStale.get(group)) {
            isStale.set(group);
            stale.add(group);
        }
    }

    /** Refits the marked groups of nodes and all above them, and moves no member. False if some should move. */
    boolean refitStale(int owner) {
        boolean sound = true;
        if (nodes.tuning.isParallel(stale.size())) {
            sound = refitBoxesTogether(owner);
        } else {
            for (int i = 0; i < stale.size(); i++) {
                int group = stale.getInt(i);
                sound &= refitOne(group);
                if (groups.parent(group) != NONE) {
                    markStale(groups.parent(group));
                }
            }
        }
        isStale.clear();
        stale.clear();
        return sound;
    }

    /** Follows a change of any number of children's boxes, and moves those that have strayed. */
    void refitAll(int owner, boolean anyMisfiled) {
        strays.clear();
        refitBelow(nodes.tree(owner));
        if (anyMisfiled) {
            nodes.forEachChild(owner, child -> {
                if (isMisfiled(child)) {
                    strays.add(child);
                }
            });
        }
        if (strays.size() > 1 + nodes.childCount(owner) / REBUILD_RATIO) {
            rebuild(owner);
            return;
        }
        // All leave before any comes back, so that no insertion is steered by a member that has no box.
        for (int i = 0; i < strays.size(); i++) {
            leave(owner, strays.getInt(i));
        }
        for (int i = 0; i < strays.size(); i++) {
            refile(owner, strays.getInt(i));
        }
    }

    private void refitBelow(int group) {
        int straysBefore = strays.size();
        if (groups.height(group) > 0) {
            for (int i = 0; i < groups.count(group); i++) {
                refitBelow(groups.member(group, i));
            }
        }
        groups.refit(group);
        // Strays further down explain a stretch. With none, a whole member has moved off in one piece.
        if (groups.isStretched(group) && groups.count(group) > 1 && strays.size() == straysBefore) {
            addStrays(outlier(group), groups.height(group));
        }
    }

    /** Adds the nodes that a member of a group of this height stands for. */
    private void addStrays(int member, int height) {
        if (height == 0) {
            strays.add(member);
            return;
        }
        for (int i = 0; i < groups.count(member); i++) {
            addStrays(groups.member(member, i), height - 1);
        }
    }

    /** The member whose centre lies farthest from all the others'. */
    private int outlier(int group) {
        int outlier = groups.member(group, 0);
        double[] boxes = groups.memberBoxes(group);
        double farthest = 0;
        for (int i = 0; i < groups.count(group); i++) {
            double distance = 0;
            for (int j = 0; j < groups.count(group); j++) {
                distance += centerDistance(boxes, groups.member(group, i) * STRIDE, groups.member(group, j) * STRIDE);
            }
            if (distance > farthest) {
                farthest = distance;
                outlier = groups.member(group, i);
            }
        }
        return outlier;
    }

    private static double centerDistance(double[] box, int a, int b) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            sum += Math.abs(box[a + axis] + box[a + axis + 3] - box[b + axis] - box[b + axis + 3]);
        }
        return sum;
    }

    /** Gives a child the place that suits its box now: none, if it has no box. */
    private void refile(int owner, int child) {
        if (changesUntilRebuild.addTo(owner, -1) <= 0) {
            if (nodes.childCount(owner) <= nodes.tuning.mostRenumberedInCommit()) {
                rebuild(owner);
                return;
            }
            wornOwners.add(owner);
        }
        leave(owner, child);
        if (!Boxes.isEmpty(nodes.boxes, child * STRIDE)) {
            insertion.insert(owner, child);
            if (nodes.isVast(owner)) {
                nodes.displaced.add(child);
            }
        }
    }

    boolean isAnyWorn() {
        return !wornOwners.isEmpty();
    }

    /** Builds a tree anew, unless it has seen few changes since it was built. */
    void freshen(int owner) {
        if (changesUntilRebuild.get(owner) < nodes.childCount(owner) - nodes.childCount(owner) / REBUILD_RATIO) {
            rebuild(owner);
        }
    }

    void renumber(Renumbering slots) {
        wornOwners.clear();
        Int2IntOpenHashMap before = changesUntilRebuild.clone();
        changesUntilRebuild.clear();
        before.int2IntEntrySet().fastForEach(entry -> {
            int owner = slots.of(entry.getIntKey());
            changesUntilRebuild.put(owner, entry.getIntValue());
            if (entry.getIntValue() < 0) {
                wornOwners.add(owner);
            }
            groups.renumber(nodes.tree(owner), slots);
        });
    }

    private void leave(int owner, int child) {
        int group = nodes.group(child);
        if (group == NONE) {
            return;
        }
        groups.remove(group, child);
        while (groups.count(group) == 0 && groups.parent(group) != NONE) {
            int parent = groups.parent(group);
            groups.remove(parent, group);
            groups.free(group);
            group = parent;
        }
        for (; group != NONE; group = groups.parent(group)) {
            groups.refit(group);
        }
        int top = nodes.tree(owner);
        while (groups.height(top) > 0 && groups.count(top) == 1) {
            int only = groups.member(top, 0);
            groups.remove(top, only);
            groups.free(top);
            top = only;
        }
        nodes.setTree(owner, top);
    }
}
