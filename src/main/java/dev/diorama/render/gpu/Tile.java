package dev.diorama.render.gpu;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;

/** A part of a picture that is drawn in one go, in pixels from the bottom left. */
public record Tile(int x, int y, int width, int height) {
    /** Keeps the framebuffers under 150 MiB, whatever the picture's size. Every GL 3.3 device takes it. */
    public static final int SIDE = 2048;

    /** Glass shows what lies up to this many pixels beyond its tile. */
    private static final int MARGIN = 256;

    /** The tiles of a picture; the first is the largest. */
    public static List<Tile> covering(int width, int height) {
        return covering(width, height, SIDE, SIDE);
    }

    /** As {@link #covering(int, int)}, leaving each tile room to be {@link #widened}. */
    public static List<Tile> coveringWithMargins(int width, int height) {
        return covering(
                width, height, width > SIDE ? SIDE - 2 * MARGIN : SIDE, height > SIDE ? SIDE - 2 * MARGIN : SIDE);
    }

    /** With a margin, as far as the picture goes. All widened tiles of a picture have one size. */
    public Tile widened(int pictureWidth, int pictureHeight) {
        int w = Math.min(SIDE, pictureWidth);
        int h = Math.min(SIDE, pictureHeight);
        return new Tile(
                Math.max(0, Math.min(x - MARGIN, pictureWidth - w)),
                Math.max(0, Math.min(y - MARGIN, pictureHeight - h)),
                w,
                h);
    }

    /** Where it is drawn in a framebuffer of its own. */
    public Tile atOrigin() {
        return new Tile(0, 0, width, height);
    }

    private static List<Tile> covering(int width, int height, int tileWidth, int tileHeight) {
        List<Tile> tiles = new ArrayList<>();
        for (int y = 0; y < height; y += tileHeight) {
            for (int x = 0; x < width; x += tileWidth) {
                tiles.add(new Tile(x, y, Math.min(tileWidth, width - x), Math.min(tileHeight, height - y)));
            }
        }
        return tiles;
    }

    /** The matrix from the whole picture's clip space to this tile's. */
    public Matrix4d crop(int pictureWidth, int pictureHeight) {
        return new Matrix4d()
                .translation((pictureWidth - 2.0 * x - width) / width, (pictureHeight - 2.0 * y - height) / height, 0)
                .scale((double) pictureWidth / width, (double) pictureHeight / height, 1);
    }
}
