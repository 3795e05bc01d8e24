package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.POSE_STRIDE;
import static dev.diorama.scene.kernel.NodeTable.SCALE_STRIDE;

import dev.diorama.guard.HeapSizes;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;

/**
 * How to undo each change since the last commit, in order. Poses, which change by the thousand many times a second, are
 * copied to a reused array; every other change leaves a small action.
 */
public final class UndoJournal {
    /** After this many commits that used little of the arrays, they are let go. */
    private static final int IDLE_COMMITS = 64;

    private static final int SCALE = 1 << 30;
    private static final int JOINT = 1 << 29;

    private final NodeTable nodes;
    private final WorldPass worldPass;
    private final ArrayList<Runnable> actions = new ArrayList<>();
    private final IntArrayList sealedSizes = new IntArrayList();
    private final LongArrayList sealedRevisions = new LongArrayList();
    /** A node for a saved pose, with {@link #SCALE} or {@link #JOINT} for one of those, or its complement for an action. */
    private int[] entries = IntArrays.EMPTY_ARRAY;

    private double[] poses = DoubleArrays.EMPTY_ARRAY;
    private int size;
    private int posesSize;
    private int idleCommits;

    public UndoJournal(NodeTable nodes, WorldPass worldPass) {
        this.nodes = nodes;
        this.worldPass = worldPass;
    }

    /** Adds entries for this many poses, which {@link #savePose} must then fill, each once, from any thread. */
    void addPoses(int count) {
        entries = IntArrays.grow(entries, size + count, size);
        poses = DoubleArrays.grow(poses, posesSize + count * POSE_STRIDE, posesSize);
        size += count;
        posesSize += count * POSE_STRIDE;
    }

    /** {@code fromEnd} is 1 for the last entry. */
    void savePose(int node, int fromEnd) {
        entries[size - fromEnd] = node;
        double[] from = nodes.poses;
        double[] to = poses;
        int at = posesSize - fromEnd * POSE_STRIDE;
        for (int k = POSE_STRIDE - 1; k >= 0; k--) {
            to[at + k] = from[node * POSE_STRIDE + k];
        }
    }

    void saveScale(int node) {
        entries = IntArrays.grow(entries, size + 1, size);
        poses = DoubleArrays.grow(poses, posesSize + SCALE_STRIDE, posesSize);
        entries[size++] = node | SCALE;
        System.arraycopy(nodes.scales, node * SCALE_STRIDE, poses, posesSize, SCALE_STRIDE);
        posesSize += SCALE_STRIDE;
    }

    void saveJoint(int node) {
        entries = IntArrays.grow(entries, size + 1, size);
        poses = DoubleArrays.grow(poses, posesSize + 1, posesSize);
        entries[size++] = node | JOINT;
        poses[posesSize++] = nodes.jointValues[node];
    }

    /** Notes a change of {@code node}, or of the root if it is the whole scene's. */
    public void onRollback(int node, Runnable undo) {
        entries = IntArrays.grow(entries, size + 1, size);
        actions.add(undo);
        entries[size++] = ~node;
    }

    public long heapBytes() {
        return HeapSizes.of(entries) + HeapSizes.of(poses);
    }

    /** Ends one revision's changes. They can still be undone, but no longer apart from those before them. */
    public void seal(long revision) {
        sealedSizes.add(size);
        sealedRevisions.add(revision);
    }

    public void rollback() {
        sealedSizes.clear();
        sealedRevisions.clear();
        rollbackUnsealed();
    }

    public void rollbackUnsealed() {
        int sealed = sealedSizes.isEmpty() ? 0 : sealedSizes.topInt();
        while (size > sealed) {
            int entry = entries[--size];
            if (entry < 0) {
                actions.remove(actions.size() - 1).run();
            } else if ((entry & JOINT) != 0) {
                nodes.jointValues[entry & ~JOINT] = poses[--posesSize];
                worldPass.markMoved(entry & ~JOINT);
            } else {
                int node = entry & ~SCALE;
                int stride = node == entry ? POSE_STRIDE : SCALE_STRIDE;
                posesSize -= stride;
                System.arraycopy(poses, posesSize, node == entry ? nodes.poses : nodes.scales, node * stride, stride);
                worldPass.markMoved(node);
            }
        }
    }

    /** Stamps the changed nodes with their revisions, and forgets how to undo. Returns the last revision. */
    public long commit() {
        long revision = 0;
        int from = 0;
        for (int seal = 0; seal < sealedSizes.size(); seal++) {
            revision = sealedRevisions.getLong(seal);
            for (int end = sealedSizes.getInt(seal); from < end; from++) {
                nodes.writtenAt[entries[from] < 0 ? ~entries[from] : entries[from] & ~(SCALE | JOINT)] = revision;
            }
        }
        if (sealedSizes.isEmpty() || from != size) {
            throw new IllegalStateException("Only sealed changes can be committed");
        }
        sealedSizes.clear();
        sealedRevisions.clear();
        idleCommits = posesSize < poses.length / 16 ? idleCommits + 1 : 0;
        // A bulk load is rarely repeated, so its arrays go at once.
        if (idleCommits > IDLE_COMMITS || actions.size() > 1024) {
            entries = IntArrays.EMPTY_ARRAY;
            poses = DoubleArrays.EMPTY_ARRAY;
            actions.clear();
            actions.trimToSize();
        }
        actions.clear();
        size = 0;
        posesSize = 0;
        return revision;
    }
}
