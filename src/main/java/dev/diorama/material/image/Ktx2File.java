package dev.diorama.material.image;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.Isolation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** A KTX2 texture. Only its largest level is used, since the mipmaps are made anew. */
final class Ktx2File {
    private static final byte[] SIGNATURE = HexFormat.of().parseHex("ab4b5458203230bb0d0a1a0a");
    private static final int WIDTH = 20;
    private static final int HEIGHT = 24;
    private static final int HEADER = 80;

    private Ktx2File() {}

    static boolean recognises(byte[] bytes) {
        return bytes.length >= SIGNATURE.length
                && Arrays.equals(bytes, 0, SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length);
    }

    static ImageFile open(byte[] bytes, Limits limits) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (bytes.length < HEADER || file.getInt(WIDTH) <= 0 || file.getInt(HEIGHT) <= 0) {
            throw Refusal.invalid("The KTX2 image is damaged: it has no valid header.");
        }
        int width = file.getInt(WIDTH);
        int height = file.getInt(HEIGHT);
        return new WholeFile(
                "ktx2",
                bytes,
                width,
                height,
                0,
                () -> Isolation.run(Ktx2Job.class, "The KTX2 image", file, limits, width, height));
    }
}
