package dev.diorama.geometry.mesh;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** New values for a run of a mesh's vertices. It takes its arrays over. Whatever is null stays as it is. */
public final class VertexRange {
    private final @Nullable Integer start;
    private final double @Nullable [] positions;
    private final float @Nullable [] normals;
    private final float @Nullable [] colors;
    private final float @Nullable [] uvs;
    private final int @Nullable [] indices;

    /** With no {@code start} the run follows the last vertex. {@code indices} always follow the last index. */
    public VertexRange(
            @Nullable Integer start,
            double @Nullable [] positions,
            float @Nullable [] normals,
            float @Nullable [] colors,
            float @Nullable [] uvs,
            int @Nullable [] indices) {
        this.start = start;
        this.positions = positions;
        this.normals = normals;
        this.colors = colors;
        this.uvs = uvs;
        this.indices = indices;
    }

    /** Gives the builder new arrays, where they change, or refuses with a pointer into the range. */
    public void applyTo(MeshSource.Builder mesh) {
        int before = mesh.vertexCount();
        int from = requireNonNullElse(start, before);
        if (from > before) {
            throw Refusal.invalid("start is " + from + ", past the end of a mesh of " + before + " vertices.")
                    .at("/start");
        }
        if (positions != null && positions.length % 3 != 0) {
            throw Refusal.invalid("positions needs 3 numbers a vertex, but has " + positions.length + " in all.")
                    .at("/positions");
        }
        int after = Math.max(before, positions == null ? 0 : from + positions.length / 3);
        Memory.reserve(after * (3L * Double.BYTES + 9 * Float.BYTES), "Changing the mesh");
        if (positions != null) {
            mesh.positions = Arrays.copyOf(mesh.positions, after * 3);
            System.arraycopy(positions, 0, mesh.positions, from * 3, positions.length);
        }
        Run run = new Run(from, positions == null ? null : positions.length / 3, before, after);
        mesh.normals = run.write("normals", mesh.normals, normals, 3);
        mesh.colors = run.write("colors", mesh.colors, colors, colorWidth(mesh, before, after));
        mesh.uvs = run.write("uvs", mesh.uvs, uvs, 2);
        if (indices != null) {
            appendIndices(mesh, indices, before, after);
        }
    }

    private int colorWidth(MeshSource.Builder mesh, int before, int after) {
        if (before > 0 && mesh.colors != null) {
            return mesh.colors.length / before;
        }
        return colors != null && colors.length == 4 * after ? 4 : 3;
    }

    private static void appendIndices(MeshSource.Builder mesh, int[] more, int before, int after) {
        if (mesh.indices == null && before > 0) {
            throw Refusal.invalid("The mesh has no indices to add to.").at("/indices");
        }
        for (int i = 0; i < more.length; i++) {
            if (more[i] < 0 || more[i] >= after) {
                throw Refusal.invalid("indices[" + i + "] is " + more[i] + ", out of range for a mesh of " + after
                                + " vertices.")
                        .at("/indices/" + i);
            }
        }
        mesh.indices = mesh.indices == null
                ? more
                : IntStream.concat(IntStream.of(mesh.indices), IntStream.of(more))
                        .toArray();
    }

    /** {@code count} is null if no positions say how long the run is. The mesh's vertices are counted before and after. */
    private record Run(int from, @Nullable Integer count, int before, int after) {
        float @Nullable [] write(String field, float @Nullable [] current, float @Nullable [] given, int width) {
            boolean has = current != null && before > 0;
            if (given == null) {
                if (has && after > before) {
                    throw Refusal.invalid("The mesh has " + field + ", so its new vertices need them too.")
                            .at("");
                }
                return after > before ? null : current;
            }
            if (!has && before > 0) {
                throw Refusal.invalid("The mesh has no " + field + " of its own. Give them for all its vertices first.")
                        .at("/" + field);
            }
            if (count != null
                    ? given.length != count * width
                    : given.length % width != 0 || from + given.length / width > after) {
                throw Refusal.invalid(field + " needs " + width
                                + " numbers for each vertex of the range, which must end within the mesh, but has "
                                + given.length + " in all.")
                        .at("/" + field);
            }
            float[] changed = current == null ? new float[after * width] : Arrays.copyOf(current, after * width);
            System.arraycopy(given, 0, changed, from * width, given.length);
            return changed;
        }
    }
}
