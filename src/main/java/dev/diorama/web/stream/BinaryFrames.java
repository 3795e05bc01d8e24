package dev.diorama.web.stream;

import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.view.DrawItems;
import dev.diorama.view.DrawList;
import dev.diorama.web.wire.CameraJson;
import dev.diorama.web.wire.DrawListJson.LightInView;
import dev.diorama.web.wire.DrawListJson.Settings;
import dev.diorama.web.wire.JsonOutput;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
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
    private static final int HEADER_BYTES = 80;
    private static final int PLACE_BYTES = 70;
    private static final int RESET = 1;
    private static final int TRUNCATED = 2;
    /** A buffer this large is not kept for small frames: the first frame is often far the largest. */
    private static final int WORTH_FREEING = 1 << 20;

    private record JsonPart(
            @Nullable Matrix4dc view,
            @Nullable Matrix4dc projection,
            @Nullable CameraJson camera,
            @Nullable Settings settings,
            @Nullable List<LightInView> lights,
            @Nullable List<ClientLooks.Definition> looks) {
        static final JsonPart EMPTY = new JsonPart(null, null, null, null, null, null);
    }

    private final MoveRecords moveRecords = new MoveRecords();
    private final IntArrayList moves = new IntArrayList();
    /** Pairs of an item and its look. */
    private final IntArrayList places = new IntArrayList();

    private final double[] matrix = new double[Matrices.STRIDE];
    private final double[] oldMatrix = new double[Matrices.STRIDE];
    private Numbers numbers = new Numbers();
    private ClientLooks looks = new ClientLooks();
    /** For each item of the frame being sent, and of the one before. */
    private int[] handles = IntArrays.EMPTY_ARRAY;

    private int[] oldHandles = IntArrays.EMPTY_ARRAY;
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    @Override
    public int send(Frame frame, Socket socket) {
        if (frame.isReset()) {
            numbers = new Numbers();
            looks = new ClientLooks();
        }
        DrawItems items = frame.list().items();
        ItemDiff diff = frame.items();
        Vec3 origin = frame.list().camera().eye();
        assignHandles(diff, items);
        long recordBytes = sortChanges(diff, items, origin) + (long) diff.removed.size() * Integer.BYTES;
        byte[] json = jsonPart(frame);
        ByteBuffer out = room(HEADER_BYTES + json.length + recordBytes);
        writeHeader(frame, json.length, out);
        out.put(json);
        for (int i = 0; i < diff.removed.size(); i++) {
            out.putInt(oldHandles[diff.removed.getInt(i)]);
        }
        for (int i = 0; i < places.size(); i += 2) {
            writePlace(diff, items, places.getInt(i), places.getInt(i + 1), out);
        }
        for (int i = 0; i < moves.size(); i++) {
            items.meshMatrix(moves.getInt(i), matrix, 0);
            moveRecords.write(handles[moves.getInt(i)], matrix, origin, out);
        }
        int bytes = out.position();
        socket.send(out.flip());
        return bytes;
    }

    private void assignHandles(ItemDiff diff, DrawItems items) {
        int[] spare = oldHandles;
        oldHandles = handles;
        handles = IntArrays.grow(spare, items.size(), 0);
        for (int i = 0; i < diff.removed.size(); i++) {
            numbers.giveBack(oldHandles[diff.removed.getInt(i)]);
            looks.release(diff.before().part(diff.removed.getInt(i)));
        }
        for (int item = 0; item < items.size(); item++) {
            handles[item] = diff.match(item) == ItemDiff.NEW ? numbers.take() : oldHandles[diff.match(item)];
        }
    }

    /** Sorts the changed items into moves and places, and returns at least the bytes that they take. */
    private long sortChanges(ItemDiff diff, DrawItems items, Vec3 origin) {
        moves.clear();
        places.clear();
        long bytes = 0;
        for (int i = 0; i < diff.changed.size(); i++) {
            int item = diff.changed.getInt(i);
            int match = diff.match(item);
            if (match == ItemDiff.NEW) {
                // Three bytes for a character of the id at most, and the part's number.
                bytes += items.node(item).length() * 3L + 12;
            } else if (onlyMoved(items, item, diff.before(), match, origin)) {
                moves.add(item);
                bytes += MoveRecords.BYTES;
                continue;
            } else {
                looks.release(diff.before().part(match));
            }
            places.add(item);
            places.add(looks.acquire(items.part(item)));
            bytes += PLACE_BYTES;
        }
        return bytes;
    }

    private boolean onlyMoved(DrawItems items, int item, DrawItems before, int match, Vec3 origin) {
        items.meshMatrix(item, matrix, 0);
        before.meshMatrix(match, oldMatrix, 0);
        return items.part(item).equals(before.part(match)) && moveRecords.fits(oldMatrix, matrix, origin);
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
                defined.isEmpty() ? null : defined);
        return part.equals(JsonPart.EMPTY) ? NOTHING : JsonOutput.toBytes(part);
    }

    private void writeHeader(Frame frame, int jsonBytes, ByteBuffer out) {
        DrawList list = frame.list();
        Vec3 origin = list.camera().eye();
        out.put(MAGIC)
                .putInt((frame.isReset() ? RESET : 0) | (list.stats().truncated() ? TRUNCATED : 0))
                .putInt((int) frame.number())
                .putInt(HEADER_BYTES)
                .putDouble((double) list.revision())
                .putDouble(list.time())
                .putDouble(origin.x())
                .putDouble(origin.y())
                .putDouble(origin.z())
                .putInt(list.stats().visited())
                .putInt(list.stats().planeTests())
                .putInt(jsonBytes)
                .putInt(frame.items().removed.size())
                .putInt(places.size() / 2)
                .putInt(moves.size());
    }

    private void writePlace(ItemDiff diff, DrawItems items, int item, int look, ByteBuffer out) {
        items.meshMatrix(item, matrix, 0);
        out.putInt(handles[item]).putInt(look);
        for (int i = 0; i < 9; i++) {
            out.putFloat((float) matrix[i]);
        }
        out.putDouble(matrix[9]).putDouble(matrix[10]).putDouble(matrix[11]);
        byte[] key = diff.match(item) == ItemDiff.NEW ? items.key(item).getBytes(StandardCharsets.UTF_8) : NOTHING;
        out.putShort((short) key.length).put(key);
    }

    private ByteBuffer room(long bytes) {
        if (bytes > buffer.capacity() || (buffer.capacity() > WORTH_FREEING && bytes < buffer.capacity() / 16)) {
            long capacity = bytes + bytes / 4;
            Memory.require(capacity > Integer.MAX_VALUE ? Long.MAX_VALUE : capacity, "A frame of this many items");
            buffer = ByteBuffer.allocate((int) capacity).order(ByteOrder.LITTLE_ENDIAN);
        }
        return buffer.clear();
    }
}
