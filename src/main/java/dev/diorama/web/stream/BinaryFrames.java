package dev.diorama.web.stream;

import dev.diorama.codec.component.CameraJson;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.json.JsonOutput;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawList;
import dev.diorama.web.wire.view.DrawListJson.LabelInView;
import dev.diorama.web.wire.view.DrawListJson.LightInView;
import dev.diorama.web.wire.view.DrawListJson.Settings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Frames in the binary form that {@code docs/stream.md} lays out. */
final class BinaryFrames implements FrameFormat {
    private static final byte[] MAGIC = "DIOF".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] NOTHING = {};
    private static final int HEADER_BYTES = 124;
    private static final int RECORD_COUNTS = 68;
    private static final int RESET = 1;
    private static final int TRUNCATED = 2;
    private static final int POINTS_TRUNCATED = 4;
    private static final int REFINING = 8;
    /** A buffer this large is not kept for small frames: the first frame is often far the largest. */
    private static final int WORTH_FREEING = 1 << 20;

    private record JsonPart(
            @Nullable Matrix4dc view,
            @Nullable Matrix4dc projection,
            @Nullable CameraJson camera,
            @Nullable Settings settings,
            @Nullable List<LightInView> lights,
            @Nullable List<List<Double>> clip,
            @Nullable List<LabelInView> labels,
            @Nullable List<Watched> watched,
            @Nullable List<ClientLooks.Definition> looks) {
        static final JsonPart EMPTY = new JsonPart(null, null, null, null, null, null, null, null, null);
    }

    private final ItemRecords items = new ItemRecords(false);
    private final ItemRecords casters = new ItemRecords(true);
    private Numbers numbers = new Numbers();
    private ClientLooks looks = new ClientLooks();
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    @Override
    public int send(Frame frame, Socket socket) {
        if (frame.isReset()) {
            numbers = new Numbers();
            looks = new ClientLooks();
        }
        DrawList list = frame.list();
        Vec3 origin = list.camera().eye();

        long recordBytes = items.plan(frame.items(), origin, numbers, looks)
                + casters.plan(frame.casters(), origin, numbers, looks);
        byte[] json = jsonPart(frame);

        ByteBuffer out = room(HEADER_BYTES + json.length + recordBytes);
        writeHeader(frame, json.length, out);
        out.position(HEADER_BYTES).put(json);
        out.putInt(RECORD_COUNTS, items.writeRemoves(out) + casters.writeRemoves(out));
        out.putInt(RECORD_COUNTS + 4, items.writePlaces(out) + casters.writePlaces(out));
        out.putInt(RECORD_COUNTS + 8, items.writeMoves(out) + casters.writeMoves(out));
        out.putInt(RECORD_COUNTS + 12, items.writePoses(out) + casters.writePoses(out));
        int bytes = out.position();
        socket.send(out.flip());
        return bytes;
    }

    private byte[] jsonPart(Frame frame) {
        CameraJson camera = frame.cameraIfChanged();
        List<ClientLooks.Definition> defined = looks.endFrame();
        JsonPart part = new JsonPart(
                camera == null ? null : frame.list().camera().view(Vec3.ZERO),
                camera == null ? null : frame.list().camera().projection(),
                camera,
                frame.settingsIfChanged(),
                frame.lightsIfChanged(),
                frame.clipIfChanged(),
                frame.labelsIfChanged(),
                frame.watched(),
                defined.isEmpty() ? null : defined);
        return part.equals(JsonPart.EMPTY) ? NOTHING : JsonOutput.toBytes(part);
    }

    /** All but the numbers of records. */
    private static void writeHeader(Frame frame, int jsonBytes, ByteBuffer out) {
        DrawList list = frame.list();
        Vec3 origin = list.camera().eye();
        out.put(MAGIC)
                .putInt((frame.isReset() ? RESET : 0)
                        | (list.stats().truncated() ? TRUNCATED : 0)
                        | (list.stats().tiles().truncated() ? POINTS_TRUNCATED : 0)
                        | (list.stats().tiles().refining() ? REFINING : 0))
                .putInt((int) frame.number())
                .putInt(HEADER_BYTES)
                .putDouble((double) list.revision())
                .putDouble(list.time())
                .putDouble(origin.x())
                .putDouble(origin.y())
                .putDouble(origin.z())
                .putInt(list.stats().visited())
                .putInt(list.stats().planeTests())
                .putInt(jsonBytes);
        CullStats.Removed removed = list.stats().removed();
        out.position(RECORD_COUNTS + 4 * Integer.BYTES)
                .putInt(removed.frustum())
                .putInt(removed.portals())
                .putInt(removed.size())
                .putInt(removed.occlusion())
                .putInt(removed.budget())
                .putInt(list.stats().simplified())
                .putDouble((double) list.stats().triangles())
                .putInt(list.lighting().dropped())
                .putInt((int) Math.min(list.stats().points(), 0xFFFF_FFFFL));
    }

    private ByteBuffer room(long bytes) {
        if (bytes > buffer.capacity() || (buffer.capacity() > WORTH_FREEING && bytes < buffer.capacity() / 16)) {
            long capacity = bytes + bytes / 4;
            Memory.reserve(capacity > Integer.MAX_VALUE ? Long.MAX_VALUE : capacity, "A frame of this many items");
            buffer = ByteBuffer.allocate((int) capacity).order(ByteOrder.LITTLE_ENDIAN);
        }
        return buffer.clear();
    }

    @Override
    public long heapBytes() {
        return buffer.capacity();
    }
}
