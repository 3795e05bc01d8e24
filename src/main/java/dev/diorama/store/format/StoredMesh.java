package dev.diorama.store.format;

import dev.diorama.geometry.MeshMode;
import dev.diorama.geometry.MeshSource;
import dev.diorama.guard.Memory;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;

/** The stored form of a mesh: as its author wrote it, with nothing that can be worked out. */
final class StoredMesh {
    private StoredMesh() {}

    static void write(MeshSource mesh, RecordWriter out) {
        out.text(mesh.mode().name()).flag(mesh.flat());
        Values.optional(mesh.activeCount(), out, active -> out.count(active));
        DoubleBuffer positions = mesh.positions();
        out.count(positions.remaining());
        while (positions.hasRemaining()) {
            out.f64(positions.get());
        }
        Values.optional(mesh.indices(), out, indices -> {
            out.count(indices.remaining());
            while (indices.hasRemaining()) {
                out.count(indices.get());
            }
        });
        Values.optional(mesh.normals(), out, values -> write(values, out));
        Values.optional(mesh.colors(), out, values -> write(values, out));
        Values.optional(mesh.uvs(), out, values -> write(values, out));
    }

    static MeshSource read(RecordReader in) {
        MeshSource.Builder mesh = MeshSource.builder()
                .mode(MeshMode.valueOf(in.text()))
                .flat(in.flag())
                .activeCount(Values.optional(in, in::count));
        double[] positions = new double[length(in, Double.BYTES)];
        Arrays.setAll(positions, i -> in.f64());
        return mesh.positions(positions)
                .indices(Values.optional(in, () -> ints(in)))
                .normals(Values.optional(in, () -> floats(in)))
                .colors(Values.optional(in, () -> floats(in)))
                .uvs(Values.optional(in, () -> floats(in)))
                .build();
    }

    private static void write(FloatBuffer values, RecordWriter out) {
        out.count(values.remaining());
        while (values.hasRemaining()) {
            out.f32(values.get());
        }
    }

    private static int[] ints(RecordReader in) {
        int[] values = new int[length(in, Integer.BYTES)];
        Arrays.setAll(values, i -> in.count());
        return values;
    }

    private static float[] floats(RecordReader in) {
        float[] values = new float[length(in, Float.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.f32();
        }
        return values;
    }

    private static int length(RecordReader in, int elementBytes) {
        int length = in.count();
        Memory.require((long) length * elementBytes, "Loading a mesh");
        return length;
    }
}
