package dev.diorama.animation;

import dev.diorama.geometry.math.Vec3;
import org.jspecify.annotations.Nullable;

/** Drives a part of a node's local pose as a function of scene time. A node's controllers apply in their order. */
public record Controller(Motion motion, double speed, double phase) {
    /** What a controller does. */
    public sealed interface Motion {}

    /** Replaces the position, rotation or scale. */
    public record Keyframes(Curve curve, Repeat repeat) implements Motion {}

    /** Turns about a unit axis of the node's own, on top of the rotation so far. */
    public record Spin(Vec3 axis, double degPerSecond) implements Motion {}

    /**
     * Aims at another node, as {@code lookAt} does. While there is no such node it does nothing.
     *
     * @param up a world direction; null for the scene's
     * @param forward the local axis to aim; null for the node's usual front
     */
    public record Track(
            String target, @Nullable Vec3 up, @Nullable Vec3 forward) implements Motion {}

    public double timeAt(double sceneTime) {
        return speed * sceneTime + phase;
    }
}
