package dev.diorama.store.format;

import dev.diorama.guard.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a record in pieces, so that none is too large for a database row or for one array. */
final class RecordWriter {
    private static final int LARGEST_PIECE = 1 << 18;
    private static final int LONGEST_VALUE = 10;

    private final List<byte[]> pieces;
    private ByteBuffer piece = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    RecordWriter() {
        this(new ArrayList<>());
    }

    RecordWriter(List<byte[]> pieces) {
        this.pieces = pieces;
    }

    RecordWriter u8(int value) {
        room().put((byte) value);
        return this;
    }

    RecordWriter flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    /** Seven bits a byte, the lowest first; the top bit says that more follow. */
    RecordWriter count(long value) {
        ByteBuffer out = room();
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
        return this;
    }

    RecordWriter f64(double value) {
        room().putDouble(value);
        return this;
    }

    RecordWriter f32(float value) {
        room().putFloat(value);
        return this;
    }

    /** By UTF-16 units and not as UTF-8, which could not keep the broken surrogate pair that a model may have in a name. */
    RecordWriter text(String value) {
        count(value.length());
        for (int i = 0; i < value.length(); i++) {
            count(value.charAt(i));
        }
        return this;
    }

    /** One piece at least. */
    List<byte[]> finish() {
        pieces.add(Arrays.copyOf(piece.array(), piece.position()));
        return pieces;
    }

    /** No value is split between two pieces. */
    private ByteBuffer room() {
        if (piece.remaining() >= LONGEST_VALUE) {
            return piece;
        }
        if (piece.capacity() < LARGEST_PIECE) {
            piece = ByteBuffer.allocate(piece.capacity() * 4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(piece.flip());
        } else {
            Memory.require(8L * LARGEST_PIECE, "Storing more of the write");
            pieces.add(Arrays.copyOf(piece.array(), piece.position()));
            piece.clear();
        }
        return piece;
    }
}
