package dev.diorama.animation;

import dev.diorama.geometry.math.Pose;
import java.util.List;

/**
 * The joints that a model's skinned node follows.
 *
 * @param joints the joints' node indices in the file
 * @param inverseBinds for each joint, the matrix from the mesh's space to the joint's
 */
public record Skin(List<Integer> joints, List<Pose.Affine> inverseBinds) {}
