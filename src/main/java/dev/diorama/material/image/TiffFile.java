package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Limits;
import dev.diorama.guard.isolation.Isolation;
import java.nio.ByteBuffer;
import java.util.Set;

/** A TIFF's first picture. A child process reads it, since its tags can make the reader allocate any amount. */
final class TiffFile {
    private static final Set<String> SIGNATURES = Set.of("II*\0", "MM\0*", "II+\0", "MM\0+");

    private TiffFile() {}

    static boolean recognises(byte[] bytes) {
        return bytes.length >= 8 && SIGNATURES.contains(new String(bytes, 0, 4, ISO_8859_1));
    }

    static ImageFile open(byte[] bytes, Limits limits) {
        ByteBuffer size = ByteBuffer.wrap(run(bytes, limits, TiffJob.SIZE));
        return new WholeFile("tiff", bytes, size.getInt(), size.getInt(), 0, () -> run(bytes, limits, TiffJob.TEXELS));
    }

    private static byte[] run(byte[] bytes, Limits limits, int wanted) {
        return Isolation.run(TiffJob.class, "The TIFF", ByteBuffer.wrap(bytes), limits, wanted);
    }
}
