package dev.diorama.material;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.Isolation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** A KTX2 texture. Only its largest level is used, since the mipmaps are made anew. */
final class Ktx2File implements ImageFile {
    private static final byte[] SIGNATURE = HexFormat.of().parseHex("ab4b5458203230bb0d0a1a0a");
    private static final int WIDTH = 20;
    private static final int HEIGHT = 24;
    private static final int HEADER = 80;

    private final byte[] bytes;
    private final Limits limits;

    Ktx2File(byte[] bytes, Limits limits) {
        this.bytes = bytes;
        this.limits = limits;
        if (bytes.length < HEADER || width() <= 0 || height() <= 0) {
            throw Refusal.invalid("The KTX2 image is damaged: it has no valid header.");
        }
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= SIGNATURE.length
                && Arrays.equals(bytes, 0, SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length);
    }

    @Override
    public String format() {
        return "ktx2";
    }

    @Override
    public int width() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(WIDTH);
    }

    @Override
    public int height() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(HEIGHT);
    }

    @Override
    public int workingBytesPerPixel() {
        return 0;
    }

    @Override
    public byte[] stripped() {
        return bytes;
    }

    @Override
    public boolean isPortable() {
        return false;
    }

    @Override
    public byte[] decode() {
        return Isolation.run(Ktx2Job.class, "The KTX2 image", ByteBuffer.wrap(bytes), limits, width(), height());
    }
}
