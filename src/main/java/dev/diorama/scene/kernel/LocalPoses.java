package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.MATRIX;
import static dev.diorama.scene.kernel.NodeTable.POSE_STRIDE;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.slot.ParallelFor;
import dev.diorama.scene.slot.Scales;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads and writes the nodes' local transforms. */
public final class LocalPoses {
    private static final int POSES_PER_PIECE = 2048;

    private final NodeTable nodes;
    private final UndoJournal journal;
    private final WorldPass worldPass;
    /** For each slot, whether a batch writes all of its row. False between batches. */
    private boolean[] written = {};

    public LocalPoses(NodeTable nodes, UndoJournal journal, WorldPass worldPass) {
        this.nodes = nodes;
        this.journal = journal;
        this.worldPass = worldPass;
    }

    public long heapBytes() {
        return written.length;
    }

    public Pose get(int node) {
        return read(nodes.poses, nodes.scales, node, nodes.has(node, MATRIX) ? nodes.matrices.get(node) : null);
    }

    /** The node's {@code matrix}, if it has one, takes the place of its rows. */
    public static Pose read(double[] p, Scales scales, int node, double @Nullable [] matrix) {
        if (matrix != null) {
            return Pose.Affine.of(Matrices.load(matrix, 0, new Matrix4d()));
        }
        int at = node * POSE_STRIDE;
        return new Pose.Trs(
                new Vec3(p[at], p[at + 1], p[at + 2]),
                new Quat(p[at + 3], p[at + 4], p[at + 5], p[at + 6]),
                scales.get(node));
    }

    /** Returns whether the pose differs from the one before. */
    public boolean set(int node, Pose pose) {
        Pose before = get(node);
        if (pose.equals(before)) {
            return false;
        }
        journal.onRollback(node, () -> store(node, before));
        store(node, pose);
        return true;
    }

    /** Writes without a journal entry. */
    public void store(int node, Pose pose) {
        worldPass.markMoved(node);
        if (!(pose instanceof Pose.Trs trs)) {
            nodes.set(node, MATRIX);
            nodes.matrices.put(node, Matrices.pack(pose.toMatrix()));
            return;
        }
        if (nodes.has(node, MATRIX)) {
            nodes.clear(node, MATRIX);
            nodes.matrices.remove(node);
        }
        int at = node * POSE_STRIDE;
        nodes.poses[at] = trs.position().x();
        nodes.poses[at + 1] = trs.position().y();
        nodes.poses[at + 2] = trs.position().z();
        nodes.poses[at + 3] = trs.rotation().x();
        nodes.poses[at + 4] = trs.rotation().y();
        nodes.poses[at + 5] = trs.rotation().z();
        nodes.poses[at + 6] = trs.rotation().w();
        nodes.setScale(node, trs.scale().x(), trs.scale().y(), trs.scale().z());
    }

    public void setMany(
            int[] targets, double @Nullable [] positions, double @Nullable [] rotations, double @Nullable [] scales) {
        boolean marks = !worldPass.takesAll(targets.length);
        if (worldPass.isMost(targets.length)) {
            setMost(targets, positions, rotations);
        } else {
            setSome(targets, positions, rotations, marks);
        }
        for (int i = 0; scales != null && i < targets.length; i++) {
            journal.saveScale(targets[i]);
            nodes.setScale(targets[i], scales[i * 3], scales[i * 3 + 1], scales[i * 3 + 2]);
        }
    }

    /** Fills another array, so that no pose needs a copy to be undone by. */
    private void setMost(int[] targets, double @Nullable [] positions, double @Nullable [] rotations) {
        double[] before = journal.takePoses(targets);
        int slots = nodes.slotLimit();
        if (written.length < slots) {
            written = new boolean[before.length / POSE_STRIDE];
        }
        for (int node : targets) {
            written[node] = positions != null && rotations != null;
        }
        int whole = 0;
        for (int from = 0, to; from < slots; from = to) {
            for (; from < slots && written[from]; from++) {
                whole++;
            }
            for (to = from; to < slots && !written[to]; ) {
                to++;
            }
            System.arraycopy(before, from * POSE_STRIDE, nodes.poses, from * POSE_STRIDE, (to - from) * POSE_STRIDE);
        }
        Arrays.fill(written, false);
        // Threads that take a stretch each keep to their own rows, unless a node is named twice.
        if (nodes.tuning.isParallel(targets.length) && whole == targets.length) {
            ParallelFor.share((targets.length - 1) / POSES_PER_PIECE + 1, (worker, piece) -> {
                int from = piece * POSES_PER_PIECE;
                write(targets, from, Math.min(from + POSES_PER_PIECE, targets.length), positions, rotations);
            });
        } else {
            write(targets, 0, targets.length, positions, rotations);
        }
    }

    private void setSome(int[] targets, double @Nullable [] positions, double @Nullable [] rotations, boolean marks) {
        journal.makeRoomForPoses(targets.length);
        for (int batch = 0; batch < targets.length; batch += Prefetch.BATCH) {
            int end = Math.min(batch + Prefetch.BATCH, targets.length);
            if (Prefetch.areScattered(targets, batch, end)) {
                Prefetch.rows(nodes.poses, POSE_STRIDE, targets, batch, end);
                nodes.prefetchLinks(targets, batch, end);
            }
            for (int i = batch; i < end; i++) {
                journal.savePose(targets[i]);
                if (marks) {
                    worldPass.markMoved(targets[i]);
                }
            }
            write(targets, batch, end, positions, rotations);
        }
    }

    private void write(int[] targets, int from, int to, double @Nullable [] positions, double @Nullable [] rotations) {
        double[] poses = nodes.poses;
        for (int i = from; i < to; i++) {
            int at = targets[i] * POSE_STRIDE;
            if (positions != null) {
                copyThree(positions, i * 3, poses, at);
            }
            if (rotations != null) {
                poses[at + 6] = rotations[i * 4 + 3];
                copyThree(rotations, i * 4, poses, at + 3);
            }
        }
    }

    /** For so few numbers, {@code System.arraycopy} spends more on its checks than on the copy. */
    private static void copyThree(double[] from, int fromAt, double[] to, int at) {
        to[at] = from[fromAt];
        to[at + 2] = from[fromAt + 2];
        to[at + 1] = from[fromAt + 1];
    }
}
