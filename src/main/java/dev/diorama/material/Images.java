package dev.diorama.material;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Objects;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Reads PNG and JPEG files so that the server and a browser with colour conversion off see the same texels. */
public final class Images {
    private static final int RGBA = 4;

    private Images() {}

    public static boolean recognises(byte[] bytes) {
        return PngFile.recognises(bytes) || JpegFile.recognises(bytes);
    }

    /** Proves that a file decodes. The image has no metadata, and is a plain PNG if browsers differ on the original. */
    public static Image read(byte[] bytes, Limits limits) {
        Memory.require(4L * bytes.length, "Reading the image");
        ImageFile file = parse(bytes);
        limits.checkImageSide(Math.max(file.width(), file.height()));
        limits.checkDecodedBytes((long) file.width() * file.height() * RGBA);
        if (file.isPortable()) {
            samples(file, 0);
            return new Image(file.stripped(), file.mediaType(), file.width(), file.height());
        }
        return new Image(encodePng(file), PngFile.MEDIA_TYPE, file.width(), file.height());
    }

    /** Four bytes a pixel, with straight alpha and the top row first. */
    public static byte[] decodeRgba(Image image) {
        ByteBuffer encoded = image.encoded();
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        return rgba(parse(bytes));
    }

    /** A stream for ImageIO that does not cache on disk. */
    static ImageInputStream input(byte[] bytes) {
        return new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes));
    }

    private static ImageFile parse(byte[] bytes) {
        if (PngFile.recognises(bytes)) {
            return new PngFile(bytes);
        }
        if (JpegFile.recognises(bytes)) {
            return new JpegFile(bytes);
        }
        throw Refusal.invalid("The image is neither a PNG nor a JPEG.");
    }

    private static byte[] rgba(ImageFile file) {
        Raster raster = samples(file, RGBA);
        ByteBuffer rgba = ByteBuffer.allocate(file.width() * file.height() * RGBA);
        int bands = raster.getNumBands();
        int[] row = new int[file.width() * bands];
        for (int y = 0; y < file.height(); y++) {
            raster.getPixels(0, y, file.width(), 1, row);
            for (int at = 0; at < row.length; at += bands) {
                rgba.putInt(file.toRgba(row, at));
            }
        }
        return rgba.array();
    }

    private static Raster samples(ImageFile file, int resultBytesPerPixel) {
        long pixels = (long) file.width() * file.height();
        if (pixels >= Integer.MAX_VALUE / RGBA) {
            throw Refusal.tooLarge("The image has too many pixels to be decoded in one piece.");
        }
        Memory.require(pixels * (file.workingBytesPerPixel() + resultBytesPerPixel), "Decoding the image");
        ImageReader reader = builtInReader(file.mediaType());
        try {
            return file.readSamples(reader);
        } catch (IOException | RuntimeException e) {
            // ImageIO reports some kinds of damage with unchecked exceptions.
            throw Refusal.invalid("The image is damaged: its pixels cannot be decoded (" + reason(e) + ").");
        } finally {
            reader.dispose();
        }
    }

    private static String reason(Throwable failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return Objects.requireNonNullElse(cause.getMessage(), "the data ends too soon");
    }

    /** Plug-ins on the class path may put their own readers first, and those convert colours. */
    private static ImageReader builtInReader(String mediaType) {
        Iterator<ImageReader> readers = ImageIO.getImageReadersByMIMEType(mediaType);
        while (readers.hasNext()) {
            ImageReader reader = readers.next();
            if (reader.getClass().getModule().equals(ImageIO.class.getModule())) {
                return reader;
            }
            reader.dispose();
        }
        throw new IllegalStateException("Every Java runtime reads " + mediaType);
    }

    private static byte[] encodePng(ImageFile file) {
        byte[] rgba = rgba(file);
        Memory.require(4L * rgba.length, "Converting the image");
        BufferedImage image = new BufferedImage(file.width(), file.height(), BufferedImage.TYPE_4BYTE_ABGR);
        image.getRaster().setDataElements(0, 0, file.width(), file.height(), rgba);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }
}
