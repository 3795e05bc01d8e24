package dev.diorama.material.image;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Cached;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An immutable image, kept in its encoded form and known to decode. Two with the same bytes are equal. */
public final class Image {
    final byte[] source;
    private final String format;
    private final boolean portable;
    private final int width;
    private final int height;
    private final String hash;
    private final Cached<byte[]> converted = new Cached<>();

    Image(ImageFile file) {
        source = file.stripped();
        format = file.format();
        portable = file.isPortable();
        width = file.width();
        height = file.height();
        hash = ContentHash.of(source);
    }

    /** A PNG or JPEG from which every browser gets the server's texels. If the file was none, it is made when first asked for. */
    public ByteBuffer encoded() {
        byte[] encoded = portable ? source : converted.get();
        if (encoded == null) {
            encoded = Memory.scratch(() -> Images.encodePng(width, height, Images.decodeRgba(this)));
            converted.set(encoded, HeapSizes.of(encoded));
        }
        return ByteBuffer.wrap(encoded).asReadOnlyBuffer();
    }

    /** That of {@link #encoded}. */
    public String mediaType() {
        return "image/" + (portable ? format : "png");
    }

    /** That of the file as it came, such as {@code webp}. */
    public String format() {
        return format;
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
