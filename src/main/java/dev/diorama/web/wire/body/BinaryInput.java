package dev.diorama.web.wire.body;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads a binary body. No count is believed before the bytes that it promises are seen to be there. */
public final class BinaryInput {
    private static final int MAGIC_LENGTH = 4;

    private final ByteBuffer bytes;

    public BinaryInput(byte[] body) {
        bytes = ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC_LENGTH);
    }

    public static boolean startsWith(byte[] body, String magic) {
        return body.length >= MAGIC_LENGTH
                && Arrays.equals(body, 0, MAGIC_LENGTH, magic.getBytes(StandardCharsets.US_ASCII), 0, MAGIC_LENGTH);
    }

    public long u32(String what) {
        return Integer.toUnsignedLong(take(Integer.BYTES, what).getInt());
    }

    public int flags(int known) {
        int flags = (int) u32("flags");
        if ((flags & ~known) != 0) {
            throw Refusal.unparseable("The binary body has unknown flags: " + Integer.toUnsignedString(flags & ~known));
        }
        return flags;
    }

    /** The bytes of so many strings, each a length of 16 bits and that many bytes of UTF-8. */
    public ByteBuffer shortStrings(int count, String what) {
        int start = bytes.position();
        for (int i = 0; i < count; i++) {
            need(Short.BYTES, what);
            int length = Short.toUnsignedInt(bytes.getShort());
            need(length, what);
            bytes.position(bytes.position() + length);
        }
        return bytes.slice(start, bytes.position() - start);
    }

    public double[] reals(long count, boolean areFloats, String what) {
        ByteBuffer source = take(count * (areFloats ? Float.BYTES : Double.BYTES), what);
        Memory.reserve(count * Double.BYTES, "Reading the " + what);
        double[] values = new double[(int) count];
        if (areFloats) {
            for (int i = 0; i < values.length; i++) {
                values[i] = source.getFloat(i * Float.BYTES);
            }
        } else {
            source.asDoubleBuffer().get(values);
        }
        return values;
    }

    public float[] floats(long count, String what) {
        ByteBuffer source = take(count * Float.BYTES, what);
        Memory.reserve(source.remaining(), "Reading the " + what);
        float[] values = new float[(int) count];
        source.asFloatBuffer().get(values);
        return values;
    }

    public byte[] bytes(long count, String what) {
        ByteBuffer source = take(count, what);
        Memory.reserve(count, "Reading the " + what);
        byte[] values = new byte[(int) count];
        source.get(values);
        return values;
    }

    public int[] ints(long count, String what) {
        ByteBuffer source = take(count * Integer.BYTES, what);
        Memory.reserve(source.remaining(), "Reading the " + what);
        int[] values = new int[(int) count];
        source.asIntBuffer().get(values);
        return values;
    }

    public void need(long length, String what) {
        if (length > bytes.remaining()) {
            throw Refusal.unparseable("The binary body ends too soon: the " + what + " need " + length
                    + " bytes at offset " + bytes.position() + ", and " + bytes.remaining() + " are left.");
        }
    }

    public void expectEnd() {
        if (bytes.hasRemaining()) {
            throw Refusal.unparseable("The binary body has " + bytes.remaining()
                    + " bytes more than its header accounts for. Check the flags and counts.");
        }
    }

    private ByteBuffer take(long length, String what) {
        need(length, what);
        ByteBuffer taken = bytes.slice(bytes.position(), (int) length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.position(bytes.position() + (int) length);
        return taken;
    }
}
