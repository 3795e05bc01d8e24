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
        journal.reservePoses(targets.length);
        double[] poses = nodes.poses;
        for (int i = 0; i < targets.length; i++) {
            if (i % Prefetch.BATCH == 0) {
                prefetch(targets, i, Math.min(i + Prefetch.BATCH, targets.length));
            }
            int node = targets[i];
            int at = node * POSE_STRIDE;
            journal.savePose(node);
            if (positions != null) {
                System.arraycopy(positions, i * 3, poses, at, 3);
            }
            if (rotations != null) {
                System.arraycopy(rotations, i * 4, poses, at + 3, 4);
            }
            if (scales != null) {
                System.arraycopy(scales, i * 3, poses, at + 7, 3);
            }
            worldPass.markMoved(node);
        }
    }

    private void prefetch(int[] targets, int from, int to) {
        if (Prefetch.areScattered(targets, from, to)) {
            nodes.prefetchLinks(targets, from, to);
            Prefetch.rows(nodes.poses, POSE_STRIDE, targets, from, to);
        }
    }
}
