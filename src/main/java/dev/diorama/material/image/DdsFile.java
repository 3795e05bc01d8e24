package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.plugins.dds.DDSImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import javax.imageio.ImageReader;

/**
 * The largest level of a DDS's first surface, decoded by TwelveMonkeys. That knows no DX10 header and misreads some BC2
 * and BC3 blocks, so it gets a copy without either.
 */
final class DdsFile {
    private static final int HEADER = 128;
    private static final int DX10_HEADER = 20;
    private static final int HEIGHT = 12;
    private static final int WIDTH = 16;
    private static final int LEVELS = 28;
    private static final int PIXEL_FLAGS = 80;
    private static final int FOUR_CC = 84;
    private static final int HAS_ALPHA = 0x1;
    private static final int HAS_FOUR_CC = 0x4;
    private static final int IS_RGB = 0x40;
    private static final int BLOCK = 16;
    private static final Set<String> COMPRESSIONS = Set.of("DXT1", "DXT2", "DXT3", "DXT4", "DXT5");

    private DdsFile() {}

    static boolean recognises(byte[] bytes) {
        return bytes.length >= 8 && new String(bytes, 0, 8, ISO_8859_1).equals("DDS |\0\0\0");
    }

    static ImageFile open(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (bytes.length
                        <= HEADER + (bytes.length >= HEADER && compression(file).equals("DX10") ? DX10_HEADER : 0)
                || file.getInt(WIDTH) <= 0
                || file.getInt(HEIGHT) <= 0) {
            throw Refusal.invalid("The DDS is damaged: it has no valid header.");
        }
        int width = file.getInt(WIDTH);
        int height = file.getInt(HEIGHT);
        return new WholeFile("dds", bytes, width, height, 20, () -> decode(plain(file), width, height));
    }

    private static byte[] decode(byte[] plain, int width, int height) throws IOException {
        ImageReader reader = new DDSImageReaderSpi().createReaderInstance(null);
        reader.setInput(new ByteArrayImageInputStream(plain));
        return LegacyFile.toRgba(reader.read(0), width, height);
    }

    private static byte[] plain(ByteBuffer file) {
        boolean dx10 = compression(file).equals("DX10");
        int start = HEADER + (dx10 ? DX10_HEADER : 0);
        // No surface that is read has more than four bytes a pixel, or less than a block.
        int length = (int) Math.min(file.limit() - start, 4 * (file.getInt(WIDTH) + 3L) * (file.getInt(HEIGHT) + 3L));
        ByteBuffer copy = ByteBuffer.allocate(HEADER + length).order(ByteOrder.LITTLE_ENDIAN);
        copy.put(file.slice(0, HEADER)).put(file.slice(start, length)).putInt(LEVELS, 1);
        if (dx10) {
            describe(file.getInt(HEADER), copy);
        }
        String compression = compression(copy);
        if (compression.isEmpty() ? (copy.getInt(PIXEL_FLAGS) & IS_RGB) == 0 : !COMPRESSIONS.contains(compression)) {
            throw notRead(compression.isEmpty() ? "luminance, YUV or alpha alone" : Refusal.quote(compression));
        }
        if (!compression.isEmpty() && !compression.equals("DXT1")) {
            boolean explicitAlpha = compression.equals("DXT2") || compression.equals("DXT3");
            for (int at = HEADER; at + BLOCK <= copy.limit(); at += BLOCK) {
                mendBlock(copy, at, explicitAlpha);
            }
        }
        return copy.array();
    }

    /** Says in the old header what a DXGI_FORMAT says in the new. */
    private static void describe(int format, ByteBuffer header) {
        header.position(PIXEL_FLAGS);
        switch (format) {
            case 70, 71, 72 -> header.putInt(HAS_FOUR_CC).put("DXT1".getBytes(ISO_8859_1));
            case 73, 74, 75 -> header.putInt(HAS_FOUR_CC).put("DXT3".getBytes(ISO_8859_1));
            case 76, 77, 78 -> header.putInt(HAS_FOUR_CC).put("DXT5".getBytes(ISO_8859_1));
            case 27, 28, 29 -> putMasks(header, 0xFF, 0xFF0000, 0xFF000000);
            case 87, 90, 91 -> putMasks(header, 0xFF0000, 0xFF, 0xFF000000);
            case 88, 92, 93 -> putMasks(header, 0xFF0000, 0xFF, 0);
            case 79, 80, 81 -> throw notRead("BC4");
            case 82, 83, 84 -> throw notRead("BC5");
            case 94, 95, 96 -> throw notRead("BC6H");
            case 97, 98, 99 -> throw notRead("BC7");
            default -> throw notRead("DXGI format " + format);
        }
    }

    private static void putMasks(ByteBuffer header, int red, int blue, int alpha) {
        header.putInt(IS_RGB | (alpha == 0 ? 0 : HAS_ALPHA)).putInt(0).putInt(32);
        header.putInt(red).putInt(0xFF00).putInt(blue).putInt(alpha);
    }

    /**
     * The reader takes BC2's alphas from the upper half of a byte first. It also applies BC1's rule that a first colour
     * no greater than the second means three colours and a clear texel.
     */
    private static void mendBlock(ByteBuffer blocks, int at, boolean explicitAlpha) {
        if (explicitAlpha) {
            long alphas = blocks.getLong(at);
            blocks.putLong(at, (alphas & 0x0F0F0F0F0F0F0F0FL) << 4 | (alphas >>> 4 & 0x0F0F0F0F0F0F0F0FL));
        }
        char first = blocks.getChar(at + 8);
        char second = blocks.getChar(at + 10);
        if (first <= second) {
            blocks.putChar(at + 8, second).putChar(at + 10, first);
            blocks.putInt(at + 12, first == second ? 0 : blocks.getInt(at + 12) ^ 0x55555555);
        }
    }

    /** Empty for none. */
    private static String compression(ByteBuffer file) {
        return (file.getInt(PIXEL_FLAGS) & HAS_FOUR_CC) == 0
                ? ""
                : ISO_8859_1.decode(file.slice(FOUR_CC, 4)).toString();
    }

    private static Refusal notRead(String kind) {
        return Refusal.invalid(
                "The DDS holds " + kind + "; only BC1 to BC3 (DXT1 to DXT5) and plain RGB are read. Save it as a PNG.");
    }
}
