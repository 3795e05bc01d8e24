package dev.diorama.geometry.mesh;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.rig.RigBounds;
import dev.diorama.guard.HeapSizes;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a mesh without its arrays: enough to cull it and to list it.
 *
 * @param attributes see {@link Attribute#bitsOf}
 * @param bounds see {@link Mesh#bounds}
 * @param radius see {@link Mesh#radius}
 * @param largestSize that of the largest particle, or 0
 * @param rigBytes what the rig's arrays take, or 0
 * @param rigBounds null unless the mesh has a rig
 */
public record MeshOutline(
        String hash,
        Primitive primitive,
        int vertexCount,
        int primitiveCount,
        int attributes,
        @Nullable Aabb bounds,
        double radius,
        double largestSize,
        long rigBytes,
        @Nullable RigBounds rigBounds) {
    /** For {@link VertexBounds}, and the objects around the arrays. */
    private static final int BYTES_OF_BOUNDS_PER_VERTEX = 2;

    private static final int BYTES_OF_OBJECTS = 512;

    /** See {@link Mesh#arrayBytes}. */
    public long arrayBytes() {
        return arrayBytes(vertexCount, (long) primitiveCount * primitive.corners(), attributes) + rigBytes;
    }

    static long arrayBytes(long vertices, long indices, int attributes) {
        long bytes = BYTES_OF_OBJECTS
                + BYTES_OF_BOUNDS_PER_VERTEX * vertices
                + HeapSizes.ofArray(3 * vertices * Double.BYTES)
                + HeapSizes.ofArray(indices * Integer.BYTES);
        for (Attribute attribute : Attribute.values()) {
            bytes += attribute.isIn(attributes) ? HeapSizes.ofArray(attribute.floats * vertices * Float.BYTES) : 0;
        }
        return bytes;
    }
}
