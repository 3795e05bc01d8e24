package dev.diorama.edit;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.change.IdList;
import dev.diorama.scene.change.PoseColumns;
import org.jspecify.annotations.Nullable;

/** Local poses for many nodes. All that needs no scene is checked here, before the writer is asked. */
public final class PoseBatch {
    private final IdList ids;
    private final double @Nullable [] positions;
    private final double @Nullable [] rotations;
    private final double @Nullable [] scales;

    /** Takes the arrays over, and normalises the rotations in place. */
    public PoseBatch(
            IdList ids, double @Nullable [] positions, double @Nullable [] rotations, double @Nullable [] scales) {
        this.ids = ids;
        this.positions = check(positions, 3, "positions");
        this.rotations = check(rotations, 4, "rotations");
        this.scales = check(scales, 3, "scales");
        if (rotations != null) {
            normalize(rotations);
        }
    }

    void applyTo(SceneGraph graph) {
        int[] nodes = graph.writer()
                .findAll(ids, index -> NodeEditor.missing(ids.ids().get(index)).at("/ids/" + index));
        if (positions == null && rotations == null && scales == null) {
            return;
        }
        boolean writesAll = positions != null && rotations != null && scales != null;
        for (int i = 0; graph.hasMatrixPoses() && i < nodes.length; i++) {
            if (graph.hasMatrixPose(nodes[i])) {
                graph.writer().setPose(nodes[i], writesAll ? Pose.IDENTITY : decomposed(graph.pose(nodes[i]), i));
            }
        }
        graph.writer().setPoses(nodes, new PoseColumns(ids, positions, rotations, scales, null));
    }

    private Pose decomposed(Pose pose, int index) {
        try {
            return PoseChange.decomposed(pose);
        } catch (Refusal refusal) {
            throw aboutNode(refusal, index).at("/ids/" + index);
        }
    }

    private double @Nullable [] check(double @Nullable [] values, int width, String field) {
        if (values == null) {
            return null;
        }
        if (values.length != (long) ids.size() * width) {
            throw Refusal.invalid(field + " has " + values.length + " numbers; " + ids.size() + " ids need "
                            + (long) ids.size() * width + ", " + width + " for each.")
                    .at("/" + field);
        }
        for (int i = 0; i < values.length; i++) {
            if (!Limits.isUsable(values[i])) {
                throw aboutNode(Limits.unusable(values[i]), i / width).at("/" + field + "/" + i);
            }
        }
        return values;
    }

    private void normalize(double[] q) {
        for (int at = 0; at < q.length; at += 4) {
            double squared = q[at] * q[at] + q[at + 1] * q[at + 1] + q[at + 2] * q[at + 2] + q[at + 3] * q[at + 3];
            if (Math.abs(squared - 1) < Quat.UNIT_TOLERANCE) {
                continue;
            }
            try {
                Quat unit = Quat.normalized(q[at], q[at + 1], q[at + 2], q[at + 3]);
                q[at] = unit.x();
                q[at + 1] = unit.y();
                q[at + 2] = unit.z();
                q[at + 3] = unit.w();
            } catch (Refusal refusal) {
                throw aboutNode(refusal, at / 4).at("/rotations/" + at);
            }
        }
    }

    private Refusal aboutNode(Refusal refusal, int index) {
        return refusal.about("Node " + Refusal.quote(ids.ids().get(index)));
    }
}
