package dev.diorama.edit;

import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.component.Components;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one write says about one node. A creation or replacement applies it to a blank node, a patch to the node as it
 * is. Whatever is null is not mentioned.
 *
 * @param pointer where it stands in the request, for errors
 * @param components applied by the writer, so that a patch merges with what is there at that moment
 */
public record NodeChange(
        String id,
        String pointer,
        @Nullable Parent parent,
        PoseChange pose,
        @Nullable Steering steering,
        UnaryOperator<Components> components,
        @Nullable ModelChange model) {

    /**
     * The parent that a write gives.
     *
     * @param id null for the top level
     * @param keepWorld whether the node stays where it is in the world, and not where it is in its parent
     */
    public record Parent(@Nullable String id, boolean keepWorld) {}

    /** A whole node, for code that builds scenes itself. */
    public static NodeChange of(String id, @Nullable String parent, Pose.Trs pose, Components components) {
        return new NodeChange(id, "", new Parent(parent, false), PoseChange.to(pose), null, blank -> components, null);
    }

    public NodeChange withModel(ModelChange other) {
        return new NodeChange(id, pointer, parent, pose, steering, components, other);
    }

    @Nullable
    String parentId() {
        return parent == null ? null : parent.id();
    }

    boolean looksAtNode() {
        return steering != null
                && steering.lookAt() != null
                && steering.lookAt().node() != null;
    }

    /** Runs a step of this change, and makes its refusal say which node it is about and where. */
    void attempt(Runnable step) {
        try {
            step.run();
        } catch (Refusal refusal) {
            throw refusal.at(pointer).about("Node " + Refusal.quote(id));
        }
    }
}
