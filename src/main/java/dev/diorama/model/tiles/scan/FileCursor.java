package dev.diorama.model.tiles.scan;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.diorama.guard.Memory;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.nio.ByteBuffer;

/** Reads a file forwards through a buffer. */
final class FileCursor {
    /** The most that can be looked {@link #ahead}. */
    static final int WINDOW = 1 << 17;

    private final ScratchFile file;
    private final long length;
    private final ByteBuffer buffer =
            ByteBuffer.allocate(WINDOW).order(LITTLE_ENDIAN).limit(0);

    /** Where in the file the buffer's limit is. */
    private long end;

    FileCursor(ScratchFile file, long start) {
        Memory.reserve(WINDOW, "Reading the cloud");
        this.file = file;
        this.length = file.size();
        this.end = start;
    }

    /** A buffer with so many bytes remaining, unless the file ends sooner. Moving its position moves the cursor. */
    ByteBuffer ahead(int bytes) {
        if (buffer.remaining() < bytes && end < length) {
            buffer.compact();
            int more = (int) Math.min(buffer.remaining(), length - end);
            file.read(end, buffer.limit(buffer.position() + more));
            end += more;
            buffer.flip();
        }
        return buffer;
    }

    /** −1 at the end of the file. */
    int nextByte() {
        return ahead(1).hasRemaining() ? buffer.get() & 0xFF : -1;
    }

    long position() {
        return end - buffer.remaining();
    }

    void seek(long position) {
        long back = end - position;
        if (back >= 0 && back <= buffer.limit()) {
            buffer.position(buffer.limit() - (int) back);
        } else {
            end = position;
            buffer.limit(0);
        }
    }
}
