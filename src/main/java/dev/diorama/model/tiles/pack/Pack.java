package dev.diorama.model.tiles.pack;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;

/** The bytes of a tiled model: {@link Blob}s in a row, the last of which is its {@link TileIndex}. Any thread may read. */
@FunctionalInterface
public interface Pack {
    /** Fills the buffer with the bytes from {@code start} on. */
    void read(long start, ByteBuffer into);

    /** The result is charged to the thread's reservation. */
    default byte[] read(Blob blob) {
        Memory.reserve(blob.length(), "Loading a tile");
        byte[] bytes = new byte[blob.length()];
        read(blob.start(), ByteBuffer.wrap(bytes));
        if (Blob.checksumOf(bytes) != blob.checksum()) {
            throw Refusal.unavailable("A stored tile is damaged: it does not match its checksum.");
        }
        return bytes;
    }
}
