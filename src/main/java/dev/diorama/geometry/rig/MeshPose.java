package dev.diorama.geometry.rig;

import dev.diorama.geometry.math.Matrices;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One state of a {@link Rig}. A vertex is morphed, blended by its joints' matrices, and is then in its node's space, so
 * the node's world matrix applies as it does to any mesh. Without joints a rig's influences are ignored.
 */
public final class MeshPose {
    public final double[] joints;
    public final double[] weights;

    /** Takes over packed matrices (see {@link Matrices}) and a weight for each target; missing weights are 0. */
    public MeshPose(double[] joints, double[] weights) {
        this.joints = joints;
        this.weights = weights;
    }

    public int jointCount() {
        return joints.length / Matrices.STRIDE;
    }

    public DoubleBuffer joints() {
        return DoubleBuffer.wrap(joints).asReadOnlyBuffer();
    }

    public DoubleBuffer weights() {
        return DoubleBuffer.wrap(weights).asReadOnlyBuffer();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MeshPose pose
                && Arrays.equals(joints, pose.joints)
                && Arrays.equals(weights, pose.weights);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(joints) + Arrays.hashCode(weights);
    }
}
