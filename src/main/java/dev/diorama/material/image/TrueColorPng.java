package dev.diorama.material.image;

import java.io.EOFException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Decodes the PNGs that nearly all textures are: 8-bit RGB or RGBA, not interlaced. ImageIO passes each of their pixels
 * through a raster, which takes several times as long as inflating them.
 */
final class TrueColorPng {
    private static final int RGBA = 4;

    private static final int NONE = 0;
    private static final int SUB = 1;
    private static final int UP = 2;
    private static final int AVERAGE = 3;
    private static final int PAETH = 4;

    private static final VarHandle PIXEL = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int TOP_BITS = 0x80808080;

    /** After each call, zlib copies up to 32 KiB of what it gave. */
    private static final int BYTES_AT_ONCE = 1 << 18;

    private final int channels;

    /** Set in every pixel. With three channels, the fourth byte that is read belongs to the next. */
    private final int alpha;

    private final byte[] filtered;
    private int[] above;
    private int[] row;

    private TrueColorPng(int width, int channels, int rowsAtOnce) {
        this.channels = channels;
        alpha = channels == RGBA ? 0 : 0xFF000000;
        filtered = new byte[rowsAtOnce * (1 + width * channels) + 1];
        above = new int[width];
        row = new int[width];
    }

    /** {@code deflated} is the data of the IDAT chunks, and {@code channels} 3 or 4. */
    static byte[] decode(ByteBuffer deflated, int width, int height, int channels) throws IOException {
        byte[] rgba = new byte[width * height * RGBA];
        IntBuffer out = ByteBuffer.wrap(rgba).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        int rowBytes = 1 + width * channels;
        int rowsAtOnce = Math.min(height, 1 + BYTES_AT_ONCE / rowBytes);
        TrueColorPng rows = new TrueColorPng(width, channels, rowsAtOnce);
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(deflated);
            for (int y = 0; y < height; y += rowsAtOnce) {
                int length = Math.min(rowsAtOnce, height - y) * rowBytes;
                rows.fill(length, inflater);
                for (int at = 0; at < length; at += rowBytes) {
                    out.put(rows.unfilter(at));
                }
            }
        } catch (DataFormatException e) {
            throw new IOException(e);
        } finally {
            inflater.end();
        }
        return rgba;
    }

    private void fill(int length, Inflater inflater) throws DataFormatException, EOFException {
        for (int at = 0; at < length; ) {
            int count = inflater.inflate(filtered, at, length - at);
            if (count == 0) {
                throw new EOFException();
            }
            at += count;
        }
    }

    private int[] unfilter(int start) throws IOException {
        int[] spare = above;
        above = row;
        row = spare;
        for (int x = 0, at = start + 1; x < spare.length; x++, at += channels) {
            spare[x] = (int) PIXEL.get(filtered, at) | alpha;
        }
        switch (filtered[start]) {
            case NONE -> {}
            case SUB -> addLeft(row, alpha);
            case UP -> addAbove(row, above, alpha);
            case AVERAGE -> addAverage(row, above, alpha);
            case PAETH -> addNearest(row, above, alpha);
            default -> throw new IOException("a row has the unknown filter " + filtered[start]);
        }
        return row;
    }

    /** Byte by byte: with the top bits set aside, none carries into the next. */
    private static int sum(int a, int b) {
        return ((a & ~TOP_BITS) + (b & ~TOP_BITS)) ^ ((a ^ b) & TOP_BITS);
    }

    private static void addLeft(int[] row, int alpha) {
        for (int x = 0, left = 0; x < row.length; x++) {
            left = sum(row[x], left);
            row[x] = left | alpha;
        }
    }

    private static void addAbove(int[] row, int[] above, int alpha) {
        for (int x = 0; x < row.length; x++) {
            row[x] = sum(row[x], above[x]) | alpha;
        }
    }

    private static void addAverage(int[] row, int[] above, int alpha) {
        for (int x = 0, left = 0; x < row.length; x++) {
            left = sum(row[x], (left & above[x]) + (((left ^ above[x]) >>> 1) & ~TOP_BITS));
            row[x] = left | alpha;
        }
    }

    private static void addNearest(int[] row, int[] above, int alpha) {
        for (int x = 0, left = 0, corner = 0; x < row.length; x++) {
            int up = above[x];
            // In flat colour and along straight edges, this spares the choice.
            left = sum(row[x], up == corner ? left : nearestOfEach(left, up, corner, alpha == 0));
            row[x] = left | alpha;
            corner = up;
        }
    }

    private static int nearestOfEach(int left, int up, int corner, boolean hasAlpha) {
        return nearest(left & 0xFF, up & 0xFF, corner & 0xFF)
                | nearest(left >> 8 & 0xFF, up >> 8 & 0xFF, corner >> 8 & 0xFF) << 8
                | nearest(left >> 16 & 0xFF, up >> 16 & 0xFF, corner >> 16 & 0xFF) << 16
                | (hasAlpha ? nearest(left >>> 24, up >>> 24, corner >>> 24) << 24 : 0);
    }

    /** Of the three neighbours, the one nearest to left + up − corner. It is chosen by masks: branches would mispredict. */
    private static int nearest(int left, int up, int corner) {
        int offLeft = Math.abs(up - corner);
        int offUp = Math.abs(left - corner);
        int offCorner = Math.abs(left + up - 2 * corner);
        int side = left ^ ((left ^ up) & ((offUp - offLeft) >> 31));
        return side ^ ((side ^ corner) & ((offCorner - Math.min(offLeft, offUp)) >> 31));
    }
}
