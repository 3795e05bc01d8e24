package dev.diorama.animation;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import org.joml.Vector3d;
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

    /**
     * Moves along a route in the parent's space, and faces the way while it stays upright.
     *
     * @param forward the local axis that leads; null for the node's usual front
     */
    public record Travel(
            Route route, Repeat repeat, @Nullable Vec3 forward) implements Motion {
        public Vec3 positionAt(double time) {
            return Vec3.of(new Vector3d(route.positions().sample(folded(time))));
        }

        /** Null if the route has no heading. {@code isRewound} says that the time itself runs backwards. */
        public @Nullable Vector3d headingAt(double time, boolean isRewound, UpAxis up) {
            Vector3d heading = route.heading(folded(time), up);
            return heading != null
                            && isRewound
                                    != repeat.isReturning(
                                            time, 0, route.positions().end())
                    ? heading.negate()
                    : heading;
        }

        private double folded(double time) {
            return repeat.fold(time, 0, route.positions().end());
        }
    }

    public double timeAt(double sceneTime) {
        return speed * sceneTime + phase;
    }
}
