package dev.diorama.edit;

import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import org.jspecify.annotations.Nullable;

/** The write-only fields of a node. They are solved for a local pose once, in the order in which they stand here. */
public record Steering(
        @Nullable Vec3 worldPosition,
        @Nullable Quat worldRotation,
        @Nullable LookAt lookAt,
        @Nullable Quat rotateBy,
        @Nullable Vec3 translateBy,
        Space space) {

    /** Whose axes {@code rotateBy} and {@code translateBy} use. */
    public enum Space {
        LOCAL,
        PARENT,
        WORLD
    }

    /**
     * Aims at a world point, or else at a node.
     *
     * @param up a world direction
     * @param forward the local axis to aim
     */
    public record LookAt(
            @Nullable Vec3 point,
            @Nullable String node,
            @Nullable Vec3 up,
            @Nullable Vec3 forward) {}
}
