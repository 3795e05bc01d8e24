package dev.diorama.web.wire.mesh;

import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Names;
import dev.diorama.material.SrgbBytes;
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

/** The binary form of a mesh, as {@code docs/live-data.md} lays it out. */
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
    /** The colours are bytes, and in sRGB. It implies {@link #COLORS}. */
    private static final int SRGB_BYTES = 1024;
    // Only written.
    private static final int SECOND_UVS = 64;
    private static final int TANGENTS = 128;
    private static final int SIZES = 256;
    private static final int RIG = 512;

    private static final long ALL_ACTIVE = 0xFFFF_FFFFL;

    /** So many numbers fit in a chunk. */
    private static final int BLOCK = 4096;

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
        int flags = in.flags(NORMALS | COLORS | UVS | INDICES | DOUBLES | FLAT | SRGB_BYTES);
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
                .colors(colors(in, flags, vertices * 4))
                .uvs((flags & UVS) == 0 ? null : in.floats(vertices * 2, "texture coordinates"))
                .indices((flags & INDICES) == 0 ? null : in.ints(indices, "indices"));
        in.expectEnd();
        return mesh.buildWithoutLostPoints();
    }

    private static float @Nullable [] colors(BinaryInput in, int flags, long count) {
        if ((flags & SRGB_BYTES) == 0) {
            return (flags & COLORS) == 0 ? null : in.floats(count, "colours");
        }
        byte[] codes = in.bytes(count, "colours");
        Memory.reserve(count * Float.BYTES, "Reading the colours");
        float[] colors = new float[(int) count];
        SrgbBytes.decode(codes, 0, colors);
        return colors;
    }

    /** Normals that were computed are left out, so that what is written reads back as the same mesh.
     *
     * @param compact whether colours are bytes where that is exact, and indices that only count up are left out */
    public static void write(MeshJson mesh, boolean compact, OutputStream out) throws IOException {
        new BinaryMesh(out).write(mesh, compact);
    }

    private void write(MeshJson mesh, boolean compact) throws IOException {
        FloatBuffer normals = Boolean.TRUE.equals(mesh.normalsComputed()) ? null : mesh.normals();
        IntBuffer indices = compact && countsUp(mesh.indices(), mesh.vertexCount()) ? null : mesh.indices();
        FloatBuffer colors = mesh.colors();
        byte[] codes = compact && colors != null && colors.limit() == 4L * mesh.vertexCount()
                ? SrgbBytes.encode(colors, 0)
                : null;
        boolean doubles = needsDoubles(mesh.positions());
        chunk.put(MAGIC.getBytes(StandardCharsets.US_ASCII))
                .putInt(MODES.stream().map(Names::of).toList().indexOf(mesh.mode()))
                .putInt((normals == null ? 0 : NORMALS)
                        | (colors == null ? 0 : COLORS)
                        | (codes == null ? 0 : SRGB_BYTES)
                        | (mesh.uvs() == null ? 0 : UVS)
                        | (indices == null ? 0 : INDICES)
                        | (doubles ? DOUBLES : 0)
                        | (mesh.shading() == null ? 0 : FLAT)
                        | flagsOf(mesh.extras()))
                .putInt(mesh.vertexCount())
                .putInt(indices == null ? 0 : indices.limit())
                .putInt(mesh.activeCount() == null ? (int) ALL_ACTIVE : mesh.activeCount());
        writePositions(mesh.positions(), doubles);
        writeAttribute(normals, mesh.vertexCount(), 3);
        if (codes == null) {
            writeAttribute(colors, mesh.vertexCount(), 4);
        } else {
            flush();
            out.write(codes);
        }
        writeAttribute(mesh.uvs(), mesh.vertexCount(), 2);
        for (int i = 0; indices != null && i < indices.limit(); i++) {
            room().putInt(indices.get(i));
        }
        writeExtras(mesh.extras(), mesh.vertexCount());
        flush();
    }

    private static boolean countsUp(@Nullable IntBuffer indices, int vertices) {
        if (indices == null || indices.limit() != vertices) {
            return false;
        }
        for (int i = 0; i < vertices; i++) {
            if (indices.get(i) != i) {
                return false;
            }
        }
        return true;
    }

    private void writePositions(DoubleBuffer positions, boolean doubles) throws IOException {
        double[] block = new double[BLOCK];
        float[] narrow = new float[BLOCK];
        for (int done = 0; done < positions.limit(); done += BLOCK) {
            int count = Math.min(BLOCK, positions.limit() - done);
            positions.get(done, block, 0, count);
            if (doubles) {
                take(count * Double.BYTES).asDoubleBuffer().put(block, 0, count);
            } else {
                for (int i = 0; i < count; i++) {
                    narrow[i] = (float) block[i];
                }
                take(count * Float.BYTES).asFloatBuffer().put(narrow, 0, count);
            }
        }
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
        if (values != null && values.limit() == (long) vertices * width) {
            for (int done = 0; done < values.limit(); done += BLOCK) {
                int count = Math.min(BLOCK, values.limit() - done);
                take(count * Float.BYTES).asFloatBuffer().put(0, values, done, count);
            }
            return;
        }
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
            flush();
        }
        return chunk;
    }

    /** The next so many bytes, to be filled. */
    private ByteBuffer take(int bytes) throws IOException {
        if (chunk.remaining() < bytes) {
            flush();
        }
        chunk.position(chunk.position() + bytes);
        return chunk.slice(chunk.position() - bytes, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void flush() throws IOException {
        out.write(chunk.array(), 0, chunk.position());
        chunk.clear();
    }
}
