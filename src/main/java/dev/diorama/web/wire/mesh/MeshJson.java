package dev.diorama.web.wire.mesh;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.json.Names;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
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
        @Nullable FloatBuffer uvs,
        @JsonUnwrapped Extras extras) {
    /** What only the meshes of models and particles have. */
    public record Extras(
            @Nullable FloatBuffer secondUvs,
            @Nullable FloatBuffer tangents,
            @Nullable FloatBuffer sizes,
            @Nullable RigJson rig) {
        static Extras of(VertexExtras extras) {
            Rig rig = extras.rig();
            return new Extras(
                    extras.secondUvs(),
                    extras.tangents(),
                    extras.sizes(),
                    rig == null
                            ? null
                            : new RigJson(
                                    rig.influences(),
                                    rig.joints(),
                                    rig.weights(),
                                    rig.targets().stream()
                                            .map(target -> new Target(target.positions(), target.normals()))
                                            .toList()));
        }
    }

    record RigJson(int influences, IntBuffer joints, FloatBuffer weights, List<Target> targets) {}

    record Target(@Nullable FloatBuffer positions, @Nullable FloatBuffer normals) {}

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

    public static MeshJson stored(String id, MeshSource source, boolean withComputedNormals) {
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
                source.uvs(),
                Extras.of(VertexExtras.NONE));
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
                mesh.uvs(),
                Extras.of(mesh.extras()));
    }
}
