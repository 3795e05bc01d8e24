package dev.diorama.scene.component;

import dev.diorama.geometry.shape.Shape;

/** The geometry that a node names. */
public sealed interface MeshRef {
    /** A mesh stored in the scene. The node follows its edits. */
    record Stored(String id) implements MeshRef {}

    /** A built-in shape. */
    record BuiltIn(Shape shape) implements MeshRef {}
}
