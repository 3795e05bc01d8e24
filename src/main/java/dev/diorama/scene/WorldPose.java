package dev.diorama.scene;

import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Poses;
import dev.diorama.geometry.Quat;
import org.joml.Matrix4d;
import org.joml.Quaterniond;

/**
 * A node's world matrix, told as position, rotation and scale.
 *
 * @param exact whether those three make up the matrix; they cannot where a stretched ancestor shears the node
 */
public record WorldPose(Pose.Trs trs, boolean exact) {
    private static final double TOLERANCE = 1e-9;

    public static WorldPose of(SceneGraph graph, int node) {
        Matrix4d matrix = graph.world(node);
        Pose.Trs trs = Poses.nearestTrs(matrix, rotation(graph, node));
        return new WorldPose(trs, Poses.recomposes(trs, matrix, TOLERANCE));
    }

    /** The product of the local rotations down the path, which no ancestor's scale can bend. */
    public static Quat rotation(SceneGraph graph, int node) {
        Quaterniond product = new Quaterniond();
        for (int at = node; at != SceneGraph.ROOT; at = graph.parent(at)) {
            product.premul(Poses.rotation(graph.pose(at)).toJoml());
        }
        return Quat.of(product);
    }
}
