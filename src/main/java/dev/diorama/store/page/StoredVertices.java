package dev.diorama.store.page;

import dev.diorama.codec.PackedArrays;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.StoredArrays;
import dev.diorama.codec.Values;
import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.geometry.mesh.WrittenArrays;
import dev.diorama.geometry.rig.MorphTarget;
import dev.diorama.geometry.rig.Rig;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored forms of a mesh's arrays. They are those that are drawn, so loading works nothing out again. */
final class StoredVertices {
    private StoredVertices() {}

    static void write(Mesh mesh, RecordWriter out) {
        out.text(mesh.hash()).text(mesh.primitive().name());
        PackedArrays.writeQuickly(mesh.positions(), out);
        IntBuffer indices = mesh.indices();
        boolean countsUp = IntStream.range(0, indices.limit()).allMatch(i -> indices.get(i) == i);
        if (countsUp) {
            out.flag(true).count(indices.limit());
        } else {
            StoredArrays.write(indices, out.flag(false));
        }
        write(mesh.normals(), out);
        write(mesh.colors(), out);
        write(mesh.uvs(), out);
        VertexExtras extras = mesh.extras();
        write(extras.secondUvs(), out);
        write(extras.tangents(), out);
        write(extras.sizes(), out);
        Values.optional(extras.rig(), out, rig -> write(rig, out));
    }

    static Mesh read(RecordReader in) {
        String hash = in.text();
        return new Mesh(
                Primitive.valueOf(in.text()),
                StoredArrays.doubles(in, true),
                in.flag() ? IntStream.range(0, in.count()).toArray() : StoredArrays.ints(in),
                floats(in),
                floats(in),
                floats(in),
                new VertexExtras(floats(in), floats(in), floats(in), Values.optional(in, () -> rig(in))),
                hash,
                null);
    }

    private static void write(Rig rig, RecordWriter out) {
        StoredArrays.write(rig.joints(), out.count(rig.influences()));
        PackedArrays.writeQuickly(rig.weights(), out);
        out.count(rig.targets().size());
        for (MorphTarget target : rig.targets()) {
            write(target.positions(), out);
            write(target.normals(), out);
        }
    }

    private static Rig rig(RecordReader in) {
        return new Rig(
                in.count(),
                StoredArrays.ints(in),
                StoredArrays.floats(in, true),
                Stream.generate(() -> new MorphTarget(floats(in), floats(in)))
                        .limit(in.count())
                        .toList());
    }

    static void write(WrittenArrays written, RecordWriter out) {
        out.flag(written.hasIndices());
        Values.optional(written.ownIndices(), out, own -> StoredArrays.write(IntBuffer.wrap(own), out));
        write(NumberArrays.readOnly(written.ownNormals()), out.flag(written.hasNormals()));
        out.count(written.colorWidth());
    }

    static WrittenArrays readWritten(RecordReader in) {
        return new WrittenArrays(
                in.flag(), Values.optional(in, () -> StoredArrays.ints(in)), in.flag(), floats(in), in.count(), null);
    }

    private static void write(@Nullable FloatBuffer values, RecordWriter out) {
        Values.optional(values, out, present -> PackedArrays.writeQuickly(present, out));
    }

    private static float @Nullable [] floats(RecordReader in) {
        return Values.optional(in, () -> StoredArrays.floats(in, true));
    }
}
