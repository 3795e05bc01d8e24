package dev.diorama.material.image;

import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * A file of which ImageIO supplies only the raw samples: its colour models apply gamma and profiles, which neither glTF
 * nor the page does.
 */
interface SampledFile extends ImageFile {
    /** Decodes the pixels with a reader that has no input yet. */
    Raster readSamples(ImageReader reader) throws IOException;

    /** Converts the pixel whose samples start at {@code at} to 0xRRGGBBAA. */
    int toRgba(int[] samples, int at);

    default ImageReader newReader() {
        // Plug-ins on the class path may put their own readers first, and those convert colours.
        Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName(format());
        while (readers.hasNext()) {
            ImageReader reader = readers.next();
            if (reader.getClass().getModule().equals(ImageIO.class.getModule())) {
                return reader;
            }
            reader.dispose();
        }
        throw new IllegalStateException("Every Java runtime reads " + format());
    }

    @Override
    default byte[] decode() throws IOException {
        ImageReader reader = newReader();
        Raster raster;
        try {
            raster = readSamples(reader);
        } finally {
            reader.dispose();
        }
        return toRgba(raster);
    }

    default byte[] toRgba(Raster raster) {
        int width = width();
        int height = height();
        ByteBuffer rgba = ByteBuffer.allocate(width * height * 4);
        int bands = raster.getNumBands();
        int[] row = new int[width * bands];
        for (int y = 0; y < height; y++) {
            raster.getPixels(0, y, width, 1, row);
            for (int at = 0; at < row.length; at += bands) {
                rgba.putInt(toRgba(row, at));
            }
        }
        return rgba.array();
    }

    /** A stream for ImageIO that does not cache on disk. */
    static ImageInputStream input(byte[] bytes) {
        return new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes));
    }

    static int pack(int red, int green, int blue, int alpha) {
        return red << 24 | green << 16 | blue << 8 | alpha;
    }
}
