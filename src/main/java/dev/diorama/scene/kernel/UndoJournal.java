package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.POSE_STRIDE;

import dev.diorama.guard.HeapSizes;
import dev.diorama.scene.slot.Scales;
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
    /** The array of poses that was last taken, which serves again after the commit. */
    private double[] spare = DoubleArrays.EMPTY_ARRAY;

    private boolean isSpareTaken;
    private int size;
    private int posesSize;
    private int idleCommits;

    public UndoJournal(NodeTable nodes, WorldPass worldPass) {
        this.nodes = nodes;
        this.worldPass = worldPass;
    }

    /** For as many calls of {@link #savePose}. */
    void makeRoomForPoses(int count) {
        entries = IntArrays.grow(entries, size + count, size);
        poses = DoubleArrays.grow(poses, posesSize + count * POSE_STRIDE, posesSize);
    }

    /**
     * For new poses of most nodes: the journal takes the whole array of poses, and the table gets another, all of whose rows
     * must then be written. Returns the one that was taken.
     */
    double[] takePoses(int[] targets) {
        double[] taken = nodes.poses;
        boolean isSpareFree = spare.length == taken.length && !isSpareTaken;
        nodes.poses = isSpareFree ? spare : new double[taken.length];
        spare = taken;
        isSpareTaken = true;
        int start = size;
        entries = IntArrays.grow(entries, size + targets.length + 1, size);
        System.arraycopy(targets, 0, entries, size, targets.length);
        size += targets.length;
        onRollback(targets[0], () -> {
            size = start;
            System.arraycopy(taken, 0, nodes.poses, 0, taken.length);
            worldPass.markAllMoved();
        });
        return taken;
    }

    void savePose(int node) {
        entries[size++] = node;
        System.arraycopy(nodes.poses, node * POSE_STRIDE, poses, posesSize, POSE_STRIDE);
        posesSize += POSE_STRIDE;
    }

    void saveScale(int node) {
        entries = IntArrays.grow(entries, size + 1, size);
        poses = DoubleArrays.grow(poses, posesSize + Scales.STRIDE, posesSize);
        entries[size++] = node | SCALE;
        for (int axis = 0; axis < Scales.STRIDE; axis++) {
            poses[posesSize++] = nodes.scales.get(node, axis);
        }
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
        return HeapSizes.of(entries) + HeapSizes.of(poses) + HeapSizes.of(spare);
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
        isSpareTaken = false;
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
            } else if ((entry & SCALE) != 0) {
                posesSize -= Scales.STRIDE;
                nodes.setScale(entry & ~SCALE, poses[posesSize], poses[posesSize + 1], poses[posesSize + 2]);
                worldPass.markMoved(entry & ~SCALE);
            } else {
                posesSize -= POSE_STRIDE;
                System.arraycopy(poses, posesSize, nodes.poses, entry * POSE_STRIDE, POSE_STRIDE);
                worldPass.markMoved(entry);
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
        idleCommits = !isSpareTaken && posesSize < (poses.length + spare.length) / 16 ? idleCommits + 1 : 0;
        isSpareTaken = false;
        // A bulk load is rarely repeated, so its arrays go at once.
        if (idleCommits > IDLE_COMMITS || actions.size() > 1024) {
            entries = IntArrays.EMPTY_ARRAY;
            poses = DoubleArrays.EMPTY_ARRAY;
            spare = DoubleArrays.EMPTY_ARRAY;
            actions.clear();
            actions.trimToSize();
        }
        actions.clear();
        size = 0;
        posesSize = 0;
        return revision;
    }
}
