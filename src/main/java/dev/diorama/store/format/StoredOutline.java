package dev.diorama.store.format;

import dev.diorama.codec.Contents;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.StoredArrays;
import dev.diorama.codec.Values;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshOutline;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.RigBounds;
import java.nio.DoubleBuffer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of what is known of a mesh without its arrays. */
public final class StoredOutline {
    private StoredOutline() {}

    public static void write(MeshOutline mesh, RecordWriter out) {
        out.text(mesh.hash()).text(mesh.primitive().name());
        out.count(mesh.vertexCount()).count(mesh.primitiveCount()).count(mesh.attributes());
        Values.optional(mesh.bounds(), out, box -> Values.write(box, out));
        out.f64(mesh.radius()).f64(mesh.largestSize()).count(mesh.rigBytes());
        Values.optional(mesh.rigBounds(), out, rig -> {
            out.count(rig.boxes().size());
            rig.boxes().forEach(boxes -> StoredArrays.write(DoubleBuffer.wrap(boxes), out));
        });
    }

    public static MeshOutline read(RecordReader in) {
        return new MeshOutline(
                in.text(),
                Primitive.valueOf(in.text()),
                in.count(),
                in.count(),
                in.count(),
                Values.optional(in, () -> Values.box(in)),
                in.f64(),
                in.f64(),
                in.longCount(),
                Values.optional(
                        in,
                        () -> new RigBounds(Stream.generate(() -> StoredArrays.doubles(in))
                                .limit(in.count())
                                .toList())));
    }

    static void write(MeshSource.Outline source, RecordWriter out) {
        write(source.mesh(), out);
        StoredMesh.writeHead(source.mode(), source.flat(), source.activeCount(), out);
        out.text(source.written()).count(source.writtenBytes());
    }

    /** With no {@code contents} there is no mesh. */
    static @Nullable MeshSource readSource(RecordReader in, @Nullable Contents contents) {
        MeshSource.Outline outline = new MeshSource.Outline(
                read(in),
                MeshMode.valueOf(in.text()),
                in.flag(),
                Values.optional(in, in::count),
                in.text(),
                in.longCount());
        return contents == null ? null : contents.mesh(outline);
    }
}
