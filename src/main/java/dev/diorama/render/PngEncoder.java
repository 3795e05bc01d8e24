package dev.diorama.render;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.diorama.guard.Memory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes PNGs with the Sub filter and the fastest deflate. ImageIO tries every filter on every row, which takes
 * longer than drawing the picture did.
 */
final class PngEncoder {
    enum Format {
        SRGB_ALPHA(8, 6, 4),
        /** Three bytes that are not a colour. */
        RGB_NUMBERS(8, 2, 3),
        GREY_16(16, 0, 2);

        final int bitDepth;
        final int colorType;
        final int pixelBytes;

        Format(int bitDepth, int colorType, int pixelBytes) {
            this.bitDepth = bitDepth;
            this.colorType = colorType;
            this.pixelBytes = pixelBytes;
        }
    }

    interface Rows {
        /** Writes a row, counted from the top. */
        void copy(int y, byte[] dest);
    }

    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

    private static final byte[] PERCEPTUAL_INTENT = {0};
    private static final byte SUB_FILTER = 1;
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int CHUNK_OVERHEAD = 12;

    private final List<byte[]> parts = new ArrayList<>(List.of(SIGNATURE));
    private final ByteBuffer pending = ByteBuffer.allocate(CHUNK_BYTES);

    private final int width;
    private final int height;
    private final int pixelBytes;

    PngEncoder(int width, int height, Format format) {
        this.width = width;
        this.height = height;
        this.pixelBytes = format.pixelBytes;
        ByteBuffer header = ByteBuffer.allocate(13).putInt(width).putInt(height);
        addChunk(
                "IHDR",
                header.put((byte) format.bitDepth).put((byte) format.colorType).clear());
        if (format == Format.SRGB_ALPHA) {
            addChunk("sRGB", ByteBuffer.wrap(PERCEPTUAL_INTENT));
        }
    }

    PngEncoder withText(String keyword, byte[] ascii) {
        ByteBuffer text = ByteBuffer.allocate(keyword.length() + 1 + ascii.length);
        addChunk(
                "tEXt",
                text.put(keyword.getBytes(US_ASCII)).put((byte) 0).put(ascii).flip());
        return this;
    }

    byte[] encode(Rows rows) {
        addRows(rows);
        addChunk("IEND", ByteBuffer.allocate(0));
        return joined();
    }

    private void addRows(Rows rows) {
        byte[] row = new byte[width * pixelBytes];
        byte[] filtered = new byte[1 + row.length];
        filtered[0] = SUB_FILTER;
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            for (int y = 0; y < height; y++) {
                rows.copy(y, row);
                System.arraycopy(row, 0, filtered, 1, pixelBytes);
                for (int at = pixelBytes; at < row.length; at++) {
                    filtered[1 + at] = (byte) (row[at] - row[at - pixelBytes]);
                }
                deflater.setInput(filtered);
                while (!deflater.needsInput()) {
                    drain(deflater);
                }
            }
            deflater.finish();
            while (!deflater.finished()) {
                drain(deflater);
            }
        } finally {
            deflater.end();
        }
    }

    private void drain(Deflater deflater) {
        deflater.deflate(pending);
        if (!pending.hasRemaining() || deflater.finished()) {
            addChunk("IDAT", pending.flip());
            pending.clear();
        }
    }

    private void addChunk(String type, ByteBuffer data) {
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK_OVERHEAD + data.remaining());
        chunk.putInt(data.remaining()).put(type.getBytes(US_ASCII)).put(data);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), Integer.BYTES, chunk.position() - Integer.BYTES);
        parts.add(chunk.putInt((int) checksum.getValue()).array());
    }

    private byte[] joined() {
        long size = parts.stream().mapToLong(part -> part.length).sum();
        Memory.require(size, "Encoding the picture");
        ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(size));
        parts.forEach(file::put);
        return file.array();
    }
}
