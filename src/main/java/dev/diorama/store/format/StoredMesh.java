package dev.diorama.store.format;

import dev.diorama.codec.PackedArrays;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.StoredArrays;
import dev.diorama.codec.Values;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import org.jspecify.annotations.Nullable;

/** The stored form of a mesh: as its author wrote it, with nothing that can be worked out. */
final class StoredMesh {
    private StoredMesh() {}

    static void write(MeshSource mesh, RecordWriter out) {
        writeHead(mesh.mode(), mesh.flat(), mesh.activeCount(), out);
        PackedArrays.write(mesh.positions(), out);
        Values.optional(mesh.indices(), out, values -> StoredArrays.write(values, out));
        Values.optional(mesh.normals(), out, values -> PackedArrays.write(values, out));
        Values.optional(mesh.colors(), out, values -> PackedArrays.write(values, out));
        Values.optional(mesh.uvs(), out, values -> PackedArrays.write(values, out));
    }

    static void writeHead(MeshMode mode, boolean flat, @Nullable Integer activeCount, RecordWriter out) {
        out.text(mode.name()).flag(flat);
        Values.optional(activeCount, out, active -> out.count(active));
    }

    static MeshSource read(RecordReader in, boolean packed) {
        return MeshSource.builder()
                .mode(MeshMode.valueOf(in.text()))
                .flat(in.flag())
                .activeCount(Values.optional(in, in::count))
                .positions(StoredArrays.doubles(in, packed))
                .indices(Values.optional(in, () -> StoredArrays.ints(in)))
                .normals(Values.optional(in, () -> StoredArrays.floats(in, packed)))
                .colors(Values.optional(in, () -> StoredArrays.floats(in, packed)))
                .uvs(Values.optional(in, () -> StoredArrays.floats(in, packed)))
                .build();
    }
}
