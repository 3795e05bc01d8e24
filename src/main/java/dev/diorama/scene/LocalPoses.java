package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.MATRIX;
import static dev.diorama.scene.NodeTable.POSE_STRIDE;

import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Quat;
import dev.diorama.geometry.Vec3;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads and writes the nodes' local transforms. */
final class LocalPoses {
    private static final int POSES_PER_PIECE = 2048;

    private final NodeTable nodes;
    private final Journal journal;
    private final WorldPass worldPass;

    LocalPoses(NodeTable nodes, Journal journal, WorldPass worldPass) {
        this.nodes = nodes;
        this.journal = journal;
        this.worldPass = worldPass;
    }

    Pose get(int node) {
        return read(nodes.poses, node, nodes.has(node, MATRIX) ? nodes.matrices.get(node) : null);
    }

    /** The node's {@code matrix}, if it has one, takes the place of its row in {@code p}. */
    static Pose read(double[] p, int node, double @Nullable [] matrix) {
        if (matrix != null) {
            return Pose.Affine.of(Matrices.load(matrix, 0, new Matrix4d()));
        }
        int at = node * POSE_STRIDE;
        return new Pose.Trs(
                new Vec3(p[at], p[at + 1], p[at + 2]),
                new Quat(p[at + 3], p[at + 4], p[at + 5], p[at + 6]),
                new Vec3(p[at + 7], p[at + 8], p[at + 9]));
    }

    /** Returns whether the pose differs from the one before. */
    boolean set(int node, Pose pose) {
        Pose before = get(node);
        if (pose.equals(before)) {
            return false;
        }
        journal.onRollback(node, () -> store(node, before));
        store(node, pose);
        return true;
    }

    /** Writes without a journal entry. */
    void store(int node, Pose pose) {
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
        storeVector(trs.position(), at);
        nodes.poses[at + 3] = trs.rotation().x();
        nodes.poses[at + 4] = trs.rotation().y();
        nodes.poses[at + 5] = trs.rotation().z();
        nodes.poses[at + 6] = trs.rotation().w();
        storeVector(trs.scale(), at + 7);
    }

    private void storeVector(Vec3 vector, int at) {
        nodes.poses[at] = vector.x();
        nodes.poses[at + 1] = vector.y();
        nodes.poses[at + 2] = vector.z();
    }

    void setMany(
            int[] targets, double @Nullable [] positions, double @Nullable [] rotations, double @Nullable [] scales) {
        journal.addPoses(targets.length);
        boolean unlisted = worldPass.takesUnlisted(targets.length);
        if (unlisted && Crew.suits(targets.length) && areAscending(targets)) {
            Crew.share((targets.length - 1) / POSES_PER_PIECE + 1, (worker, piece) -> {
                int from = piece * POSES_PER_PIECE;
                setRange(
                        targets,
                        from,
                        Math.min(from + POSES_PER_PIECE, targets.length),
                        positions,
                        rotations,
                        scales,
                        true);
            });
            return;
        }
        for (int from = 0; from < targets.length; from += Prefetch.BATCH) {
            int to = Math.min(from + Prefetch.BATCH, targets.length);
            prefetch(targets, from, to);
            setRange(targets, from, to, positions, rotations, scales, unlisted);
        }
    }

    /** Then no node is there twice, and threads that take a stretch each keep to their own memory. */
    private static boolean areAscending(int[] targets) {
        for (int i = 1; i < targets.length; i++) {
            if (targets[i] <= targets[i - 1]) {
                return false;
            }
        }
        return true;
    }

    private void setRange(
            int[] targets,
            int from,
            int to,
            double @Nullable [] positions,
            double @Nullable [] rotations,
            double @Nullable [] scales,
            boolean unlisted) {
        double[] poses = nodes.poses;
        for (int i = from; i < to; i++) {
            int node = targets[i];
            int at = node * POSE_STRIDE;
            journal.savePose(node, targets.length - i);
            if (positions != null) {
                copyThree(positions, i * 3, poses, at);
            }
            if (rotations != null) {
                poses[at + 6] = rotations[i * 4 + 3];
                copyThree(rotations, i * 4, poses, at + 3);
            }
            if (scales != null) {
                copyThree(scales, i * 3, poses, at + 7);
            }
            if (unlisted) {
                nodes.set(node, NodeTable.MOVED);
            } else {
                worldPass.markMoved(node);
            }
        }
    }

    /** For so few numbers, {@code System.arraycopy} spends more on its checks than on the copy. */
    private static void copyThree(double[] from, int fromAt, double[] to, int at) {
        to[at] = from[fromAt];
        to[at + 2] = from[fromAt + 2];
        to[at + 1] = from[fromAt + 1];
    }

    private void prefetch(int[] targets, int from, int to) {
        if (Prefetch.areScattered(targets, from, to)) {
            nodes.prefetchLinks(targets, from, to);
            Prefetch.rows(nodes.poses, POSE_STRIDE, targets, from, to);
        }
    }
}
