package dev.diorama.view;

import dev.diorama.geometry.Vec3;
import dev.diorama.scene.Label;

/** A node's label, placed in the world. */
public record ViewLabel(String node, Label label, Vec3 position) {
    public double depthIn(ViewCamera camera) {
        return camera.depthOf(position.x(), position.y(), position.z());
    }
}
