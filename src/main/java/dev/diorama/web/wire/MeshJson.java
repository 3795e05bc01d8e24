package dev.diorama.web.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.Primitive;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** A mesh in an answer. */
public record MeshJson(
        @Nullable String id,
        String hash,
        String mode,
        int vertexCount,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Aabb bounds,
        @Nullable Integer activeCount,
        @Nullable String shading,
        @Nullable Boolean normalsComputed,
        DoubleBuffer positions,
        @Nullable IntBuffer indices,
        @Nullable FloatBuffer normals,
        @Nullable FloatBuffer colors,
        @Nullable FloatBuffer uvs) {

    /** A mesh in a list, without its arrays. */
    public record Summary(
            String id,
            String hash,
            String mode,
            int vertexCount,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Aabb bounds) {

        public static Summary of(String id, MeshSource source) {
            Mesh mesh = source.mesh();
            return new Summary(id, mesh.hash(), Names.of(source.mode()), source.vertexCount(), mesh.bounds());
        }
    }

    /** A stored mesh as it was written, with the normals that were computed for it. */
    public static MeshJson stored(String id, MeshSource source) {
        return stored(id, source, true);
    }

    static MeshJson stored(String id, MeshSource source, boolean withComputedNormals) {
        Mesh mesh = source.mesh();
        boolean computed = withComputedNormals && source.normals() == null && mesh.normals() != null;
        return new MeshJson(
                id,
                mesh.hash(),
                Names.of(source.mode()),
                source.vertexCount(),
                mesh.bounds(),
                source.activeCount(),
                source.flat() ? "flat" : null,
                computed ? Boolean.TRUE : null,
                source.positions(),
                source.indices(),
                computed ? mesh.normals() : source.normals(),
                source.colors(),
                source.uvs());
    }

    /** A mesh as it is drawn. */
    public static MeshJson drawn(String name, Mesh mesh) {
        return new MeshJson(
                null,
                name,
                Names.of(mesh.primitive()),
                mesh.vertexCount(),
                mesh.bounds(),
                null,
                mesh.primitive() == Primitive.TRIANGLES && mesh.normals() == null ? "flat" : null,
                null,
                mesh.positions(),
                mesh.indices(),
                mesh.normals(),
                mesh.colors(),
                mesh.uvs());
    }
}
