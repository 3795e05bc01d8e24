package dev.diorama.view.list;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Label;
import dev.diorama.view.camera.ViewCamera;

/** A node's label, placed in the world. */
public record ViewLabel(String node, Label label, Vec3 position) {
    public double depthIn(ViewCamera camera) {
        return camera.depthOf(position.x(), position.y(), position.z());
    }
}
