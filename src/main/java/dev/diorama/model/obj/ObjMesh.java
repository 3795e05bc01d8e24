package dev.diorama.model.obj;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Memory;
import dev.diorama.model.Loading;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the corners that one group draws in one material, and gives each distinct corner a vertex. */
final class ObjMesh {
    /** What keeps the meshes of a group apart. */
    record Kind(@Nullable String material, MeshMode mode, boolean hasNormals) {}

    private static final int BYTES_PER_CORNER = 12;
    private static final int BYTES_PER_VERTEX = 112;

    private final Kind kind;
    private final ObjVertices lists;
    private final Loading loading;
    private final IntArrayList indices = new IntArrayList();

    /** The indices of each vertex's position, texture coordinates and normal. */
    private final IntArrayList corners = new IntArrayList();

    /** A position's further vertices, by a hash of those three. Two corners with one hash are merely not joined. */
    private final Long2IntOpenHashMap seams = new Long2IntOpenHashMap();

    private boolean hasUvs;

    ObjMesh(Kind kind, ObjVertices lists, Loading loading) {
        this.kind = kind;
        this.loading = loading;
        this.lists = lists;
    }

    Kind kind() {
        return kind;
    }

    void add(int position, int uv, int normal) {
        IntArrayList firstVertices = lists.firstVertices;
        int vertex = firstVertices.getInt(position);
        if (vertex >= corners.size() / 3 || corners.getInt(3 * vertex) != position) {
            vertex = newVertex(position, uv, normal);
            firstVertices.set(position, vertex);
        } else if (!is(vertex, position, uv, normal)) {
            long hash = HashCommon.murmurHash3((long) uv << 32 | Integer.toUnsignedLong(normal)) + position;
            vertex = seams.get(hash);
            if (!is(vertex, position, uv, normal)) {
                vertex = newVertex(position, uv, normal);
                seams.put(hash, vertex);
            }
        }
        loading.reserve(BYTES_PER_CORNER);
        indices.add(vertex);
    }

    private boolean is(int vertex, int position, int uv, int normal) {
        int[] known = corners.elements();
        return known[3 * vertex] == position && known[3 * vertex + 1] == uv && known[3 * vertex + 2] == normal;
    }

    private int newVertex(int position, int uv, int normal) {
        loading.reserve(BYTES_PER_VERTEX);
        corners.add(position);
        corners.add(uv);
        corners.add(normal);
        hasUvs |= uv != ObjVertices.NONE;
        return corners.size() / 3 - 1;
    }

    Mesh build(boolean withPolypaint) {
        int count = corners.size() / 3;
        Memory.reserve((long) count * BYTES_PER_VERTEX / 2 + (long) indices.size() * Integer.BYTES, "Reading the OBJ");
        boolean hasColors = IntStream.range(0, count).anyMatch(vertex -> lists.hasColor(corners.getInt(3 * vertex)));
        boolean painted = !hasColors && withPolypaint && !lists.polypaint.isEmpty();
        double[] positions = new double[3 * count];
        float[] uvs = hasUvs ? new float[2 * count] : null;
        float[] normals = kind.hasNormals() ? new float[3 * count] : null;
        float[] colors = hasColors || painted ? new float[3 * count] : null;
        for (int vertex = 0; vertex < count; vertex++) {
            int position = corners.getInt(3 * vertex);
            int uv = corners.getInt(3 * vertex + 1);
            lists.positions.getElements(3 * position, positions, 3 * vertex, 3);
            if (uvs != null && uv != ObjVertices.NONE) {
                lists.uvs.getElements(2 * uv, uvs, 2 * vertex, 2);
            }
            if (normals != null) {
                lists.copyNormal(corners.getInt(3 * vertex + 2), normals, 3 * vertex);
            }
            for (int channel = 0; colors != null && channel < 3; channel++) {
                colors[3 * vertex + channel] =
                        painted ? lists.polypaint.color(position, channel) : lists.color(position, channel);
            }
        }
        return MeshSource.builder()
                .mode(kind.mode())
                .positions(positions)
                .indices(indices.toIntArray())
                .uvs(uvs)
                .normals(normals)
                .flat(normals == null)
                .colors(colors)
                .build()
                .mesh();
    }
}
