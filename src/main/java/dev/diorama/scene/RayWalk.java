package dev.diorama.scene;

import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ROOT;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.LeafRuns;
import dev.diorama.scene.kernel.NodeTable;
import java.util.Arrays;

/**
 * Goes down the scene's {@link Branches} along a ray, the nearest of each node's children first.
 * One walk serves one thread, and once warm allocates nothing.
 */
public final class RayWalk {
    private final SpatialIndex index;
    private final NodeTable nodes;
    private final BvhGroups groups;
    private final boolean atRest;
    private final Slabs slabs;
    private final double[] box = new double[Boxes.STRIDE];
    private int[] members = new int[LeafRuns.LONGEST];

    /** Branches still to open, with the distances at which the ray enters them. */
    private int[] waiting = new int[64];

    private double[] entries = new double[64];
    private int count;

    RayWalk(SpatialIndex index, NodeTable nodes, BvhGroups groups, boolean atRest, Slabs slabs) {
        this.index = index;
        this.nodes = nodes;
        this.groups = groups;
        this.atRest = atRest;
        this.slabs = slabs;
    }

    /** Starts again at the top, with the slabs as they are now aimed. */
    public void begin(double far) {
        count = 0;
        open(ROOT, far);
    }

    /** The next node whose subtree's box the ray enters by {@code far}, or {@link SceneGraph#NONE}. */
    public int next(double far) {
        while (count > 0) {
            int branch = waiting[--count];
            if (entries[count] <= far) {
                if (branch >= 0) {
                    return branch;
                }
                openGroup(~branch, far);
            }
        }
        return NONE;
    }

    /** Adds a node's children to the walk. */
    public void open(int node, double far) {
        int tree = nodes.tree(node);
        if (tree != NONE) {
            openGroup(tree, far);
            return;
        }
        int size = LeafRuns.length(nodes.flags(node));
        for (int i = 0; i < size; i++) {
            members[i] = node + 1 + i;
        }
        int child = size > 0 ? NONE : nodes.firstChild(node);
        while (child != NONE) {
            // Siblings mostly lie side by side. Counting on that lets the processor read ahead of the links.
            int next;
            do {
                if (size == members.length) {
                    members = Arrays.copyOf(members, 2 * size);
                }
                members[size++] = child;
                next = nodes.nextSibling(child++);
            } while (next == child);
            child = next;
        }
        if (size > 0) {
            offer(atRest ? slabs.sift(nodes.boxes, members, 0, size, members) : size, true, far);
        }
    }

    private void openGroup(int group, double far) {
        int size = atRest ? groups.sift(group, slabs, members) : groups.count(group);
        for (int i = 0; !atRest && i < size; i++) {
            members[i] = groups.member(group, i);
        }
        offer(size, groups.height(group) == 0, far);
    }

    /** Stacks those of the members that the ray meets, with the nearest on top. */
    private void offer(int size, boolean areNodes, double far) {
        if (count + size > waiting.length) {
            waiting = Arrays.copyOf(waiting, 2 * (count + size));
            entries = Arrays.copyOf(entries, waiting.length);
        }
        double[] boxes = areNodes ? nodes.boxes : groups.boxes;

        int first = count;
        for (int i = 0; i < size; i++) {
            int member = members[i];
            double entry =
                    atRest ? slabs.entry(boxes, member * Boxes.STRIDE, 0, far) : entryAsMoved(member, areNodes, far);
            if (entry < Double.POSITIVE_INFINITY) {
                int at = count++;
                for (; at > first && entries[at - 1] < entry; at--) {
                    waiting[at] = waiting[at - 1];
                    entries[at] = entries[at - 1];
                }
                waiting[at] = areNodes ? member : ~member;
                entries[at] = entry;
            }
        }
    }

    private double entryAsMoved(int member, boolean isNode, double far) {
        if (isNode) {
            index.subtreeBox(member, box, 0);
        } else {
            index.bvh().groupBox(member, box, 0);
        }
        return slabs.entry(box, 0, 0, far);
    }
}
