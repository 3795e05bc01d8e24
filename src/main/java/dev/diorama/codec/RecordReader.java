package dev.diorama.codec;

import dev.diorama.guard.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;

/** Reads what a {@link RecordWriter} wrote, holding one piece at a time. */
public final class RecordReader {
    private final Iterator<byte[]> pieces;
    private ByteBuffer piece = ByteBuffer.allocate(0);

    public RecordReader(Iterator<byte[]> pieces) {
        this.pieces = pieces;
    }

    public boolean hasMore() {
        return next().hasRemaining();
    }

    public int u8() {
        return Byte.toUnsignedInt(next().get());
    }

    public boolean flag() {
        return u8() != 0;
    }

    public long longCount() {
        ByteBuffer in = next();
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = in.get();
            value |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return value;
            }
        }
    }

    public int count() {
        return Math.toIntExact(longCount());
    }

    public double f64() {
        return next().getDouble();
    }

    public float f32() {
        return next().getFloat();
    }

    /** As {@link #f64} or {@link #f32} for each. */
    void column(double[] values, boolean asFloats) {
        int width = asFloats ? Float.BYTES : Double.BYTES;
        for (int from = 0, count; from < values.length; from += count) {
            ByteBuffer in = next();
            // A record that ends too soon fails at the one number.
            count = Math.max(1, Math.min(values.length - from, in.remaining() / width));
            for (int i = from; i < from + count; i++) {
                values[i] = asFloats ? in.getFloat() : in.getDouble();
            }
        }
    }

    public byte[] bytes(int length) {
        Memory.reserve(length, "Loading a mesh");
        byte[] values = new byte[length];
        for (int from = 0, count; from < length; from += count) {
            ByteBuffer in = next();
            count = Math.max(1, Math.min(length - from, in.remaining()));
            in.get(values, from, count);
        }
        return values;
    }

    public String text() {
        char[] units = new char[count()];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) longCount();
        }
        return new String(units);
    }

    private ByteBuffer next() {
        while (!piece.hasRemaining() && pieces.hasNext()) {
            piece = ByteBuffer.wrap(pieces.next()).order(ByteOrder.LITTLE_ENDIAN);
        }
        return piece;
    }
}
