package dev.diorama.codec;

import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a record in pieces, so that none is too large for a database row or for one array. */
public final class RecordWriter {
    private static final int LARGEST_PIECE = 1 << 18;
    private static final int LONGEST_VALUE = 10;
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FLOATS =
            MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);

    private final List<byte[]> pieces;
    private final boolean growsInHeap;
    private byte[] piece = new byte[256];
    private int size;

    public RecordWriter() {
        this.pieces = new ArrayList<>();
        this.growsInHeap = true;
    }

    /** For a list that keeps its pieces outside the heap. To ask for memory then would only force collections. */
    public RecordWriter(List<byte[]> spool) {
        this.pieces = spool;
        this.growsInHeap = false;
    }

    public RecordWriter u8(int value) {
        makeRoom();
        piece[size++] = (byte) value;
        return this;
    }

    public RecordWriter flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    /** Seven bits a byte, the lowest first; the top bit says that more follow. */
    public RecordWriter count(long value) {
        makeRoom();
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            piece[size++] = (byte) (rest | 0x80);
        }
        piece[size++] = (byte) rest;
        return this;
    }

    static int bytesOfCount(long value) {
        return (Long.SIZE - Long.numberOfLeadingZeros(value | 1) + 6) / 7;
    }

    public RecordWriter f64(double value) {
        makeRoom();
        DOUBLES.set(piece, size, value);
        size += Double.BYTES;
        return this;
    }

    RecordWriter f32(float value) {
        makeRoom();
        FLOATS.set(piece, size, value);
        size += Float.BYTES;
        return this;
    }

    /** As {@link #f64} or {@link #f32} for each. */
    public void column(double[] values, boolean asFloats) {
        int width = asFloats ? Float.BYTES : Double.BYTES;
        for (int from = 0, count; from < values.length; from += count) {
            makeRoomFor((long) (values.length - from) * width);
            count = Math.min(values.length - from, (piece.length - size) / width);
            if (asFloats) {
                for (int i = 0; i < count; i++) {
                    FLOATS.set(piece, size + i * Float.BYTES, (float) values[from + i]);
                }
            } else {
                ByteBuffer.wrap(piece, size, count * width)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asDoubleBuffer()
                        .put(values, from, count);
            }
            size += count * width;
        }
    }

    public void bytes(byte[] values) {
        for (int from = 0, count; from < values.length; from += count) {
            makeRoomFor(values.length - from);
            count = Math.min(values.length - from, piece.length - size);
            System.arraycopy(values, from, piece, size, count);
            size += count;
        }
    }

    private void makeRoomFor(long bytes) {
        if (piece.length < LARGEST_PIECE && size + bytes > piece.length) {
            piece = Arrays.copyOf(piece, (int) Math.min(LARGEST_PIECE, size + bytes + LONGEST_VALUE));
        }
        makeRoom();
    }

    /** By UTF-16 units and not as UTF-8, which could not keep the broken surrogate pair that a model may have in a name. */
    public RecordWriter text(String value) {
        count(value.length());
        for (int i = 0; i < value.length(); i++) {
            count(value.charAt(i));
        }
        return this;
    }

    /** One piece at least. */
    public List<byte[]> finish() {
        pieces.add(Arrays.copyOf(piece, size));
        return pieces;
    }

    /** No value is split between two pieces. */
    private void makeRoom() {
        if (piece.length - size < LONGEST_VALUE) {
            growOrStartAnother();
        }
    }

    private void growOrStartAnother() {
        if (piece.length < LARGEST_PIECE) {
            piece = Arrays.copyOf(piece, Math.min(LARGEST_PIECE, piece.length * 4));
        } else {
            if (growsInHeap) {
                Memory.reserve(HeapSizes.ofArray(size), "Storing more of the write");
            }
            pieces.add(Arrays.copyOf(piece, size));
            size = 0;
        }
    }
}
