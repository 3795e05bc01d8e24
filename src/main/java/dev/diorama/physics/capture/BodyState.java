package dev.diorama.physics.capture;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Pose;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * What is written on a body's node.
 *
 * @param joint with its value
 * @param frame the ordinal of the node in whose space the pose is; -1 for the world
 */
public record BodyState(
        Pose pose, @Nullable RigidBody body, @Nullable Joint joint, long frame) {
    public static BodyState of(SceneGraph graph, int node) {
        Components own = graph.written(node);
        int frame = graph.frameOf(node);
        return new BodyState(
                graph.pose(node),
                own.get(RigidBody.TYPE),
                own.get(Joint.TYPE),
                frame == SceneGraph.ROOT ? -1 : graph.ordinal(frame));
    }

    /** A node with no {@code body} can be simulated as one, with the defaults. */
    public RigidBody bodyOrDefault() {
        return requireNonNullElse(body, RigidBody.DEFAULT);
    }

    public double jointValue() {
        return joint == null ? 0 : requireNonNullElse(joint.value(), 0.0);
    }

    public Matrix4d localMatrix() {
        return joint == null ? pose.toMatrix() : joint.move(pose.toMatrix(), jointValue());
    }
}
