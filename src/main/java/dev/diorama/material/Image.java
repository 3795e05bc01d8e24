package dev.diorama.material;

import dev.diorama.geometry.ContentHash;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An immutable image, kept in its encoded form and known to decode. Two with the same bytes are equal. */
public final class Image {
    private final byte[] encoded;
    private final String mediaType;
    private final int width;
    private final int height;
    private final String hash;

    Image(byte[] encoded, String mediaType, int width, int height) {
        this.encoded = encoded;
        this.mediaType = mediaType;
        this.width = width;
        this.height = height;
        this.hash = ContentHash.of(encoded);
    }

    public ByteBuffer encoded() {
        return ByteBuffer.wrap(encoded).asReadOnlyBuffer();
    }

    public String mediaType() {
        return mediaType;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public String hash() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Image image && hash.equals(image.hash);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }
}
