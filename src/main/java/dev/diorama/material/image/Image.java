package dev.diorama.material.image;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Cached;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.guard.paging.Page;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An immutable image, kept in its encoded form and known to decode. Two with the same bytes are equal. */
public final class Image {
    /**
     * What is known of an image without its file.
     *
     * @param portable whether browsers decode the file as the server does
     * @param bytes the file's length
     */
    public record Outline(String hash, String format, boolean portable, int width, int height, int bytes) {}

    private final Outline outline;
    private final Cached<byte[]> converted = new Cached<>();

    /** {@link Resident}, which may change once to {@link Paged}. Both are immutable, so a thread may see either. */
    private Object source;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Resident(byte[] file) {}

    private record Paged(Page<byte[]> page) {}

    Image(ImageFile file) {
        byte[] stripped = file.stripped();
        source = new Resident(stripped);
        outline = new Outline(
                ContentHash.of(stripped),
                file.format(),
                file.isPortable(),
                file.width(),
                file.height(),
                stripped.length);
    }

    /** From what {@link #file} gave. */
    public Image(Outline outline, byte[] file) {
        this.outline = outline;
        this.source = new Resident(file);
    }

    /** An image whose file is loaded when it is read, which is then not for use under a scene's lock. */
    public Image(Outline outline, Page<byte[]> file) {
        this.outline = outline;
        this.source = new Paged(file);
    }

    public Outline outline() {
        return outline;
    }

    /** Hands the file to a page, which can load it again. */
    public void pageOut(Page<byte[]> page) {
        if (source instanceof Resident resident) {
            page.offer(resident.file());
            source = new Paged(page);
        }
    }

    /** As it came, less its metadata. Nobody may change it. */
    public byte[] file() {
        Object now = source;
        return now instanceof Paged paged ? paged.page().get() : ((Resident) now).file();
    }

    /** A PNG or JPEG from which every browser gets the server's texels. If the file was none, it is made when first asked for. */
    public ByteBuffer encoded() {
        byte[] encoded = outline.portable() ? file() : converted.get();
        if (encoded == null) {
            encoded = Memory.scratch(() -> Images.encodePng(width(), height(), Images.decodeRgba(this)));
            converted.set(encoded, HeapSizes.of(encoded));
        }
        return ByteBuffer.wrap(encoded).asReadOnlyBuffer();
    }

    /** That of {@link #encoded}. */
    public String mediaType() {
        return "image/" + (outline.portable() ? format() : "png");
    }

    /** That of the file as it came, such as {@code webp}. */
    public String format() {
        return outline.format();
    }

    public int width() {
        return outline.width();
    }

    public int height() {
        return outline.height();
    }

    public String hash() {
        return outline.hash();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Image image && hash().equals(image.hash());
    }

    @Override
    public int hashCode() {
        return hash().hashCode();
    }
}
