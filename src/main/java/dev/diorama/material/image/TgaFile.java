package dev.diorama.material.image;

import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;

/** A Targa image, which models from games and older tools use as their textures. */
final class TgaFile {
    private static final int HEADER = 18;
    private static final int INDEXED = 1;
    private static final int TRUE_COLOR = 2;
    private static final int GREY = 3;
    private static final int PACKED = 8;
    private static final int FROM_RIGHT = 0x10;
    private static final int FROM_TOP = 0x20;
    private static final int ALPHA_BITS = 0x0F;
    private static final int LONGEST_RUN = 128;

    private final byte[] bytes;

    private TgaFile(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The format has no mark, so this asks whether the header makes sense. */
    static boolean recognises(byte[] bytes) {
        if (bytes.length <= HEADER) {
            return false;
        }
        TgaFile file = new TgaFile(bytes);
        boolean depthFits = switch (file.kind()) {
            case INDEXED -> bytes[1] == 1 && bytes[16] == 8 && isColorDepth(bytes[7]);
            case GREY -> bytes[1] == 0 && (bytes[16] == 8 || bytes[16] == 16);
            case TRUE_COLOR -> (bytes[1] == 0 || bytes[1] == 1) && isColorDepth(bytes[16]);
            default -> false;
        };
        return depthFits && file.width() > 0 && file.height() > 0 && (bytes[17] & 0xC0) == 0;
    }

    private static boolean isColorDepth(int bits) {
        return bits == 15 || bits == 16 || bits == 24 || bits == 32;
    }

    static ImageFile open(byte[] bytes) {
        TgaFile file = new TgaFile(bytes);
        return new WholeFile("tga", bytes, file.width(), file.height(), 0, file::decode);
    }

    private int width() {
        return unsignedShort(12);
    }

    private int height() {
        return unsignedShort(14);
    }

    private byte[] decode() {
        int width = width();
        int count = width * height();
        int size = bytesOf(bytes[16]);
        int at = paletteStart() + bytes[1] * unsignedShort(5) * bytesOf(bytes[7]);
        ByteBuffer rgba = ByteBuffer.allocate(4 * count);
        boolean anyAlpha = false;
        for (int pixel = 0; pixel < count; ) {
            int packet = (bytes[2] & PACKED) == 0 ? 0 : unsigned(at++);
            boolean repeats = packet >= LONGEST_RUN;
            for (int end = Math.min(count, pixel + packet % LONGEST_RUN + 1); pixel < end; pixel++) {
                int color = pixelAt(at);
                int x = (bytes[17] & FROM_RIGHT) == 0 ? pixel % width : width - 1 - pixel % width;
                int y = (bytes[17] & FROM_TOP) == 0 ? height() - 1 - pixel / width : pixel / width;
                rgba.putInt(4 * (y * width + x), color);
                anyAlpha |= (color & 0xFF) != 0;
                at += repeats && pixel + 1 < end ? 0 : size;
            }
        }
        // Writers that have no alpha to give leave it all at 0.
        for (int alpha = 3; !anyAlpha && alpha < rgba.limit(); alpha += 4) {
            rgba.put(alpha, (byte) 0xFF);
        }
        return rgba.array();
    }

    private int pixelAt(int at) {
        return switch (kind()) {
            case INDEXED -> colorAt(paletteStart() + (unsigned(at) - unsignedShort(3)) * bytesOf(bytes[7]), bytes[7]);
            case GREY ->
                SampledFile.pack(unsigned(at), unsigned(at), unsigned(at), bytes[16] == 16 ? unsigned(at + 1) : 255);
            default -> colorAt(at, bytes[16]);
        };
    }

    private int colorAt(int at, int depth) {
        if (depth > 16) {
            return SampledFile.pack(
                    unsigned(at + 2), unsigned(at + 1), unsigned(at), depth == 32 ? unsigned(at + 3) : 255);
        }
        int bits = unsignedShort(at);
        boolean clear = (bytes[17] & ALPHA_BITS) > 0 && bits < 0x8000;
        return SampledFile.pack(
                (bits >> 10 & 31) * 255 / 31, (bits >> 5 & 31) * 255 / 31, (bits & 31) * 255 / 31, clear ? 0 : 255);
    }

    private int kind() {
        return bytes[2] & ~PACKED;
    }

    private int paletteStart() {
        return HEADER + unsigned(0);
    }

    private static int bytesOf(int bits) {
        return (bits + 7) / 8;
    }

    private int unsigned(int at) {
        if (at < 0 || at >= bytes.length) {
            throw Refusal.invalid("The TGA is damaged: it is cut short.");
        }
        return Byte.toUnsignedInt(bytes[at]);
    }

    private int unsignedShort(int at) {
        return unsigned(at) | unsigned(at + 1) << 8;
    }
}
