package dev.diorama.model;

import dev.diorama.geometry.shape.Shape;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Link;
import dev.diorama.scene.component.Role;
import org.jspecify.annotations.Nullable;

/** What a node is in the robot that its file describes. */
public sealed interface RobotPiece {
    /** What follows the placer's id and a colon in the node's id. No other node of the model has it. */
    String id();

    /** It has one of the two. The joint has its value at rest. */
    record OfLink(String id, @Nullable Link link, @Nullable Joint joint) implements RobotPiece {}

    /**
     * Geometry below a link.
     *
     * @param shape about Z. Once placed it is drawn instead of the node's parts, which are its triangles
     * @param material that of the shape
     */
    record OfGeometry(
            String id,
            @Nullable Role role,
            @Nullable Shape shape,
            @Nullable MaterialOverride material) implements RobotPiece {}
}
