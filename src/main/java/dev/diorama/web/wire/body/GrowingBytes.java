package dev.diorama.web.wire.body;

import dev.diorama.guard.Memory;
import java.io.ByteArrayOutputStream;

/** Collects bytes of unknown length, and refuses before they outgrow the heap. */
final class GrowingBytes extends ByteArrayOutputStream {
    private final String work;

    /** {@code work} starts the refusal's message. */
    GrowingBytes(String work) {
        this.work = work;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        long needed = (long) count + length;
        if (needed > buf.length) {
            // The buffer doubles, and is copied once more at the end.
            Memory.reserve(2 * (Math.max(needed, 2L * buf.length) - buf.length), work);
        }
        super.write(bytes, offset, length);
    }
}
