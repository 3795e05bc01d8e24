package dev.diorama.store.format;

import static dev.diorama.codec.NumberKind.DOUBLES;
import static dev.diorama.codec.NumberKind.FLOATS;
import static dev.diorama.codec.NumberKind.INTS;

import dev.diorama.codec.NumberKind;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.array.Span;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import java.nio.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one revision, or several in turn, did to a stored mesh. It holds only the numbers that were written, so a growing
 * trail costs the log only its new points. An array that the mesh no longer has is null.
 */
record MeshChange(
        MeshMode mode,
        boolean flat,
        @Nullable Integer activeCount,
        ArrayChange positions,
        @Nullable ArrayChange indices,
        @Nullable ArrayChange normals,
        @Nullable ArrayChange colors,
        @Nullable ArrayChange uvs) {

    /** Writes, in the form that {@link #read} reads, what differs between two versions. */
    static void write(MeshSource before, MeshSource after, RecordWriter out) {
        StoredMesh.writeHead(after.mode(), after.flat(), after.activeCount(), out);
        MeshSource.Changes changes = after.changesFrom(before);
        ArrayChange.write(DOUBLES, after.positions(), changes.positions(), out);
        write(INTS, after.indices(), changes.indices(), out);
        write(FLOATS, after.normals(), changes.normals(), out);
        write(FLOATS, after.colors(), changes.colors(), out);
        write(FLOATS, after.uvs(), changes.uvs(), out);
    }

    private static void write(NumberKind kind, @Nullable Buffer after, List<Span> changed, RecordWriter out) {
        Values.optional(after, out, values -> ArrayChange.write(kind, values, changed, out));
    }

    void write(RecordWriter out) {
        StoredMesh.writeHead(mode, flat, activeCount, out);
        positions.write(out);
        Values.optional(indices, out, change -> change.write(out));
        Values.optional(normals, out, change -> change.write(out));
        Values.optional(colors, out, change -> change.write(out));
        Values.optional(uvs, out, change -> change.write(out));
    }

    static MeshChange read(RecordReader in, boolean packed) {
        return new MeshChange(
                MeshMode.valueOf(in.text()),
                in.flag(),
                Values.optional(in, in::count),
                ArrayChange.read(DOUBLES, in, packed),
                Values.optional(in, () -> ArrayChange.read(INTS, in, packed)),
                Values.optional(in, () -> ArrayChange.read(FLOATS, in, packed)),
                Values.optional(in, () -> ArrayChange.read(FLOATS, in, packed)),
                Values.optional(in, () -> ArrayChange.read(FLOATS, in, packed)));
    }

    /** The one change that does what this and then {@code later} do. Neither is of any more use. */
    MeshChange then(MeshChange later) {
        return new MeshChange(
                later.mode,
                later.flat,
                later.activeCount,
                positions.then(later.positions),
                then(indices, later.indices),
                then(normals, later.normals),
                then(colors, later.colors),
                then(uvs, later.uvs));
    }

    private static @Nullable ArrayChange then(@Nullable ArrayChange earlier, @Nullable ArrayChange later) {
        return earlier == null || later == null ? later : earlier.then(later);
    }

    MeshSource applyTo(MeshSource before) {
        return before.toBuilder()
                .mode(mode)
                .flat(flat)
                .activeCount(activeCount)
                .positions((double[]) positions.applyTo(before.positions()))
                .indices(indices == null ? null : (int[]) indices.applyTo(before.indices()))
                .normals(normals == null ? null : (float[]) normals.applyTo(before.normals()))
                .colors(colors == null ? null : (float[]) colors.applyTo(before.colors()))
                .uvs(uvs == null ? null : (float[]) uvs.applyTo(before.uvs()))
                .build();
    }
}
