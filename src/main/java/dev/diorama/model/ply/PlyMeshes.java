package dev.diorama.model.ply;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.polygon.Polygons;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.ply.PlyTable.Column;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes meshes of a PLY's tables. */
final class PlyMeshes {
    private static final int BYTES_PER_VERTEX = 64;
    private static final int BYTES_PER_TRIANGLE = 64;

    /** {@code texture} counts the header's; it may name none of them. */
    record Piece(Mesh mesh, int texture) {}

    private final Loading loading;
    private final int count;
    private final double[] positions;
    private final float @Nullable [] normals;
    private final float @Nullable [] colors;
    private final float @Nullable [] uvs;

    PlyMeshes(PlyTable vertices, Loading loading) {
        this.loading = loading;
        count = vertices.count();
        List<Column> xyz = vertices.scalars("x y z");
        if (xyz.isEmpty()) {
            throw Refusal.invalid("The PLY is damaged: its vertices have no x, y and z.");
        }
        loading.reserve((long) BYTES_PER_VERTEX * count);
        positions = new double[3 * count];
        Arrays.setAll(positions, i -> xyz.get(i % 3).get(i / 3));
        List<Column> directions = vertices.scalars("nx ny nz", "normal_x normal_y normal_z");
        normals = directions.stream()
                        .allMatch(axis -> axis.values().doubleStream().allMatch(value -> value == 0))
                ? null
                : floats(directions);
        colors = PlyColors.of(vertices, loading);
        List<Column> coordinates = vertices.scalars("s t", "u v", "texture_u texture_v", "texture_s texture_t");
        uvs = coordinates.isEmpty() ? null : floats(coordinates);
        for (int i = 1; uvs != null && i < uvs.length; i += 2) {
            uvs[i] = 1 - uvs[i];
        }
    }

    List<Piece> read(@Nullable PlyTable faces, @Nullable PlyTable strips, @Nullable PlyTable edges, int textures) {
        List<Piece> pieces = new ArrayList<>();
        if (faces != null && faces.count() > 0) {
            float[] faceColors = faceColors(faces);
            Map<Integer, IntList> groups = byTexture(faces, textures);
            groups.forEach((texture, rows) ->
                    pieces.add(new Piece(faces(faces, rows, faceColors, groups.size() > 1), texture)));
        }
        if (strips != null && strips.count() > 0) {
            pieces.add(new Piece(strips(strips), 0));
        }
        List<Column> ends = edges == null ? List.of() : edges.scalars("vertex1 vertex2");
        if (edges != null && !ends.isEmpty() && edges.count() > 0) {
            int[] lines = IntStream.range(0, 2 * edges.count())
                    .map(i -> vertex(ends.get(i % 2), i / 2))
                    .toArray();
            pieces.add(new Piece(
                    shared(MeshMode.LINES, lines).normals(null).build().mesh(), 0));
        }
        pieces.removeIf(piece -> piece.mesh().primitiveCount() == 0);
        return pieces.isEmpty() && count > 0
                ? points().stream().map(mesh -> new Piece(mesh, 0)).toList()
                : pieces;
    }

    /** The rows of the faces. MeshLab gives −1 to those without a texture. */
    private Map<Integer, IntList> byTexture(PlyTable faces, int textures) {
        loading.reserve(2L * Integer.BYTES * faces.count());
        List<Column> numbers = faces.scalars("texnumber");
        Map<Integer, IntList> groups = new TreeMap<>();
        for (int face = 0; face < faces.count(); face++) {
            int texture = numbers.isEmpty() || textures == 0
                    ? 0
                    : Math.max(-1, (int) numbers.get(0).get(face));
            if (texture > 0 && texture >= textures) {
                loading.warn("Some faces name a texture that the PLY's header does not list; they have none.");
                texture = -1;
            }
            groups.computeIfAbsent(texture, any -> new IntArrayList()).add(face);
        }
        return groups;
    }

    /** A scan's colours hold its light already, so its normals are left out. Depth cameras write NaN where they saw nothing. */
    private List<Mesh> points() {
        int[] seen = IntStream.range(0, count).filter(this::isFinite).toArray();
        if (seen.length < count) {
            loading.warn((count - seen.length) + " points that are not finite are left out.");
        }
        return seen.length == 0
                ? List.of()
                : List.of(shared(MeshMode.POINTS, seen)
                        .normals(colors == null ? normals : null)
                        .build()
                        .mesh());
    }

    private static boolean isEven(float[] rgba) {
        return rgba.length == 0 || Arrays.equals(rgba, 4, rgba.length, rgba, 0, rgba.length - 4);
    }

    /** A file may have both kinds of colour, with one value all through the kind that was never painted. */
    private float @Nullable [] faceColors(PlyTable faces) {
        float[] faceColors = colors == null || isEven(colors) ? PlyColors.of(faces, loading) : null;
        return colors != null && faceColors != null && isEven(faceColors) ? null : faceColors;
    }

