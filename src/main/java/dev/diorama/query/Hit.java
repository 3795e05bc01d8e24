package dev.diorama.query;

import dev.diorama.geometry.math.Vec3;

/**
 * Where a ray meets a node.
 *
 * @param normal of the triangle's front; for a point or a line, against the ray
 * @param part which of the node's meshes was hit
 * @param triangle the number of the triangle, line or point in that mesh
 */
public record Hit(String node, double distance, Vec3 point, Vec3 normal, int part, int triangle) {}
