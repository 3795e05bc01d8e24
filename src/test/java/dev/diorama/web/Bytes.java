package dev.diorama.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/** Writes the binary forms of {@code docs/live-data.md}. */
final class Bytes {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    Bytes(String magic) {
        out.writeBytes(magic.getBytes(US_ASCII));
    }

    /** The start of a pose body, up to its numbers. */
    static Bytes poses(int flags, String... ids) {
        Bytes body = new Bytes("DIOP").u32(flags, ids.length);
        for (String id : ids) {
            byte[] text = id.getBytes(UTF_8);
            body.add(Short.BYTES, buffer -> buffer.putShort((short) text.length));
            body.out.writeBytes(text);
        }
        return body;
    }

    Bytes u32(int... values) {
        return add(Integer.BYTES * values.length, buffer -> buffer.asIntBuffer().put(values));
    }

    Bytes f32(float... values) {
        return add(Float.BYTES * values.length, buffer -> buffer.asFloatBuffer().put(values));
    }

    Bytes f64(double... values) {
        return add(
                Double.BYTES * values.length, buffer -> buffer.asDoubleBuffer().put(values));
    }

    byte[] toArray() {
        return out.toByteArray();
    }

    private Bytes add(int length, Consumer<ByteBuffer> writer) {
        ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        writer.accept(buffer);
        out.writeBytes(buffer.array());
        return this;
    }
}
