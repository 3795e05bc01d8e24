package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.MATRIX;
import static dev.diorama.scene.kernel.NodeTable.POSE_STRIDE;
import static dev.diorama.scene.kernel.NodeTable.SCALE_STRIDE;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.slot.ParallelFor;
import java.util.BitSet;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads and writes the nodes' local transforms. */
public final class LocalPoses {
    private static final int POSES_PER_PIECE = 2048;

    private final NodeTable nodes;
    private final UndoJournal journal;
    private final WorldPass worldPass;
    private final BitSet seen = new BitSet();

    public LocalPoses(NodeTable nodes, UndoJournal journal, WorldPass worldPass) {
        this.nodes = nodes;
        this.journal = journal;
        this.worldPass = worldPass;
    }

    public Pose get(int node) {
        return read(nodes.poses, nodes.scales, node, nodes.has(node, MATRIX) ? nodes.matrices.get(node) : null);
    }

    /** The node's {@code matrix}, if it has one, takes the place of its rows. */
    public static Pose read(double[] p, double[] scales, int node, double @Nullable [] matrix) {
        if (matrix != null) {
            return Pose.Affine.of(Matrices.load(matrix, 0, new Matrix4d()));
        }
        int at = node * POSE_STRIDE;
        return new Pose.Trs(
                new Vec3(p[at], p[at + 1], p[at + 2]),
                new Quat(p[at + 3], p[at + 4], p[at + 5], p[at + 6]),
                new Vec3(
                        scales[node * SCALE_STRIDE], scales[node * SCALE_STRIDE + 1], scales[node * SCALE_STRIDE + 2]));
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
        storeVector(trs.position(), nodes.poses, at);
        nodes.poses[at + 3] = trs.rotation().x();
        nodes.poses[at + 4] = trs.rotation().y();
        nodes.poses[at + 5] = trs.rotation().z();
        nodes.poses[at + 6] = trs.rotation().w();
        storeVector(trs.scale(), nodes.scales, node * SCALE_STRIDE);
        if (!trs.scale().equals(Vec3.ONE)) {
            nodes.set(node, NodeTable.SCALED);
        }
    }

    private static void storeVector(Vec3 vector, double[] dest, int at) {
        dest[at] = vector.x();
        dest[at + 1] = vector.y();
        dest[at + 2] = vector.z();
    }

    public void setMany(
            int[] targets, double @Nullable [] positions, double @Nullable [] rotations, double @Nullable [] scales) {
        journal.addPoses(targets.length);
        boolean marks = !worldPass.takesAll(targets.length);
        if (!marks && nodes.tuning.isParallel(targets.length) && areDistinct(targets)) {
            ParallelFor.share((targets.length - 1) / POSES_PER_PIECE + 1, (worker, piece) -> {
                int from = piece * POSES_PER_PIECE;
                setRange(targets, from, Math.min(from + POSES_PER_PIECE, targets.length), positions, rotations, false);
            });
        } else {
            setRange(targets, 0, targets.length, positions, rotations, marks);
        }
        for (int i = 0; scales != null && i < targets.length; i++) {
            journal.saveScale(targets[i]);
            copyThree(scales, i * 3, nodes.scales, targets[i] * SCALE_STRIDE);
            nodes.set(targets[i], NodeTable.SCALED);
        }
    }

    /** Then threads that take a stretch each keep to their own rows. */
    private boolean areDistinct(int[] targets) {
        int ascending = 1;
        while (ascending < targets.length && targets[ascending] > targets[ascending - 1]) {
            ascending++;
        }
        if (ascending >= targets.length) {
            return true;
        }
        seen.clear();
        for (int node : targets) {
            seen.set(node);
        }
        return seen.cardinality() == targets.length;
    }

    private void setRange(
            int[] targets,
            int from,
            int to,
            double @Nullable [] positions,
            double @Nullable [] rotations,
            boolean marks) {
        for (int batch = from; batch < to; batch += Prefetch.BATCH) {
            int end = Math.min(batch + Prefetch.BATCH, to);
            if (Prefetch.areScattered(targets, batch, end)) {
                Prefetch.rows(nodes.poses, POSE_STRIDE, targets, batch, end);
                if (marks) {
                    nodes.prefetchLinks(targets, batch, end);
                }
            }
            setBatch(targets, batch, end, positions, rotations);
            for (int i = batch; marks && i < end; i++) {
                worldPass.markMoved(targets[i]);
            }
        }
    }

    private void setBatch(
            int[] targets, int from, int to, double @Nullable [] positions, double @Nullable [] rotations) {
        double[] poses = nodes.poses;
        for (int i = from; i < to; i++) {
            int at = targets[i] * POSE_STRIDE;
            journal.savePose(targets[i], targets.length - i);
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
