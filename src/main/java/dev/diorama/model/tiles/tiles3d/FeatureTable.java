package dev.diorama.model.tiles.tiles3d;

import static java.util.Objects.requireNonNull;

import dev.diorama.json.Value;
import java.nio.ByteBuffer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The header and the feature table that a {@code b3dm} and a {@code pnts} start with. */
final class FeatureTable {
    private static final int HEADER_BYTES = 28;

    final Value json;

    /** What follows the tables. */
    final ByteBuffer rest;

    final boolean hasBatchTable;
    private final ByteBuffer binary;

    FeatureTable(ByteBuffer file) {
        ByteBuffer header = TileJson.range(file, 0, HEADER_BYTES);
        long jsonBytes = Integer.toUnsignedLong(header.getInt(12));
        long binaryBytes = Integer.toUnsignedLong(header.getInt(16));
        long batchBytes = Integer.toUnsignedLong(header.getInt(20)) + Integer.toUnsignedLong(header.getInt(24));
        long end = HEADER_BYTES + jsonBytes + binaryBytes + batchBytes;
        rest = TileJson.range(file, end, file.limit() - end);
        json = TileJson.parse(TileJson.range(file, HEADER_BYTES, jsonBytes));
        binary = TileJson.range(file, HEADER_BYTES + jsonBytes, binaryBytes);
        hasBatchTable = batchBytes > 0;
    }

    /** Null if the table has no such column. */
    @Nullable
    ByteBuffer column(String name, long bytes) {
        Value reference = json.get(name);
        return reference == null
                ? null
                : TileJson.range(binary, TileJson.count(reference.required("byteOffset")), bytes);
    }

    int count(String name) {
        Value value = json.required(name);
        return value.json().isObject()
                ? Math.max(0, requireNonNull(column(name, Integer.BYTES)).getInt())
                : TileJson.count(
                        value.json().isArray() && value.json().size() == 1
                                ? value.elements().get(0)
                                : value);
    }

    /** Zero if the table lacks it. */
    Vector3d vector(String name) {
        Value value = json.get(name);
        if (value == null || !value.json().isObject()) {
            return value == null ? new Vector3d() : value.vector().toJoml();
        }
        ByteBuffer floats = requireNonNull(column(name, 3 * Float.BYTES));
        return new Vector3d(floats.getFloat(), floats.getFloat(), floats.getFloat());
    }
}