    /** One of {@code several} meshes takes only its own corners, so that each does not hold every vertex. */
    private Mesh faces(PlyTable faces, IntList rows, float @Nullable [] faceColors, boolean several) {
        Column lists = vertexLists(faces);
        Column cornerUvs = faces.list("texcoord");
        boolean loose = cornerUvs != null || faceColors != null || several;
        IntArrayList indices = new IntArrayList();
        FloatArrayList looseUvs = new FloatArrayList();
        FloatArrayList looseColors = new FloatArrayList();
        IntArrayList ring = new IntArrayList();
        for (int row = 0; row < rows.size(); row++) {
            int face = rows.getInt(row);
            ring.clear();
            for (int at = lists.start(face); at < lists.end(face); at++) {
                ring.add(vertex(lists, at));
            }
            if (ring.size() < 3) {
                loading.warn("Faces with fewer than three corners are left out.");
                continue;
            }
            loading.reserve((ring.size() - 2L) * (BYTES_PER_TRIANGLE + (loose ? 6 * BYTES_PER_VERTEX : 0)));
            for (int corner : Polygons.triangulate(positions, ring)) {
                indices.add(ring.getInt(corner));
                if (cornerUvs != null) {
                    int at = cornerUvs.start(face) + 2 * corner;
                    boolean given = at + 1 < cornerUvs.end(face);
                    looseUvs.add(given ? Limits.usableOrZero(cornerUvs.get(at)) : 0);
                    looseUvs.add(given ? 1 - Limits.usableOrZero(cornerUvs.get(at + 1)) : 0);
                }
                if (faceColors != null) {
                    looseColors.addElements(looseColors.size(), faceColors, 4 * face, 4);
                }
            }
        }
        if (!loose) {
            return shared(MeshMode.TRIANGLES, indices.toIntArray()).build().mesh();
        }
        double[] corners = new double[3 * indices.size()];
        Arrays.setAll(corners, i -> positions[3 * indices.getInt(i / 3) + i % 3]);
        return MeshSource.builder()
                .positions(corners)
                .normals(spread(normals, 3, indices))
                .flat(normals == null)
                .colors(faceColors == null ? spread(colors, 4, indices) : looseColors.toFloatArray())
                .uvs(cornerUvs == null ? spread(uvs, 2, indices) : looseUvs.toFloatArray())
                .build()
                .mesh();
    }

    /** An index of −1 starts a new strip. */
    private Mesh strips(PlyTable strips) {
        Column lists = vertexLists(strips);
        loading.reserve((long) BYTES_PER_TRIANGLE * lists.values().size());
        IntArrayList indices = new IntArrayList();
        for (int strip = 0; strip < strips.count(); strip++) {
            int length = 0;
            for (int at = lists.start(strip); at < lists.end(strip); at++) {
                length = lists.get(at) == -1 ? 0 : length + 1;
                if (length >= 3) {
                    indices.add(vertex(lists, at - 1 - length % 2));
                    indices.add(vertex(lists, at - 2 + length % 2));
                    indices.add(vertex(lists, at));
                }
            }
        }
        return shared(MeshMode.TRIANGLES, indices.toIntArray()).build().mesh();
    }

    /** Vertices that are not finite, and so not in use, are set to zero. */
    private MeshSource.Builder shared(MeshMode mode, int[] indices) {
        boolean allFinite = IntStream.range(0, count).allMatch(this::isFinite);
        return MeshSource.builder()
                .mode(mode)
                .positions(
                        allFinite
                                ? positions
                                : DoubleStream.of(positions)
                                        .map(value -> Limits.isUsable(value) ? value : 0)
                                        .toArray())
                .indices(indices)
                .normals(normals)
                .flat(normals == null)
                .colors(colors)
                .uvs(uvs);
    }

    private int vertex(Column indices, int at) {
        double index = indices.get(at);
        if (index < 0 || index >= count || index != (int) index) {
            throw Refusal.invalid(
                    "The PLY is damaged: it names vertex " + (long) index + ", but has " + count + " vertices.");
        }
        if (!isFinite((int) index)) {
            throw Refusal.invalid("The PLY is damaged: vertex " + (int) index
                    + " has a coordinate that is not a finite number within ±1e30.");
        }
        return (int) index;
    }

    private boolean isFinite(int vertex) {
        return Limits.isUsable(positions[3 * vertex])
                && Limits.isUsable(positions[3 * vertex + 1])
                && Limits.isUsable(positions[3 * vertex + 2]);
    }

    private float[] floats(List<Column> columns) {
        int width = columns.size();
        float[] values = new float[width * count];
        for (int i = 0; i < values.length; i++) {
            values[i] = Limits.usableOrZero(columns.get(i % width).get(i / width));
        }
        return values;
    }

    private static Column vertexLists(PlyTable faces) {
        Column lists = faces.list("vertex_indices", "vertex_index");
        if (lists == null) {
            throw Refusal.invalid("The PLY is damaged: its faces have no list 'vertex_indices'.");
        }
        return lists;
    }

    private static float @Nullable [] spread(float @Nullable [] values, int width, IntList indices) {
        if (values == null) {
            return null;
        }
        float[] spread = new float[width * indices.size()];
        for (int i = 0; i < indices.size(); i++) {
            System.arraycopy(values, width * indices.getInt(i), spread, width * i, width);
        }
        return spread;
    }
}
