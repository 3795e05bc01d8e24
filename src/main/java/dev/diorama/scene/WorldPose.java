package dev.diorama.scene;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import org.joml.Matrix4dc;

/**
 * A node's world matrix, told as position, rotation and scale.
 *
 * @param exact whether those three make up the matrix; they cannot where a stretched ancestor shears the node
 */
public record WorldPose(Pose.Trs trs, boolean exact) {
    private static final double TOLERANCE = 1e-9;

    public static WorldPose of(Matrix4dc matrix, Quat rotation) {
        Pose.Trs trs = Poses.nearestTrs(matrix, rotation);
        return new WorldPose(trs, Poses.recomposes(trs, matrix, TOLERANCE));
    }
}
