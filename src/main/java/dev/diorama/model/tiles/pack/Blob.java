package dev.diorama.model.tiles.pack;

import dev.diorama.geometry.array.ContentHash;
import java.nio.ByteBuffer;

/** Where some bytes are in a {@link Pack}. */
public record Blob(long start, int length, int checksum) {
    public static final int BYTES = 16;

    public static Blob from(ByteBuffer in) {
        return new Blob(in.getLong(), in.getInt(), in.getInt());
    }

    public ByteBuffer putIn(ByteBuffer out) {
        return out.putLong(start).putInt(length).putInt(checksum);
    }

    static int checksumOf(byte[] bytes) {
        return (int) ContentHash.checksum(bytes);
    }
}
