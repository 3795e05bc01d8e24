package dev.diorama.material.image;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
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

    private TrueColorPng() {}

    /** {@code deflated} is the data of the IDAT chunks, and {@code channels} 3 or 4. */
    static byte[] decode(ByteBuffer deflated, int width, int height, int channels) throws IOException {
        byte[] rgba = new byte[width * height * RGBA];
        // Each row starts with a pixel of zeros, which is what the filters take to lie left of the picture.
        byte[] row = new byte[channels + width * channels];
        byte[] above = new byte[row.length];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(deflated);
            for (int y = 0; y < height; y++) {
                fill(row, channels - 1, inflater);
                int filter = row[channels - 1];
                row[channels - 1] = 0;
                unfilter(filter, row, above, channels);
                copy(row, channels, rgba, y * width * RGBA);
                byte[] spare = above;
                above = row;
                row = spare;
            }
        } catch (DataFormatException e) {
            throw new IOException(e);
        } finally {
            inflater.end();
        }
        return rgba;
    }

    private static void fill(byte[] row, int from, Inflater inflater) throws DataFormatException, EOFException {
        for (int at = from; at < row.length; ) {
            int count = inflater.inflate(row, at, row.length - at);
            if (count == 0) {
                throw new EOFException();
            }
            at += count;
        }
    }

    private static void unfilter(int filter, byte[] row, byte[] above, int channels) throws IOException {
        switch (filter) {
            case NONE -> {}
            case SUB -> addLeft(row, channels);
            case UP -> addAbove(row, above);
            case AVERAGE -> addAverage(row, above, channels);
            case PAETH -> addNearest(row, above, channels);
            default -> throw new IOException("a row has the unknown filter " + filter);
        }
    }

    private static void addLeft(byte[] row, int channels) {
        for (int at = channels; at < row.length; at++) {
            row[at] += row[at - channels];
        }
    }

    private static void addAbove(byte[] row, byte[] above) {
        for (int at = 0; at < row.length; at++) {
            row[at] += above[at];
        }
    }

    private static void addAverage(byte[] row, byte[] above, int channels) {
        for (int at = channels; at < row.length; at++) {
            row[at] += (byte) (((row[at - channels] & 0xFF) + (above[at] & 0xFF)) >> 1);
        }
    }

    /** Channel by channel, so that the pixel to the left stays in a register. */
    private static void addNearest(byte[] row, byte[] above, int channels) {
        for (int first = channels; first < 2 * channels; first++) {
            int left = 0;
            int corner = 0;
            for (int at = first; at < row.length; at += channels) {
                int up = above[at] & 0xFF;
                // In flat colour and along straight edges, this spares the choice.
                left = (row[at] + (up == corner ? left : nearest(left, up, corner))) & 0xFF;
                row[at] = (byte) left;
                corner = up;
            }
        }
    }

    /** Of the three neighbours, the one nearest to left + up − corner. It is chosen by masks: branches would mispredict. */
    private static int nearest(int left, int up, int corner) {
        int offLeft = Math.abs(up - corner);
        int offUp = Math.abs(left - corner);
        int offCorner = Math.abs(left + up - 2 * corner);
        int side = left ^ ((left ^ up) & ((offUp - offLeft) >> 31));
        return side ^ ((side ^ corner) & ((offCorner - Math.min(offLeft, offUp)) >> 31));
    }

    private static void copy(byte[] row, int channels, byte[] rgba, int start) {
        if (channels == RGBA) {
            System.arraycopy(row, RGBA, rgba, start, row.length - RGBA);
            return;
        }
        for (int from = channels, to = start; from < row.length; from += channels, to += RGBA) {
            rgba[to] = row[from];
            rgba[to + 1] = row[from + 1];
            rgba[to + 2] = row[from + 2];
            rgba[to + 3] = (byte) 255;
        }
    }
}
