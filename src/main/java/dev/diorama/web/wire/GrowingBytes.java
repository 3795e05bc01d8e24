package dev.diorama.web.wire;

import dev.diorama.guard.Memory;
import java.io.ByteArrayOutputStream;

/** Collects bytes of unknown length, and refuses before they outgrow the heap. */
public final class GrowingBytes extends ByteArrayOutputStream {
    private final String work;

    /** {@code work} starts the refusal's message. */
    public GrowingBytes(String work) {
        this.work = work;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        long needed = (long) count + length;
        if (needed > buf.length) {
            // The buffer doubles, and is copied once more at the end.
            Memory.reserve(3 * needed, work);
        }
        super.write(bytes, offset, length);
    }
}
