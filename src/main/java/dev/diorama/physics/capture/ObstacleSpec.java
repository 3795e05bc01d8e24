package dev.diorama.physics.capture;

import dev.diorama.physics.form.Geometry;
import org.joml.Matrix4dc;

/**
 * A node's geometry that is no part of a body.
 *
 * @param name for contacts: the id of its link
 * @param link the ordinal of the robot's link that it belongs to, or else its own
 * @param box around it in the world, packed
 * @param isDriven whether time may move it, and not only writes
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
public record ObstacleSpec(
        long ordinal, String name, long link, Geometry geometry, Matrix4dc world, double[] box, boolean isDriven) {}
