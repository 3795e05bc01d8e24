package dev.diorama.render;

import dev.diorama.guard.Memory;
import java.nio.ByteBuffer;

/** A picture as the device drew it: 8-bit sRGB with premultiplied alpha. */
public final class Pixels {
    static final int CHANNELS = 4;

    private final int width;
    private final Backdrop backdrop;
    private final byte[][] rows;

    Pixels(int width, int height, Backdrop backdrop) {
        Memory.require((long) width * height * CHANNELS, "A picture of " + width + " × " + height + " pixels");
        this.width = width;
        this.backdrop = backdrop;
        this.rows = new byte[height][width * CHANNELS];
    }

    int width() {
        return width;
    }

    int height() {
        return rows.length;
    }

    /** With straight alpha. */
    public byte[] png() {
        return new PngEncoder(width, rows.length, PngEncoder.Format.SRGB_ALPHA).encode(this::straightRow);
    }

    /** How many pixels differ from the background by more than {@code margin} in some channel. */
    public long countShown(int margin) {
        long shown = 0;
        for (byte[] row : rows) {
            for (int at = 0; at < row.length; at += CHANNELS) {
                shown += backdrop.distance(row, at) > margin ? 1 : 0;
            }
        }
        return shown;
    }

    void set(Tile tile, ByteBuffer bottomUp) {
        for (int y = tile.y(); y < tile.y() + tile.height(); y++) {
            bottomUp.get(rows[rows.length - 1 - y], tile.x() * CHANNELS, tile.width() * CHANNELS);
        }
    }

    /** Copies a row, counted from the top, with straight alpha. */
    private void straightRow(int y, byte[] dest) {
        System.arraycopy(rows[y], 0, dest, 0, dest.length);
        for (int at = 0; at < dest.length; at += CHANNELS) {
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
