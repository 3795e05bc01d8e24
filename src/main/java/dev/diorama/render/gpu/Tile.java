package dev.diorama.render.gpu;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;

/** A part of a picture that is drawn in one go, in pixels from the bottom left. */
public record Tile(int x, int y, int width, int height) {
    /** Keeps the framebuffers under 150 MiB, whatever the picture's size. Every GL 3.3 device takes it. */
    public static final int SIDE = 2048;

    /** The tiles of a picture; the first is the largest. */
    public static List<Tile> covering(int width, int height) {
        List<Tile> tiles = new ArrayList<>();
        for (int y = 0; y < height; y += SIDE) {
            for (int x = 0; x < width; x += SIDE) {
                tiles.add(new Tile(x, y, Math.min(SIDE, width - x), Math.min(SIDE, height - y)));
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
