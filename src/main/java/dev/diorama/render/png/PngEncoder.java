package dev.diorama.render.png;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.diorama.guard.Memory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes PNGs with the Sub filter and the fastest deflate. ImageIO tries every filter on every row, which takes
 * longer than drawing the picture did.
 */
public final class PngEncoder {
    public enum Format {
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

    public interface Rows {
        /** Writes a row, counted from the top. Several threads call it at once. */
        void copy(int y, byte[] dest);
    }

    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

    private static final byte[] PERCEPTUAL_INTENT = {0};
    private static final byte SUB_FILTER = 1;
    /** Deflate with a 32 KiB window, at its fastest level. */
    private static final byte[] ZLIB_HEADER = {0x78, 0x01};

    /** Rows are deflated in bands of about this size, on as many cores as are free. The file is the same with any number. */
    private static final int BAND_BYTES = 1 << 17;

    private static final int ADLER_MODULUS = 65_521;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long TOP_BITS = 0x8080808080808080L;
    private static final int CHUNK_OVERHEAD = 12;

    private final List<ByteBuffer> parts = new ArrayList<>(List.of(ByteBuffer.wrap(SIGNATURE)));

    private final int width;
    private final int height;
    private final int pixelBytes;

    public PngEncoder(int width, int height, Format format) {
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

    public PngEncoder withText(String keyword, byte[] ascii) {
        ByteBuffer text = ByteBuffer.allocate(keyword.length() + 1 + ascii.length);
        addChunk(
                "tEXt",
                text.put(keyword.getBytes(US_ASCII)).put((byte) 0).put(ascii).flip());
        return this;
    }

    public byte[] encode(Rows rows) {
        addRows(rows);
        addChunk("IEND", ByteBuffer.allocate(0));
        return joined();
    }

    private void addRows(Rows rows) {
        int rowsInBand = Math.max(1, BAND_BYTES / (width * pixelBytes));
        List<Band> bands = IntStream.range(0, (height + rowsInBand - 1) / rowsInBand)
                .parallel()
                .mapToObj(band -> deflate(rows, band * rowsInBand, Math.min(height, (band + 1) * rowsInBand)))
                .toList();
        addChunk("IDAT", ByteBuffer.wrap(ZLIB_HEADER));
        bands.forEach(band -> parts.add(band.chunk));
        addChunk("IDAT", ByteBuffer.allocate(Integer.BYTES).putInt(0, checksum(bands)));
    }

    /** Some rows as an IDAT chunk, with the Adler-32 and the length that they had before deflating. */
    private record Band(ByteBuffer chunk, long adler, int length) {}

    /** A band refers to no other and ends on a whole byte, so that bands in a row are one deflate stream. */
    private Band deflate(Rows rows, int from, int to) {
        byte[] filtered = filter(rows, from, to);
        Adler32 adler = new Adler32();
        adler.update(filtered);
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            deflater.setInput(filtered);
            if (to == height) {
                deflater.finish();
            }
            // More than deflate can ever need, so that one call does it all.
            ByteBuffer deflated = ByteBuffer.allocate(filtered.length + filtered.length / 4 + 64);
            deflater.deflate(deflated, to == height ? Deflater.NO_FLUSH : Deflater.SYNC_FLUSH);
            return new Band(chunk("IDAT", deflated.flip()), adler.getValue(), filtered.length);
        } finally {
            deflater.end();
        }
    }

    private byte[] filter(Rows rows, int from, int to) {
        byte[] row = new byte[width * pixelBytes];
        byte[] filtered = new byte[(to - from) * (1 + row.length)];
        for (int y = from; y < to; y++) {
            rows.copy(y, row);
            int start = (y - from) * (1 + row.length) + 1;
            filtered[start - 1] = SUB_FILTER;
            System.arraycopy(row, 0, filtered, start, pixelBytes);
            subtractLeft(row, filtered, start);
        }
        return filtered;
    }

    private void subtractLeft(byte[] row, byte[] filtered, int start) {
        int at = pixelBytes;
        for (; at + Long.BYTES <= row.length; at += Long.BYTES) {
            long own = (long) EIGHT_BYTES.get(row, at);
            long left = (long) EIGHT_BYTES.get(row, at - pixelBytes);
            // With the top bits set aside, no byte borrows from the next.
            EIGHT_BYTES.set(filtered, start + at, ((own | TOP_BITS) - (left & ~TOP_BITS)) ^ (~(own ^ left) & TOP_BITS));
        }
        for (; at < row.length; at++) {
            filtered[start + at] = (byte) (row[at] - row[at - pixelBytes]);
        }
    }

    /** Adler-32 is 1 plus the sum of the bytes, and the sum of those sums: each of a band's grows by the bytes before it. */
    private static int checksum(List<Band> bands) {
        long sum = 1;
        long sumOfSums = 0;
        for (Band band : bands) {
            long before = sum - 1 + ADLER_MODULUS;
            sumOfSums = (sumOfSums + (band.adler >> 16) + before * band.length) % ADLER_MODULUS;
            sum = (before + (band.adler & 0xFFFF)) % ADLER_MODULUS;
        }
        return (int) (sumOfSums << 16 | sum);
    }

    private void addChunk(String type, ByteBuffer data) {
        parts.add(chunk(type, data));
    }

    private static ByteBuffer chunk(String type, ByteBuffer data) {
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK_OVERHEAD + data.remaining());
        chunk.putInt(data.remaining()).put(type.getBytes(US_ASCII)).put(data);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), Integer.BYTES, chunk.position() - Integer.BYTES);
        return chunk.putInt((int) checksum.getValue()).flip();
    }

    private byte[] joined() {
        long size = parts.stream().mapToLong(ByteBuffer::remaining).sum();
        Memory.reserve(size, "Encoding the picture");
        ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(size));
        parts.forEach(file::put);
        return file.array();
    }
}
