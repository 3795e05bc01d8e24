package dev.diorama.scene;

import static dev.diorama.scene.kernel.NodeTable.NONE;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.NodeTable;
import org.jspecify.annotations.Nullable;

/** The BVHs over the children of wide parents, at rest or at one scene time. A group has an AABB around up to eight members. */
public final class BvhView {
    /** The most members of a group. */
    public static final int WIDTH = BvhGroups.WIDTH;

    private final SpatialIndex index;
    private final NodeTable nodes;
    private final BvhGroups groups;
    private final @Nullable AnimationOverlay overlay;

    BvhView(SpatialIndex index, NodeTable nodes, BvhGroups groups, @Nullable AnimationOverlay overlay) {
        this.index = index;
        this.nodes = nodes;
        this.groups = groups;
        this.overlay = overlay;
    }

    /** The top group over the node's children, or {@link SceneGraph#NONE} if it has few. */
    public int tree(int node) {
        return nodes.tree(node);
    }

    /** Whether the node's children are so many that its {@link #tree} leads through them sooner than their links. */
    public boolean isVast(int node) {
        return nodes.isVast(node);
    }

    /** Whether a group's members are nodes, and not groups. */
    public boolean holdsNodes(int group) {
        return groups.height(group) == 0;
    }

    public int memberCount(int group) {
        return groups.count(group);
    }

    public int member(int group, int memberIndex) {
        return groups.member(group, memberIndex);
    }

    /** Fills the start of {@code crossed} with what {@link Planes#classify} gives for each member. */
    public void classifyMembers(int group, Planes planes, int mask, int[] crossed) {
        boolean holdsNodes = holdsNodes(group);
        if ((overlay == null || overlay.groupBoxAt(group) < 0) && !(holdsNodes && nodes.defersLeaves())) {
            groups.classify(group, planes, mask, crossed);
            return;
        }
        for (int i = 0; i < memberCount(group); i++) {
            int member = member(group, i);
            crossed[i] = holdsNodes ? index.classifySubtree(member, planes, mask) : classifyGroup(member, planes, mask);
        }
    }

    private int classifyGroup(int group, Planes planes, int mask) {
        int moved = overlay == null ? NONE : overlay.groupBoxAt(group);
        return moved < 0
                ? planes.classify(groups.boxes, group * Boxes.STRIDE, mask)
                : planes.classify(requireNonNull(overlay).groupBoxes, moved, mask);
    }

    public void groupBox(int group, double[] dest, int at) {
        int moved = overlay == null ? NONE : overlay.groupBoxAt(group);
        Boxes.copy(
                moved < 0 ? groups.boxes : requireNonNull(overlay).groupBoxes,
                moved < 0 ? group * Boxes.STRIDE : moved,
                dest,
                at);
    }

    /** A hint that these groups' members are about to be tested. */
    public void prefetchMembers(int[] batch, int from, int to) {
        groups.prefetchMembers(batch, from, to);
    }

    /** The first of a group's nodes, if all are plain leaves with the handles from it on; else {@link SceneGraph#NONE}. */
    public int leafRunOfGroup(int group) {
        return groups.leafRun(group);
    }
}
