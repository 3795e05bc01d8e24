package dev.diorama.geometry.mesh;

import org.jspecify.annotations.Nullable;

/** Where a mesh's arrays are: in memory, or in a page. */
abstract sealed class VertexSource permits VertexData, MeshPage {
    abstract VertexData get();

    abstract @Nullable VertexData ifLoaded();

    abstract MeshBvh tree();

    abstract void includeIn(double[] box, double[] matrix);
}
