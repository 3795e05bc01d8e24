package dev.diorama.model.gltf;

import dev.diorama.geometry.mesh.IndexLists;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.guard.Refusal;
import dev.diorama.model.gltf.data.GltfAccessor;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that decides a primitive's mesh, before it is decoded. Primitives that agree in it share one mesh. */
record GltfGeometry(
        MeshMode mode,
        GltfAccessor positions,
        @Nullable GltfAccessor indices,
        @Nullable GltfAccessor normals,
        @Nullable GltfAccessor colors,
        @Nullable GltfAccessor uvs,

        @Nullable GltfAccessor secondUvs,
        @Nullable GltfAccessor tangents,
        GltfRig rig) {

    private static final int BYTES_PER_MESH = 512;

    /** How many indices, or vertices if there are none, the file gives. */
    int count() {
        return indices == null ? positions.count() : indices.count();
    }

    /** At least the size of the mesh. */
    long decodedBytes() {
        long floats = (normals == null ? 0 : 3L)
                + (colors == null ? 0 : 4)
                + (uvs == null ? 0 : 2)
                + (secondUvs == null ? 0 : 2)
                + (tangents == null ? 0 : 4);
        long corners = (long) mode.primitiveCount(count()) * mode.primitive().corners();
        return BYTES_PER_MESH
                + Math.min(count(), positions.count())
                        * (3 * Double.BYTES + floats * Float.BYTES + rig.bytesPerVertex())
                + corners * Integer.BYTES;
    }

    Mesh decode() {
        if (decodedBytes() / Float.BYTES > Integer.MAX_VALUE) {
            throw Refusal.tooLarge("The mesh is too large to be drawn in one piece; split it.");
        }
        int count = mode.usable(count());
        int[] list = indices == null ? null : readIndices(indices, count);
        // Exporters often give hundreds of primitives one vertex array. Each then takes only the part that it uses.
        int[] vertices = list != null && count < positions.count()
                ? IndexLists.renumber(list)
                : IntStream.range(0, Math.min(count, positions.count())).toArray();
        double[] points = new double[3 * vertices.length];
        Arrays.setAll(points, i -> positions.get(vertices[i / 3], i % 3));
        return MeshSource.builder()
                .mode(mode)
                .positions(points)
                .indices(list)
                .normals(normals == null ? null : normals.floats(vertices))
                .flat(normals == null)
                .colors(colors == null ? null : colors.fractions(vertices))
                .uvs(uvs == null ? null : uvs.floats(vertices))
                .extras(new VertexExtras(
                        secondUvs == null ? null : secondUvs.floats(vertices),
                        tangents == null || normals == null ? null : tangents.floats(vertices),
                        null,
                        rig.decode(vertices)))
                .build()
                .mesh();
    }

    private int[] readIndices(GltfAccessor source, int count) {
        int[] list = new int[count];
        for (int i = 0; i < count; i++) {
            double index = source.get(i, 0);
            if (index < 0 || index >= positions.count()) {
                throw Refusal.invalid("indices[" + i + "] is " + (long) index + ", out of range for "
                        + positions.count() + " vertices.");
            }
            list[i] = (int) index;
        }
        return list;
    }
}
