package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Camera;

/**
 * How a model was photographed, in a Y-up world.
 *
 * @param placement turns the model, and brings it to the origin at a size of about 1
 */
public record Shot(Pose.Affine placement, Vec3 eye, Vec3 target, Camera.Lens lens) {}
