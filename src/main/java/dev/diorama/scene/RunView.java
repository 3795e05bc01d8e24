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

    /** How many nodes from this one on are plain items whose only child has the next handle; 64 at most. */
    public int chainLength(int node) {
        return nodes.chained.runFrom(node);
    }

    /** Whether the node is a plain item with no children. */
    public boolean isPlainLeaf(int node) {
        return nodes.plainLeaves.has(node);
    }

    /** {@link Planes#sift} for a {@link #leafRun}. */
    public int siftLeaves(int first, int count, Planes planes, int mask) {
        if (overlay == null || overlay.animated.hasNone(first, count)) {
            int kept = planes.sift(nodes.boxes, first * Boxes.STRIDE, count, mask);
            return nodes.defersLeaves() ? siftEach(first, kept, planes, mask) : kept;
        }
        if (overlay.animated.hasAll(first, count)) {
            return planes.sift(overlay.boxes, overlay.animated.rowOf(first) * Boxes.STRIDE, count, mask);
        }
        return siftEach(first, (1 << count) - 1, planes, mask);
    }

    private int siftEach(int first, int candidates, Planes planes, int mask) {
        int kept = candidates;
        for (int left = candidates; left != 0; left &= left - 1) {
            if (index.classifySubtree(first + Integer.numberOfTrailingZeros(left), planes, mask) == Planes.OUTSIDE) {
                kept ^= Integer.lowestOneBit(left);
            }
        }
        return kept;
    }

    /** Copies the packed world matrices of {@code count} handles in a row. */
    public void copyWorlds(int first, int count, double[] dest, int at) {
        if (!nodes.defersLeaves() && (overlay == null || overlay.animated.hasNone(first, count))) {
            System.arraycopy(nodes.worlds, first * Matrices.STRIDE, dest, at, count * Matrices.STRIDE);
            return;
        }
        if (overlay != null && overlay.animated.hasAll(first, count)) {
            System.arraycopy(
                    overlay.worlds, overlay.animated.rowOf(first) * Matrices.STRIDE, dest, at, count * Matrices.STRIDE);
            return;
        }
        for (int i = 0; i < count; i++) {
            index.world(first + i, dest, at + i * Matrices.STRIDE);
        }
    }

    /** Tells the graph how many items a cull has listed, by which it decides whether to defer leaves. */
    public void noteListed(int items) {
        nodes.listed += items;
    }

    /** A hint that the matrices of {@code count} handles in a row are about to be copied. */
    public void prefetchWorlds(int first, int count) {
        if (nodes.defersLeaves()) {
            nodes.prefetchPoses(first, Math.min(count, BATCH));
        }
    }

    /** A hint that these nodes' links are about to be read. */
    public void prefetchLinks(int[] handles, int from, int to) {
        nodes.prefetchLinks(handles, from, to);
    }

    /** A hint that these nodes' children are about to be tested. */
    public void prefetchChildren(int[] handles, int from, int to) {
        nodes.prefetchLinks(handles, from, to);
        for (int i = from; i < to; i++) {
            int first = handles[i] + 1;
            Prefetch.range(nodes.boxes, first * Boxes.STRIDE, (first + leafRun(handles[i])) * Boxes.STRIDE);
            prefetchWorlds(first, leafRun(handles[i]));
        }
    }

    /** A hint that the first {@code count} handles are about to be listed. */
    public void prefetchItems(int[] handles, int count) {
        nodes.prefetchLinks(handles, 0, count);
        Prefetch.rows(nodes.appearances, 1, 1, handles, 0, count);
        Prefetch.rows(nodes.worlds, Matrices.STRIDE, handles, 0, count);
    }
}
