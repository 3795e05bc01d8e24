package dev.diorama.material;

import dev.diorama.geometry.ContentHash;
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
    private volatile @Nullable ByteBuffer converted;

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
        ByteBuffer encoded = portable ? ByteBuffer.wrap(source) : converted;
        if (encoded == null) {
            encoded = ByteBuffer.wrap(Images.encodePng(width, height, Images.decodeRgba(this)));
            converted = encoded;
        }
        return encoded.asReadOnlyBuffer();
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
