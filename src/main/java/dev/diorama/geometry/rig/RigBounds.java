package dev.diorama.geometry.rig;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A box around a rigged mesh in any pose, found without a look at its vertices. A skinned vertex is a weighted mean of
 * where each of its joints would put it, so it lies within the box around all those places.
 */
public final class RigBounds {
    /** Weights are floats, and add up to 1 only this well. */
    private static final double SLACK = 1e-6;

    private final double[] whole = Boxes.newEmpty();
    private final double[] byJoint;
    private final double[] byTarget;

    public RigBounds(double[] positions, Rig rig) {
        byJoint = emptyBoxes(Arrays.stream(rig.joints).max().orElse(-1) + 1);
        byTarget = new double[rig.targets().size() * Boxes.STRIDE];
        for (int at = 0; at < positions.length; at += 3) {
            Boxes.includePoint(whole, 0, positions[at], positions[at + 1], positions[at + 2]);
            for (int i = at / 3 * rig.influences; i < (at / 3 + 1) * rig.influences; i++) {
                if (rig.weights[i] != 0) {
                    Boxes.includePoint(
                            byJoint, rig.joints[i] * Boxes.STRIDE, positions[at], positions[at + 1], positions[at + 2]);
                }
            }
        }
        for (int target = 0; target < rig.targets().size(); target++) {
            float[] steps = rig.targets().get(target).positions;
            if (steps != null) {
                Boxes.clear(byTarget, target * Boxes.STRIDE);
            }
            for (int at = 0; steps != null && at < steps.length; at += 3) {
                Boxes.includePoint(byTarget, target * Boxes.STRIDE, steps[at], steps[at + 1], steps[at + 2]);
            }
        }
    }

    /** From what {@link #boxes} gave. */
    public RigBounds(List<double[]> boxes) {
        Boxes.copy(boxes.get(0), 0, whole, 0);
        byJoint = boxes.get(1);
        byTarget = boxes.get(2);
    }

    /** All that it knows, to be stored. Nobody may change the arrays. */
    public List<double[]> boxes() {
        return List.of(whole, byJoint, byTarget);
    }

    private static double[] emptyBoxes(int count) {
        double[] boxes = new double[count * Boxes.STRIDE];
        for (int at = 0; at < boxes.length; at += Boxes.STRIDE) {
            Boxes.clear(boxes, at);
        }
        return boxes;
    }

    public @Nullable Aabb in(MeshPose pose) {
        double[] shift = morphShift(pose.weights);
        double[] all = Boxes.newEmpty();
        double[] box = new double[Boxes.STRIDE];
        if (byJoint.length == 0 || pose.jointCount() == 0) {
            Arrays.setAll(all, side -> whole[side] + shift[side]);
            return Boxes.toAabb(all, 0);
        }
        double[] centered = new double[Boxes.STRIDE];
        for (int at = 0; at < byJoint.length; at += Boxes.STRIDE) {
            if (!Boxes.isEmpty(byJoint, at)) {
                for (int axis = 0; axis < 3; axis++) {
                    double low = byJoint[at + axis] + shift[axis];
                    double high = byJoint[at + 3 + axis] + shift[3 + axis];
                    centered[axis] = (low + high) / 2;
                    centered[3 + axis] = (high - low) / 2;
                }
                Boxes.transform(centered, 0, pose.joints, at / Boxes.STRIDE * Matrices.STRIDE, box, 0);
                Boxes.include(all, 0, box, 0);
            }
        }
        Arrays.setAll(all, side -> all[side] * (1 + Math.signum(all[side]) * (side < 3 ? -SLACK : SLACK)));
        return Boxes.toAabb(all, 0);
    }

    /** The least and the most that the targets can add to a vertex. */
    private double[] morphShift(double[] weights) {
        double[] shift = new double[Boxes.STRIDE];
        for (int target = 0; target < Math.min(weights.length, byTarget.length / Boxes.STRIDE); target++) {
            for (int axis = 0; axis < 3; axis++) {
                double a = weights[target] * byTarget[target * Boxes.STRIDE + axis];
                double b = weights[target] * byTarget[target * Boxes.STRIDE + 3 + axis];
                shift[axis] += Math.min(a, b);
                shift[3 + axis] += Math.max(a, b);
            }
        }
        return shift;
    }
}
