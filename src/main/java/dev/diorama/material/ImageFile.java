package dev.diorama.material;

import java.awt.image.Raster;
import java.io.IOException;
import javax.imageio.ImageReader;

/**
 * An image file whose structure has been read, but not yet its pixels. ImageIO supplies only raw samples: its colour
 * models apply gamma and profiles, which neither glTF nor the page does.
 */
interface ImageFile {
    String mediaType();

    int width();

    int height();

    /** An upper bound on the memory that a pixel takes while it is decoded. */
    int workingBytesPerPixel();

    /** The file without metadata, so that nothing in it can make a browser turn, tint or animate the picture. */
    byte[] stripped();

    /** Whether every browser gets the same texels from {@link #stripped} as {@link #toRgba} does. */
    boolean isPortable();

    /** Decodes the pixels with a reader that has no input yet. */
    Raster readSamples(ImageReader reader) throws IOException;

    /** Converts the pixel whose samples start at {@code at} to 0xRRGGBBAA. */
    int toRgba(int[] samples, int at);

    static int pack(int red, int green, int blue, int alpha) {
        return red << 24 | green << 16 | blue << 8 | alpha;
    }
}
