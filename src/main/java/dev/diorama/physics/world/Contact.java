package dev.diorama.physics.world;

import dev.diorama.geometry.math.Vec3;

/**
 * Two things have met. {@code a} is a body.
 *
 * @param normal the way that {@code a} is pushed
 * @param impulse along that, in newton-seconds
 * @param time on the scene's clock
 */
public record Contact(String a, String b, Vec3 point, Vec3 normal, double impulse, double time) {}
