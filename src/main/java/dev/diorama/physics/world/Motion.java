package dev.diorama.physics.world;

import dev.diorama.physics.capture.BodyState;
import dev.diorama.scene.SceneGraph;

/** What a simulation has made of one body, to be written on its node. */
public record Motion(String id, long ordinal, BodyState before, BodyState after) {
    /** Whether more than its velocity has changed. */
    public boolean hasMoved() {
        return !after.pose().equals(before.pose()) || after.jointValue() != before.jointValue();
    }

    /** The node, if it is still as the simulation found it; else {@link SceneGraph#NONE}. */
    public int findUnchanged(SceneGraph graph) {
        int node = graph.find(id);
        return node != SceneGraph.NONE
                        && graph.ordinal(node) == ordinal
                        && BodyState.of(graph, node).equals(before)
                ? node
                : SceneGraph.NONE;
    }

    public void writeTo(SceneGraph graph, int node) {
        if (after.joint() != null) {
            graph.writer().setJoint(node, after.jointValue());
        } else {
            graph.writer().setPose(node, after.pose());
        }
        if (after.body() != null && !after.body().equals(before.body())) {
            graph.writer().setVelocity(node, after.body().velocity());
        }
    }
}
