package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.Isolation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A WebP, cut down to the chunks of its first picture. */
final class WebpFile implements ImageFile {
    private static final int HEADER = 12;
    private static final int CHUNK_HEADER = 8;
    private static final int SIDE_BITS = 14;
    private static final int SIDE_MASK = (1 << SIDE_BITS) - 1;

    /** What an animation's frame holds before its own chunks. */
    private static final int FRAME_HEADER = 16;

    private static final int CANVAS_LENGTH = 10;
    private static final int HAS_ALPHA = 0x10;

    private final ByteBuffer file;
    private final Limits limits;
    private byte[] alpha = {};
    private byte[] picture = {};
    private int width;
    private int height;

    WebpFile(byte[] bytes, Limits limits) {
        this.limits = limits;
        file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = HEADER; picture.length == 0; ) {
            at = readChunk(at);
        }
        if (width == 0 || height == 0) {
            throw damaged("it has no valid header");
        }
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= HEADER && new String(bytes, 0, HEADER, ISO_8859_1).matches("(?s)RIFF....WEBP");
    }

    /** Gives the start of the next chunk. */
    private int readChunk(int at) {
        int data = at + CHUNK_HEADER;
        int length = data <= file.limit() ? file.getInt(at + 4) : -1;
        if (length < 0 || length > file.limit() - data) {
            throw damaged("it is cut short");
        }
        int end = data + length + length % 2;
        String type = new String(file.array(), at, 4, ISO_8859_1);
        if (type.equals("ANMF")) {
            return data + FRAME_HEADER;
        }
        if (type.equals("ALPH")) {
            alpha = Arrays.copyOfRange(file.array(), at, end);
        } else if (type.equals("VP8 ") && length >= 10) {
            width = file.getShort(data + 6) & SIDE_MASK;
            height = file.getShort(data + 8) & SIDE_MASK;
            picture = Arrays.copyOfRange(file.array(), at, end);
        } else if (type.equals("VP8L") && length >= 5) {
            width = (file.getInt(data + 1) & SIDE_MASK) + 1;
            height = (file.getInt(data + 1) >> SIDE_BITS & SIDE_MASK) + 1;
            alpha = new byte[0];
            picture = Arrays.copyOfRange(file.array(), at, end);
        }
        return end;
    }

    @Override
    public String format() {
        return "webp";
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public int workingBytesPerPixel() {
        return 1;
    }

    @Override
    public byte[] stripped() {
        int canvas = alpha.length == 0 ? 0 : CHUNK_HEADER + CANVAS_LENGTH;
        ByteBuffer out = ByteBuffer.allocate(HEADER + canvas + alpha.length + picture.length)
                .order(ByteOrder.LITTLE_ENDIAN);
        out.put(file.array(), 0, HEADER).putInt(4, out.capacity() - CHUNK_HEADER);
        if (canvas > 0) {
            out.put("VP8X".getBytes(ISO_8859_1)).putInt(CANVAS_LENGTH).putInt(HAS_ALPHA);
            out.putShort((short) (width - 1))
                    .put((byte) 0)
                    .putShort((short) (height - 1))
                    .put((byte) 0);
        }
        return out.put(alpha).put(picture).array();
    }

    /** Decoders enlarge a lossy picture's chroma in different ways. */
    @Override
    public boolean isPortable() {
        return false;
    }

    @Override
    public byte[] decode() {
        return Isolation.run(WebpJob.class, "The WebP", ByteBuffer.wrap(stripped()), limits);
    }

    private static Refusal damaged(String cause) {
        return Refusal.invalid("The WebP is damaged: " + cause + ".");
    }
}
