package dev.diorama.web.wire.mesh;

import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Names;
import dev.diorama.web.wire.body.BinaryInput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The binary form of a mesh, as {@code docs/formats.md} lays it out. */
public final class BinaryMesh {
    private static final String MAGIC = "DIOM";
    private static final List<MeshMode> MODES = List.of(
            MeshMode.POINTS,
            MeshMode.LINES,
            MeshMode.LINE_LOOP,
            MeshMode.LINE_STRIP,
            MeshMode.TRIANGLES,
            MeshMode.TRIANGLE_STRIP,
            MeshMode.TRIANGLE_FAN,
            MeshMode.POLYGON);
    private static final int NORMALS = 1;
    private static final int COLORS = 2;
    private static final int UVS = 4;
    private static final int INDICES = 8;
    private static final int DOUBLES = 16;
    private static final int FLAT = 32;
    // Only written.
    private static final int SECOND_UVS = 64;
    private static final int TANGENTS = 128;
    private static final int SIZES = 256;
    private static final int RIG = 512;

    private static final long ALL_ACTIVE = 0xFFFF_FFFFL;

    private final ByteBuffer chunk = ByteBuffer.allocate(1 << 15).order(ByteOrder.LITTLE_ENDIAN);
    private final OutputStream out;

    private BinaryMesh(OutputStream out) {
        this.out = out;
    }

    public static boolean recognises(byte[] body) {
        return BinaryInput.startsWith(body, MAGIC);
    }

    static MeshSource read(byte[] body) {
        BinaryInput in = new BinaryInput(body);
        long mode = in.u32("mode");
        if (mode >= MODES.size()) {
            throw Refusal.unparseable("The binary mesh has the mode " + mode + "; modes go from 0 to 7.");
        }
        int flags = in.flags(NORMALS | COLORS | UVS | INDICES | DOUBLES | FLAT);
        long vertices = in.u32("vertex count");
        long indices = in.u32("index count");
        if (indices > 0 && (flags & INDICES) == 0) {
            throw Refusal.unparseable("The binary mesh counts " + indices + " indices, and lacks their flag, 8.");
        }
        long active = in.u32("activeCount");
        MeshSource.Builder mesh = MeshSource.builder()
                .mode(MODES.get((int) mode))
                .flat((flags & FLAT) != 0)
                .activeCount(active == ALL_ACTIVE ? null : Integer.valueOf((int) Math.min(active, Integer.MAX_VALUE)))
                .positions(in.reals(vertices * 3, (flags & DOUBLES) == 0, "positions"))
                .normals((flags & NORMALS) == 0 ? null : in.floats(vertices * 3, "normals"))
                .colors((flags & COLORS) == 0 ? null : in.floats(vertices * 4, "colours"))
                .uvs((flags & UVS) == 0 ? null : in.floats(vertices * 2, "texture coordinates"))
                .indices((flags & INDICES) == 0 ? null : in.ints(indices, "indices"));
        in.expectEnd();
        return mesh.build();
    }

    /** Normals that were computed are left out, so that what is written reads back as the same mesh. */
    public static void write(MeshJson mesh, OutputStream out) throws IOException {
        new BinaryMesh(out).write(mesh);
    }

    private void write(MeshJson mesh) throws IOException {
        FloatBuffer normals = Boolean.TRUE.equals(mesh.normalsComputed()) ? null : mesh.normals();
        IntBuffer indices = mesh.indices();
        boolean doubles = needsDoubles(mesh.positions());
        chunk.put(MAGIC.getBytes(StandardCharsets.US_ASCII))
                .putInt(MODES.stream().map(Names::of).toList().indexOf(mesh.mode()))
                .putInt((normals == null ? 0 : NORMALS)
                        | (mesh.colors() == null ? 0 : COLORS)
                        | (mesh.uvs() == null ? 0 : UVS)
                        | (indices == null ? 0 : INDICES)
                        | (doubles ? DOUBLES : 0)
                        | (mesh.shading() == null ? 0 : FLAT)
                        | flagsOf(mesh.extras()))
                .putInt(mesh.vertexCount())
                .putInt(indices == null ? 0 : indices.limit())
                .putInt(mesh.activeCount() == null ? (int) ALL_ACTIVE : mesh.activeCount());
        for (int i = 0; i < mesh.positions().limit(); i++) {
            if (doubles) {
                room().putDouble(mesh.positions().get(i));
            } else {
                room().putFloat((float) mesh.positions().get(i));
            }
        }
        writeAttribute(normals, mesh.vertexCount(), 3);
        writeAttribute(mesh.colors(), mesh.vertexCount(), 4);
        writeAttribute(mesh.uvs(), mesh.vertexCount(), 2);
        for (int i = 0; indices != null && i < indices.limit(); i++) {
            room().putInt(indices.get(i));
        }
        writeExtras(mesh.extras(), mesh.vertexCount());
        out.write(chunk.array(), 0, chunk.position());
    }

    private static int flagsOf(MeshJson.Extras extras) {
        return (extras.secondUvs() == null ? 0 : SECOND_UVS)
                | (extras.tangents() == null ? 0 : TANGENTS)
                | (extras.sizes() == null ? 0 : SIZES)
                | (extras.rig() == null ? 0 : RIG);
    }

    private void writeExtras(MeshJson.Extras extras, int vertices) throws IOException {
        writeAttribute(extras.secondUvs(), vertices, 2);
        writeAttribute(extras.tangents(), vertices, 4);
        writeAttribute(extras.sizes(), vertices, 1);
        MeshJson.RigJson rig = extras.rig();
        if (rig == null) {
            return;
        }
        room().putInt(rig.influences()).putInt(rig.targets().size());
        for (int i = 0; i < rig.joints().limit(); i++) {
            room().putInt(rig.joints().get(i));
        }
        writeAttribute(rig.weights(), vertices, rig.influences());
        for (MeshJson.Target target : rig.targets()) {
            room().putInt((target.positions() == null ? 0 : 1) | (target.normals() == null ? 0 : 2));
            writeAttribute(target.positions(), vertices, 3);
            writeAttribute(target.normals(), vertices, 3);
        }
    }

    /** Colours that have no alpha are given one of 1. */
    private void writeAttribute(@Nullable FloatBuffer values, int vertices, int width) throws IOException {
        for (int vertex = 0; values != null && vertex < vertices; vertex++) {
            int given = values.limit() / vertices;
            for (int part = 0; part < width; part++) {
                room().putFloat(part < given ? values.get(vertex * given + part) : 1);
            }
        }
    }

    private static boolean needsDoubles(DoubleBuffer positions) {
        for (int i = 0; i < positions.limit(); i++) {
            if ((float) positions.get(i) != positions.get(i)) {
                return true;
            }
        }
        return false;
    }

    private ByteBuffer room() throws IOException {
        if (chunk.remaining() < Double.BYTES) {
            out.write(chunk.array(), 0, chunk.position());
            chunk.clear();
        }
        return chunk;
    }
}
