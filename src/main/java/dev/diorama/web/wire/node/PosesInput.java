package dev.diorama.web.wire.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.edit.PoseBatch;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.change.IdList;
import dev.diorama.web.wire.body.BinaryInput;
import dev.diorama.web.wire.body.JsonCursor;
import dev.diorama.web.wire.body.JsonInput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** Reads many poses, as JSON or in the binary form that {@code docs/live-data.md} lays out. */
public final class PosesInput {
    private static final String MAGIC = "DIOP";
    private static final int POSITIONS = 1;
    private static final int ROTATIONS = 2;
    private static final int SCALES = 4;
    private static final int FLOATS = 8;
    private static final int BYTES_PER_ID = 64;

    /** {@code type} is there when the poses come as a message on the stream. */
    private static final List<String> FIELDS = List.of("ids", "positions", "rotations", "scales", "type");

    private record Known(ByteBuffer encoded, IdList ids) {}

    /** By the checksum of their bytes. */
    private static final BudgetedCache<Long, Known> KNOWN = new BudgetedCache<>(
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)), Budget.HEAP.limit() / 16);

    private PosesInput() {}

    public static boolean isBinary(byte[] body) {
        return BinaryInput.startsWith(body, MAGIC);
    }

    public static PoseBatch read(byte[] body, JsonInput json) {
        return isBinary(body) ? readBinary(new BinaryInput(body)) : json.read(body, PosesInput::readJson);
    }

    private static PoseBatch readJson(JsonCursor json) {
        List<List<String>> ids = new ArrayList<>(1);
        Map<String, double[]> arrays = new HashMap<>();
        json.forEachField(FIELDS, field -> {
            if (field.equals("type")) {
                json.value().choice("transforms");
            } else if (field.equals("ids")) {
                ids.add(json.strings());
            } else if (!json.isNull()) {
                arrays.put(field, json.numbers());
            }
        });
        if (ids.isEmpty()) {
            throw Refusal.invalid("The body needs the field 'ids'.").at("");
        }
        return new PoseBatch(
                IdList.of(ids.get(0)), arrays.get("positions"), arrays.get("rotations"), arrays.get("scales"));
    }

    private static PoseBatch readBinary(BinaryInput in) {
        int flags = in.flags(POSITIONS | ROTATIONS | SCALES | FLOATS);
        long count = in.u32("count");
        in.need(count * Short.BYTES, "ids");
        IdList ids = readIds(in.shortStrings((int) count, "ids"));
        boolean floats = (flags & FLOATS) != 0;
        double[] positions = (flags & POSITIONS) == 0 ? null : in.reals(count * 3, floats, "positions");
        double[] rotations = (flags & ROTATIONS) == 0 ? null : in.reals(count * 4, floats, "rotations");
        double[] scales = (flags & SCALES) == 0 ? null : in.reals(count * 3, floats, "scales");
        in.expectEnd();
        return new PoseBatch(ids, positions, rotations, scales);
    }

    /** Ids whose bytes have come before are not made into strings again. */
    private static IdList readIds(ByteBuffer encoded) {
        CRC32C checksum = new CRC32C();
        checksum.update(encoded.duplicate());
        Known known = KNOWN.get(checksum.getValue());
        if (known != null && known.encoded().equals(encoded)) {
            return known.ids();
        }
        List<String> ids = new ArrayList<>();
        for (ByteBuffer rest = encoded.duplicate().order(ByteOrder.LITTLE_ENDIAN); rest.hasRemaining(); ) {
            int length = Short.toUnsignedInt(rest.getShort());
            Memory.reserve(BYTES_PER_ID + 2L * length, "Reading the ids");
            ids.add(new String(rest.array(), rest.arrayOffset() + rest.position(), length, UTF_8));
            rest.position(rest.position() + length);
        }
        IdList list = IdList.of(ids);
        if (list.isShared()) {
            ByteBuffer copy =
                    ByteBuffer.allocate(encoded.remaining()).put(encoded).flip();
            KNOWN.put(checksum.getValue(), new Known(copy, list), copy.capacity() + list.heapBytes());
        }
        return list;
    }
}
