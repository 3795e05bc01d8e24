package dev.diorama.store.format;

import dev.diorama.geometry.MeshMode;
import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.NumberArrays;
import dev.diorama.geometry.Span;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stored mesh under a run of changes. A change holds, of each array, the new length and the one run of numbers that
 * differs, so a growing trail costs the log only its new points. The mesh is built once, after the last change.
 */
final class MeshDraft {
    private final MeshSource.Builder mesh;
    private double[] positions;
    private int @Nullable [] indices;
    private float @Nullable [] normals;
    private float @Nullable [] colors;
    private float @Nullable [] uvs;

    MeshDraft(MeshSource base) {
        mesh = base.toBuilder();
        positions = NumberArrays.array(base.positions());
        IntBuffer baseIndices = base.indices();
        indices = baseIndices == null
                ? null
                : IntStream.range(0, baseIndices.limit()).map(baseIndices::get).toArray();
        normals = NumberArrays.arrayOrNull(base.normals());
        colors = NumberArrays.arrayOrNull(base.colors());
        uvs = NumberArrays.arrayOrNull(base.uvs());
    }

    static void writeChange(MeshSource before, MeshSource after, RecordWriter out) {
        out.text(after.mode().name()).flag(after.flat());
        Values.optional(after.activeCount(), out, active -> out.count(active));
        MeshSource.Changes changes = after.changesFrom(before);
        StoredArrays.write(run(after.positions(), changes.positions(), out), out);
        Values.optional(after.indices(), out, values -> StoredArrays.write(run(values, changes.indices(), out), out));
        writeChange(after.normals(), changes.normals(), out);
        writeChange(after.colors(), changes.colors(), out);
        writeChange(after.uvs(), changes.uvs(), out);
    }

    private static void writeChange(@Nullable FloatBuffer after, Span changed, RecordWriter out) {
        Values.optional(after, out, values -> StoredArrays.write(run(values, changed, out), out));
    }

    /** Writes the new length and where the run starts, and narrows {@code values} to the run. */
    private static <B extends Buffer> B run(B values, Span changed, RecordWriter out) {
        out.count(values.limit()).count(changed.from());
        values.position(changed.from()).limit(changed.to());
        return values;
    }

    void apply(RecordReader in) {
        mesh.mode(MeshMode.valueOf(in.text())).flat(in.flag()).activeCount(Values.optional(in, in::count));
        positions = changed(positions, in, Double.BYTES, double[]::new, StoredArrays::doubles);
        indices = in.flag() ? changed(indices, in, Integer.BYTES, int[]::new, StoredArrays::ints) : null;
        normals = changed(normals, in);
        colors = changed(colors, in);
        uvs = changed(uvs, in);
    }

    /** The draft must not be changed again. */
    MeshSource build() {
        return mesh.positions(positions)
                .indices(indices)
                .normals(normals)
                .colors(colors)
                .uvs(uvs)
                .build();
    }

    private static float @Nullable [] changed(float @Nullable [] values, RecordReader in) {
        return in.flag() ? changed(values, in, Float.BYTES, float[]::new, StoredArrays::floats) : null;
    }

    /** {@code A} is an array of any kind of number. */
    private static <A> A changed(
            @Nullable A values,
            RecordReader in,
            int elementBytes,
            IntFunction<A> create,
            Function<RecordReader, A> reader) {
        int length = StoredArrays.length(in, elementBytes);
        A result = values != null && Array.getLength(values) == length ? values : create.apply(length);
        if (values != null && Array.getLength(values) != length) {
            System.arraycopy(values, 0, result, 0, Math.min(Array.getLength(values), length));
        }
        int from = in.count();
        A run = reader.apply(in);
        System.arraycopy(run, 0, result, from, Array.getLength(run));
        return result;
    }
}
