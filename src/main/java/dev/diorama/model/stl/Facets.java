package dev.diorama.model.stl;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Memory;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.model.Loading;
import dev.diorama.model.Surfaces;
import dev.diorama.scene.component.Part;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects loose triangles, and joins their corners where those coincide: that leaves about a sixth of the vertices. */
final class Facets {
    private static final int BYTES_PER_CORNER = 12;
    private static final int BYTES_PER_VERTEX = 64;
    private static final int BYTES_PER_COLORED_CORNER = 64;
    private static final int BYTES_PER_MESH = 1024;

    private final Loading loading;
    private final DoubleArrayList positions = new DoubleArrayList();
    private final IntArrayList indices = new IntArrayList();

    /** By a hash of the position. Two positions with one hash are merely not joined. */
    private final Long2IntOpenHashMap vertices = new Long2IntOpenHashMap();

    Facets(Loading loading, int expected) {
        this.loading = loading;
        loading.reserve(BYTES_PER_MESH);
        Memory.reserve(3L * expected * (BYTES_PER_CORNER + BYTES_PER_VERTEX / 4), "Reading the STL");
        indices.ensureCapacity(3 * expected);
        vertices.defaultReturnValue(-1);
    }

    void addCorner(double x, double y, double z) {
        long hash = mix(mix(mix(0, x), y), z);
        int vertex = vertices.get(hash);
        double[] known = positions.elements();
        if (vertex < 0 || known[3 * vertex] != x || known[3 * vertex + 1] != y || known[3 * vertex + 2] != z) {
            loading.reserve(BYTES_PER_VERTEX);
            vertex = positions.size() / 3;
            vertices.put(hash, vertex);
            positions.add(x);
            positions.add(y);
            positions.add(z);
        }
        loading.reserve(BYTES_PER_CORNER);
        indices.add(vertex);
    }

    /** One part, or none if there are no triangles. {@code colors} gives each triangle's. */
    List<Part> parts(@Nullable IntFunction<Color> colors) {
        if (indices.isEmpty()) {
            return List.of();
        }
        if (colors != null
                && IntStream.range(1, indices.size() / 3)
                        .anyMatch(facet -> !colors.apply(facet).equals(colors.apply(0)))) {
            return List.of(Surfaces.part(colored(colors)));
        }
        Mesh mesh = MeshSource.builder()
                .positions(positions.toDoubleArray())
                .indices(indices.toIntArray())
                .flat(true)
                .build()
                .mesh();
        Material plain = Surfaces.of(mesh);
        return List.of(new Part(
                SizedMesh.of(mesh),
                colors == null
                        ? plain
                        : plain.toBuilder().color(colors.apply(0)).build()));
    }

    private Mesh colored(IntFunction<Color> colors) {
        loading.reserve((long) BYTES_PER_COLORED_CORNER * indices.size());
        double[] corners = new double[3 * indices.size()];
        float[] rgb = new float[corners.length];
        for (int corner = 0; corner < indices.size(); corner++) {
            positions.getElements(3 * indices.getInt(corner), corners, 3 * corner, 3);
            Color color = colors.apply(corner / 3);
            rgb[3 * corner] = (float) color.red();
            rgb[3 * corner + 1] = (float) color.green();
            rgb[3 * corner + 2] = (float) color.blue();
        }
        return MeshSource.builder()
                .positions(corners)
                .colors(rgb)
                .flat(true)
                .build()
                .mesh();
    }

    private static long mix(long hash, double coordinate) {
        return HashCommon.murmurHash3(hash + Double.doubleToRawLongBits(coordinate + 0.0)) + 1;
    }
}
