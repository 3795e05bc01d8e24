package dev.diorama.render;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.diorama.guard.Memory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes RGBA PNGs with the Sub filter and the fastest deflate. ImageIO tries every filter on every row, which takes
 * longer than drawing the picture did.
 */
final class PngEncoder {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    private static final byte[] EIGHT_BIT_RGBA = {8, 6, 0, 0, 0};
    private static final byte[] PERCEPTUAL_INTENT = {0};
    private static final byte SUB_FILTER = 1;
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int CHUNK_OVERHEAD = 12;

    private final List<byte[]> parts = new ArrayList<>(List.of(SIGNATURE));
    private final ByteBuffer pending = ByteBuffer.allocate(CHUNK_BYTES);

    private PngEncoder() {}

    static byte[] encode(Pixels pixels) {
        PngEncoder png = new PngEncoder();
        ByteBuffer header = ByteBuffer.allocate(13).putInt(pixels.width()).putInt(pixels.height());
        png.addChunk("IHDR", header.put(EIGHT_BIT_RGBA).flip());
        png.addChunk("sRGB", ByteBuffer.wrap(PERCEPTUAL_INTENT));
        png.addRows(pixels);
        png.addChunk("IEND", ByteBuffer.allocate(0));
        return png.joined();
    }

    private void addRows(Pixels pixels) {
        byte[] row = new byte[pixels.width() * Pixels.CHANNELS];
        byte[] filtered = new byte[1 + row.length];
        filtered[0] = SUB_FILTER;
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            for (int y = 0; y < pixels.height(); y++) {
                pixels.straightRow(y, row);
                System.arraycopy(row, 0, filtered, 1, Pixels.CHANNELS);
                for (int at = Pixels.CHANNELS; at < row.length; at++) {
                    filtered[1 + at] = (byte) (row[at] - row[at - Pixels.CHANNELS]);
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
