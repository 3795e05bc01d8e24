package dev.diorama.scene.body;

import dev.diorama.geometry.math.Vec3;

/**
 * How a rigid body moves, in the world.
 *
 * @param linear of its centre of mass, in metres a second
 * @param angular in radians a second
 */
public record Velocity(Vec3 linear, Vec3 angular) {
    public static final Velocity ZERO = new Velocity(Vec3.ZERO, Vec3.ZERO);

    /** No part of either vector is larger, as it is written or as it is simulated. */
    public static final double FASTEST = 2000;

    public static final double FASTEST_SPIN = 10_000;
}
