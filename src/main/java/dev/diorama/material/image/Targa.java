package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.plugins.tga.TGAImageReaderSpi;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * A TGA, unpacked by TwelveMonkeys. That refuses an origin on the right and 15-bit colour, and misreads palettes, so it
 * gets the pixels and the palette each under a plain header.
 */
final class Targa {
    private static final int HEADER = 18;
    private static final int INDEXED = 1;
    private static final int TRUE_COLOR = 2;
    private static final int GREY = 3;
    private static final int PACKED = 8;
    private static final int ALPHA_BITS = 0x0F;
    private static final int FROM_RIGHT = 0x10;
    private static final int FROM_TOP = 0x20;
    private static final int FOOTER = 26;
    private static final byte[] FOOTER_END = "TRUEVISION-XFILE.\0".getBytes(ISO_8859_1);

    private final byte[] bytes;
    private final int kind;
    private final int width;
    private final int height;

    private Targa(byte[] bytes) {
        this.bytes = bytes;
        kind = bytes[2] & ~PACKED;
        width = unsignedShort(12);
        height = unsignedShort(14);
    }

    /** The format has no mark, so this asks whether the header makes sense. */
    static boolean recognises(byte[] bytes) {
        if (bytes.length <= HEADER) {
            return false;
        }
        Targa file = new Targa(bytes);
        boolean depthFits = switch (file.kind) {
            case INDEXED -> bytes[1] == 1 && bytes[16] == 8 && isColorDepth(bytes[7]);
            case GREY -> bytes[1] == 0 && (bytes[16] == 8 || bytes[16] == 16);
            case TRUE_COLOR -> (bytes[1] == 0 || bytes[1] == 1) && isColorDepth(bytes[16]);
            default -> false;
        };
        return depthFits && file.width > 0 && file.height > 0 && (bytes[17] & 0xC0) == 0;
    }

    private static boolean isColorDepth(int bits) {
        return bits == 15 || bits == 16 || bits == 24 || bits == 32;
    }

    static ImageFile open(byte[] bytes) {
        Targa file = new Targa(bytes);
        return new WholeFile("tga", bytes, file.width, file.height, 14, file::decode);
    }

    private byte[] decode() throws IOException {
        int paletteStart = HEADER + Byte.toUnsignedInt(bytes[0]);
        int start = paletteStart + bytes[1] * unsignedShort(5) * ((bytes[7] + 7) / 8);
        int type = (kind == TRUE_COLOR ? TRUE_COLOR : GREY) | (bytes[2] & PACKED);
        int[] pixels = unpack(type, bytes[16], width, height, start);
        if (kind == INDEXED) {
            int[] palette = unpack(TRUE_COLOR, bytes[7], unsignedShort(5), 1, paletteStart);
            int first = unsignedShort(3);
            Arrays.setAll(pixels, at -> {
                int index = (pixels[at] >>> 24) - first;
                return index >= 0 && index < palette.length ? palette[index] : 0xFF;
            });
        }
        // Writers that have no alpha to give leave it all at 0.
        int fill = Arrays.stream(pixels).anyMatch(pixel -> (pixel & 0xFF) != 0) ? 0 : 0xFF;
        boolean mirrored = (bytes[17] & FROM_RIGHT) != 0;
        ByteBuffer rgba = ByteBuffer.allocate(4 * pixels.length);
        for (int row = 0; row < pixels.length; row += width) {
            for (int x = 0; x < width; x++) {
                rgba.putInt(pixels[row + (mirrored ? width - 1 - x : x)] | fill);
            }
        }
        return rgba.array();
    }

    /** As 0xRRGGBBAA, with the top row first. */
    private int[] unpack(int type, int depth, int columns, int rows, int start) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER + FOOTER).order(ByteOrder.LITTLE_ENDIAN);
        // The reader looks for a footer in the last bytes; an empty id makes even the smallest file long enough.
        header.put(0, (byte) FOOTER).put(2, (byte) type);
        header.putShort(12, (short) columns).putShort(14, (short) rows).put(16, (byte) (depth == 15 ? 16 : depth));
        header.put(17, (byte) ((bytes[17] & (FROM_TOP | ALPHA_BITS)) | (depth == 32 ? 8 : 0)));
        BufferedImage picture = read(new SequenceInputStream(
                new ByteArrayInputStream(header.array()), new ByteArrayInputStream(bytes, start, end() - start)));
        if ((type & ~PACKED) == TRUE_COLOR) {
            int[] pixels = picture.getRGB(0, 0, columns, rows, null, 0, columns);
            Arrays.setAll(pixels, at -> Integer.rotateLeft(pixels[at], 8));
            return pixels;
        }
        Raster raster = picture.getRaster();
        int[] pixels = raster.getSamples(0, 0, columns, rows, 0, (int[]) null);
        // Of 16 bits, the upper half is alpha.
        Arrays.setAll(pixels, at -> (pixels[at] & 0xFF) * 0x01010100 | (depth == 16 ? pixels[at] >> 8 : 0xFF));
        return pixels;
    }

    private static BufferedImage read(InputStream file) throws IOException {
        ImageReader reader = new TGAImageReaderSpi().createReaderInstance(null);
        reader.setInput(new MemoryCacheImageInputStream(file) {
            /** The search for the footer may lead back into the header, so that is kept. */
            @Override
            public void flushBefore(long position) {}

            /** Where the reader returns to for the pixels. */
            @Override
            public long getFlushedPosition() {
                return HEADER + FOOTER;
            }
        });
        return reader.read(0);
    }

    /** Before the footer, whose offsets do not hold under another header. */
    private int end() {
        int mark = bytes.length - FOOTER_END.length;
        boolean hasFooter = bytes.length >= HEADER + FOOTER
                && Arrays.equals(bytes, mark, bytes.length, FOOTER_END, 0, FOOTER_END.length);
        return hasFooter ? bytes.length - FOOTER : bytes.length;
    }

    private int unsignedShort(int at) {
        return Byte.toUnsignedInt(bytes[at]) | Byte.toUnsignedInt(bytes[at + 1]) << 8;
    }
}
