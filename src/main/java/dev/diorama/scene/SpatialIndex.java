package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.GEOMETRY;
import static dev.diorama.scene.NodeTable.HIDDEN;
import static dev.diorama.scene.NodeTable.MANY_PARTS;
import static dev.diorama.scene.NodeTable.NEVER_CULLED;

import dev.diorama.geometry.Boxes;
import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.MeshPose;
import dev.diorama.geometry.Planes;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import org.jspecify.annotations.Nullable;

/**
 * A read-only face of the graph's arrays, for walks that must be fast. It hands out numbers and copies, never an array.
 * The children of a wide parent are also held in a tree of groups, each with a box around up to eight members.
 */
public final class SpatialIndex {
    /** How many nodes are best prefetched at a time. */
    public static final int BATCH = Prefetch.BATCH;

    private final NodeTable nodes;
    private final Groups groups;
    private final Looks looks;
    private final IntSet lights;
    private final IntSet neverCulled;

    SpatialIndex(NodeTable nodes, Groups groups, Looks looks, ComponentIndex index) {
        this.nodes = nodes;
        this.groups = groups;
        this.looks = looks;
        this.lights = IntSets.unmodifiable(index.lights);
        this.neverCulled = IntSets.unmodifiable(index.neverCulled);
    }

    public int firstChild(int node) {
        return nodes.firstChild(node);
    }

    public int nextSibling(int node) {
        return nodes.nextSibling(node);
    }

    public int parent(int node) {
        return nodes.parent(node);
    }

    /** The node after this one's subtree in a walk under {@code top}, or {@link SceneGraph#NONE}. */
    public int nextOutside(int node, int top) {
        return nodes.nextOutside(node, top);
    }

    /** Whether the node or an ancestor is not visible. */
    public boolean isHidden(int node) {
        return nodes.has(node, HIDDEN);
    }

    /** Whether the node or an ancestor is exempt from culling. */
    public boolean isNeverCulled(int node) {
        return nodes.has(node, NEVER_CULLED);
    }

    /** Whether the node is visible, subject to culling, and draws exactly one part: the common case, in one test. */
    public boolean isPlainItem(int node) {
        return (nodes.flags(node) & (GEOMETRY | MANY_PARTS | HIDDEN | NEVER_CULLED)) == GEOMETRY;
    }

    /** Whether the subtree has no geometry. */
    public boolean isEmpty(int node) {
        return Boxes.isEmpty(nodes.boxes, node * Boxes.STRIDE);
    }

    public IntSet lights() {
        return lights;
    }

    /** The nodes that themselves ask not to be culled. */
    public IntSet neverCulled() {
        return neverCulled;
    }

    /** A number for what the node draws, shared by all nodes that look alike. */
    public int look(int node) {
        return nodes.look(node);
    }

    public int partCount(int node) {
        if (!nodes.has(node, MANY_PARTS)) {
            return nodes.has(node, GEOMETRY) ? 1 : 0;
        }
        return looks.get(nodes.look(node)).parts().size();
    }

    public Part part(int look, int partIndex) {
        return looks.get(look).parts().get(partIndex);
    }

    /** Copies a part's own box, as centre and half sizes. */
    public void copyPartBox(int look, int partIndex, double[] dest, int at) {
        Boxes.copy(looks.partBoxes(look), partIndex * Boxes.STRIDE, dest, at);
    }

    /** The top group over the node's children, or {@link SceneGraph#NONE} if it has few. */
    public int tree(int node) {
        return nodes.tree(node);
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

    /** {@link Planes#classify} for the box around a subtree that is not empty. */
    public int classifySubtree(int node, Planes planes, int mask) {
        return planes.classify(nodes.boxes, node * Boxes.STRIDE, mask);
    }

    public int classifyGroup(int group, Planes planes, int mask) {
        return planes.classify(groups.boxes, group * Boxes.STRIDE, mask);
    }

    /** A hint that the boxes of this group's members are about to be tested. */
    public void prefetchMemberBoxes(int group) {
        groups.prefetchMemberBoxes(group);
    }

    /** A hint that the first {@code count} handles are about to be listed. */
    public void prefetchLooks(int[] handles, int count) {
        nodes.prefetchLooks(handles, 0, count);
    }

    /** Writes the world box of one part of a node. */
    public void partBox(int node, int partIndex, double[] dest) {
        Boxes.transform(
                looks.partBoxes(nodes.look(node)),
                partIndex * Boxes.STRIDE,
                nodes.worlds,
                node * Matrices.STRIDE,
                dest,
                0);
    }

    /** Copies the box around a subtree, hidden nodes included. */
    public void subtreeBox(int node, double[] dest, int at) {
        Boxes.copy(nodes.boxes, node * Boxes.STRIDE, dest, at);
    }

    public void groupBox(int group, double[] dest, int at) {
        Boxes.copy(groups.boxes, group * Boxes.STRIDE, dest, at);
    }

    /** Copies a node's packed world matrix. */
    public void world(int node, double[] dest, int at) {
        Matrices.copy(nodes.worlds, node * Matrices.STRIDE, dest, at);
    }

    /** How a node's rigged meshes are deformed, or null if they are not. */
    public @Nullable MeshPose meshPose(int node) {
        return null;
    }

    /** Whether the node stands in for its first sibling at a distance, or lies below such a node. Queries skip it. */
    public boolean isCoarse(int node) {
        return false;
    }

    /** Copies the packed world matrices of the first {@code count} handles. */
    public void copyWorlds(int[] handles, int count, double[] dest) {
        double[] worlds = nodes.worlds;
        for (int from = 0; from < count; from += BATCH) {
            int to = Math.min(from + BATCH, count);
            if (Prefetch.areScattered(handles, from, to)) {
                Prefetch.rows(worlds, Matrices.STRIDE, handles, from, to);
            }
            for (int i = from; i < to; i++) {
                Matrices.copy(worlds, handles[i] * Matrices.STRIDE, dest, i * Matrices.STRIDE);
            }
        }
    }
}
