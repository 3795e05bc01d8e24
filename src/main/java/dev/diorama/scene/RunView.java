package dev.diorama.scene;

import static dev.diorama.scene.kernel.NodeTable.GEOMETRY;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.scene.kernel.LeafRuns;
import dev.diorama.scene.kernel.NodeTable;
import org.jspecify.annotations.Nullable;

/** The culler's short cuts for plain items that lie in consecutive slots, at rest or at one scene time. */
public final class RunView {
    /** How many nodes are best prefetched at a time. */
    public static final int BATCH = Prefetch.BATCH;

    private final SpatialIndex index;
    private final NodeTable nodes;
    private final @Nullable AnimationOverlay overlay;

    RunView(SpatialIndex index, NodeTable nodes, @Nullable AnimationOverlay overlay) {
        this.index = index;
        this.nodes = nodes;
        this.overlay = overlay;
    }

    /** Whether the node is visible, subject to culling, and is one part in its own box: the common case, in one test. */
    public boolean isPlainItem(int node) {
        return (nodes.flags(node) & NodeTable.NOT_PLAIN) == GEOMETRY;
    }

    /** How many children the node has, if all are plain items with no children, and have the handles after its own; else 0. */
    public int leafRun(int node) {
        return LeafRuns.length(nodes.flags(node));
    }

    /** Whether the node is a plain item with no children. */
    public boolean isPlainLeaf(int node) {
        return nodes.plainLeaves.has(node);
    }

    /** {@link Planes#sift} for a {@link #leafRun}. */
    public int siftLeaves(int first, int count, Planes planes, int mask) {
        if (overlay == null || overlay.animated.hasNone(first, count)) {
            return planes.sift(nodes.boxes, first * Boxes.STRIDE, count, mask);
        }
        if (overlay.animated.hasAll(first, count)) {
            return planes.sift(overlay.boxes, overlay.animated.rowOf(first) * Boxes.STRIDE, count, mask);
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            kept |= index.classifySubtree(first + i, planes, mask) == Planes.OUTSIDE ? 0 : 1 << i;
        }
        return kept;
    }

    /** Copies the appearances of {@code count} handles in a row. */
    public void copyAppearances(int first, int count, int[] dest, int at) {
        System.arraycopy(nodes.appearances, first, dest, at, count);
    }

    /** Copies the packed world matrices of {@code count} handles in a row. */
    public void copyWorlds(int first, int count, double[] dest, int at) {
        if (overlay == null || (count < Long.SIZE && overlay.animated.hasNone(first, count))) {
            System.arraycopy(nodes.worlds, first * Matrices.STRIDE, dest, at, count * Matrices.STRIDE);
            return;
        }
        if (count < Long.SIZE && overlay.animated.hasAll(first, count)) {
            System.arraycopy(
                    overlay.worlds, overlay.animated.rowOf(first) * Matrices.STRIDE, dest, at, count * Matrices.STRIDE);
            return;
        }
        for (int i = 0; i < count; i++) {
            index.world(first + i, dest, at + i * Matrices.STRIDE);
        }
    }

    /** A hint that the first {@code count} handles are about to be listed. */
    public void prefetchItems(int[] handles, int count) {
        nodes.prefetchLinks(handles, 0, count);
        Prefetch.rows(nodes.worlds, Matrices.STRIDE, handles, 0, count);
    }
}
