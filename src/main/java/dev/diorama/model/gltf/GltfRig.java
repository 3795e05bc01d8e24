package dev.diorama.model.gltf;

import dev.diorama.geometry.rig.MorphTarget;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.gltf.data.GltfAccessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The accessors by which a primitive deforms, before they are decoded. */
record GltfRig(List<Influences> sets, List<Target> targets) {
    private static final int SET_WIDTH = 4;

    /** Four joints a vertex, and their weights. */
    record Influences(GltfAccessor joints, GltfAccessor weights) {}

    record Target(
            @Nullable GltfAccessor positions, @Nullable GltfAccessor normals) {}

    long bytesPerVertex() {
        return (long) sets.size() * SET_WIDTH * (Integer.BYTES + Float.BYTES) + targets.size() * 6L * Float.BYTES;
    }

    @Nullable
    Rig decode(int[] vertices) {
        if (sets.isEmpty() && targets.isEmpty()) {
            return null;
        }
        int influences = SET_WIDTH * sets.size();
        int[] joints = new int[influences * vertices.length];
        float[] weights = new float[joints.length];
        for (int vertex = 0; influences > 0 && vertex < vertices.length; vertex++) {
            readInfluences(vertices[vertex], joints, weights, vertex * influences);
        }
        return new Rig(
                influences,
                joints,
                weights,
                targets.stream()
                        .map(target -> new MorphTarget(
                                floats(target.positions(), vertices), floats(target.normals(), vertices)))
                        .toList());
    }

    /** Weights are made to add up to 1. A vertex without any follows the first joint that it names. */
    private void readInfluences(int vertex, int[] joints, float[] weights, int start) {
        double sum = 0;
        int at = start;
        for (Influences set : sets) {
            for (int i = 0; i < SET_WIDTH; i++, at++) {
                double weight = set.weights().getNormalized(vertex, i);
                if (weight > 0 && Limits.isUsable(weight)) {
                    joints[at] = joint(set, vertex, i);
                    weights[at] = (float) weight;
                    sum += weights[at];
                }
            }
        }
        if (sum == 0) {
            joints[start] = joint(sets.get(0), vertex, 0);
            weights[start] = 1;
            return;
        }
        for (int i = start; i < at; i++) {
            weights[i] = (float) (weights[i] / sum);
        }
    }

    private static int joint(Influences set, int vertex, int slot) {
        double joint = set.joints().get(vertex, slot);
        if (joint < 0) {
            throw Refusal.invalid("Vertex " + vertex + " names joint " + (long) joint + ".");
        }
        return (int) joint;
    }

    private static float @Nullable [] floats(@Nullable GltfAccessor accessor, int[] vertices) {
        return accessor == null || !accessor.hasData() ? null : accessor.floats(vertices);
    }
}
