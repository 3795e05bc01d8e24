package dev.diorama.scene.component;

import dev.diorama.geometry.math.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Turns a subtree about its node's origin, for each view anew, so that it faces the eye.
 *
 * @param forward the local axis that faces the eye; null for the node's usual front
 */
public record Billboard(Mode mode, @Nullable Vec3 forward) {
    public static final ComponentType<Billboard> TYPE =
            ComponentType.of("billboard", ComponentType.Trait.VIEW_DEPENDENT);

    /** Whether it turns freely, or only about the scene's up axis. */
    public enum Mode {
        EYE,
        UP
    }
}
