package dev.diorama.store.format;

import dev.diorama.geometry.MeshMode;
import dev.diorama.geometry.MeshSource;

/** The stored form of a mesh: as its author wrote it, with nothing that can be worked out. */
final class StoredMesh {
    private StoredMesh() {}

    static void write(MeshSource mesh, RecordWriter out) {
        out.text(mesh.mode().name()).flag(mesh.flat());
        Values.optional(mesh.activeCount(), out, active -> out.count(active));
        StoredArrays.write(mesh.positions(), out);
        Values.optional(mesh.indices(), out, values -> StoredArrays.write(values, out));
        Values.optional(mesh.normals(), out, values -> StoredArrays.write(values, out));
        Values.optional(mesh.colors(), out, values -> StoredArrays.write(values, out));
        Values.optional(mesh.uvs(), out, values -> StoredArrays.write(values, out));
    }

    static MeshSource read(RecordReader in) {
        return MeshSource.builder()
                .mode(MeshMode.valueOf(in.text()))
                .flat(in.flag())
                .activeCount(Values.optional(in, in::count))
                .positions(StoredArrays.doubles(in))
                .indices(Values.optional(in, () -> StoredArrays.ints(in)))
                .normals(Values.optional(in, () -> StoredArrays.floats(in)))
                .colors(Values.optional(in, () -> StoredArrays.floats(in)))
                .uvs(Values.optional(in, () -> StoredArrays.floats(in)))
                .build();
    }
}
