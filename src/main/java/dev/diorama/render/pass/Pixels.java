package dev.diorama.render.pass;

import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.lens.ColorWarp;
import dev.diorama.render.lens.Warp;
import dev.diorama.render.png.PngEncoder;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.nio.ByteBuffer;

/** A picture as the device drew it: 8-bit sRGB with premultiplied alpha. */
public final class Pixels {
    public static final int CHANNELS = 4;

    private final int width;
    private final Backdrop backdrop;
    private final byte[][] rows;

    public Pixels(int width, int height, Backdrop backdrop) {
        reserve(width, height);
        this.width = width;
        this.backdrop = backdrop;
        this.rows = new byte[height][width * CHANNELS];
    }

    /** Charges it to this thread's work. What the thread that drew it reserved has ended with the drawing. */
    public void takeOver() {
        reserve(width, height());
    }

    private static void reserve(int width, int height) {
        Memory.reserve((long) width * height * CHANNELS, "A picture of " + width + " × " + height + " pixels");
    }

    public int width() {
        return width;
    }

    public int height() {
        return rows.length;
    }

    /** What a lens makes of this pinhole picture. Unless it is {@code smooth}, each pixel is one of these. */
    public Pixels through(Warp warp, boolean smooth, Runnable checkpoint) {
        Pixels shown = new Pixels(warp.width(), warp.height(), backdrop);
        float[] clear = backdrop.clearColor();
        int background = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            background |= Math.round(255 * clear[channel]) << (Byte.SIZE * channel);
        }
        ColorWarp colors = new ColorWarp(warp, rows, background);
        for (int y = 0; y < warp.height(); y++) {
            checkpoint.run();
            colors.fill(y, smooth, shown.rows[y]);
        }
        return shown;
    }

    /** With straight alpha. */
    public byte[] png() {
        return new PngEncoder(width, rows.length, PngEncoder.Format.SRGB_ALPHA).encode(this::straightRow);
    }

    /** For a format with no alpha. */
    BufferedImage overWhite() {
        // The encoder makes a copy too.
        Memory.reserve(2L * 3 * width * rows.length, "Encoding the picture");
        BufferedImage image = new BufferedImage(width, rows.length, BufferedImage.TYPE_3BYTE_BGR);
        byte[] bgr = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
        int to = 0;
        for (byte[] row : rows) {
            for (int at = 0; at < row.length; at += CHANNELS) {
                for (int channel = 2; channel >= 0; channel--) {
                    bgr[to++] = (byte) Math.min(
                            255, Byte.toUnsignedInt(row[at + channel]) + 255 - Byte.toUnsignedInt(row[at + 3]));
                }
            }
        }
        return image;
    }

    /** Whether more than {@code count} pixels differ from the background by more than {@code margin} in some channel. */
    public boolean showsMoreThan(int count, int margin) {
        long shown = 0;
        // From the middle, where there is most likely something.
        for (int y = 0; y < rows.length && shown <= count; y++) {
            byte[] row = rows[(y + rows.length / 2) % rows.length];
            for (int at = 0; at < row.length; at += CHANNELS) {
                shown += backdrop.distance(row, at) > margin ? 1 : 0;
            }
        }
        return shown > count;
    }

    /** Blends a premultiplied image in, as far as it lies within the picture. */
    public void layOver(BufferedImage image, int left, int top) {
        int[] argb = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        for (int y = Math.max(0, top); y < Math.min(rows.length, top + image.getHeight()); y++) {
            for (int x = Math.max(0, left); x < Math.min(width, left + image.getWidth()); x++) {
                int rgba = Integer.rotateLeft(argb[(y - top) * image.getWidth() + x - left], Byte.SIZE);
                int through = 255 - (rgba & 0xFF);
                for (int channel = 0; channel < CHANNELS; channel++) {
                    int at = x * CHANNELS + channel;
                    int over = (rgba >>> (24 - Byte.SIZE * channel)) & 0xFF;
                    rows[y][at] = (byte) (over + (Byte.toUnsignedInt(rows[y][at]) * through + 127) / 255);
                }
            }
        }
    }

    public void set(Tile tile, ByteBuffer bottomUp) {
        for (int y = tile.y(); y < tile.y() + tile.height(); y++) {
            bottomUp.get(rows[rows.length - 1 - y], tile.x() * CHANNELS, tile.width() * CHANNELS);
        }
    }

    /** Copies a row, counted from the top, with straight alpha. */
    public void straightRow(int y, byte[] dest) {
        System.arraycopy(rows[y], 0, dest, 0, dest.length);
        for (int at = 0; backdrop.alpha() < 255 && at < dest.length; at += CHANNELS) {
            int alpha = Byte.toUnsignedInt(dest[at + 3]);
            if (alpha == 255) {
                continue;
            }
            if (backdrop.distance(dest, at) == 0) {
                // Dividing would not give a faint background's colour back exactly.
                dest[at] = (byte) backdrop.red();
                dest[at + 1] = (byte) backdrop.green();
                dest[at + 2] = (byte) backdrop.blue();
            } else if (alpha > 0) {
                for (int k = at; k < at + 3; k++) {
                    dest[k] = (byte) Math.min(255, (Byte.toUnsignedInt(dest[k]) * 255 + alpha / 2) / alpha);
                }
            }
        }
    }
}
