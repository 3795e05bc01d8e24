package dev.diorama.render.pass;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The kind of file that a picture becomes.
 *
 * @param quality a JPEG's, from 1 to 100; null for a PNG
 */
public record Encoding(@Nullable Integer quality) {
    public static final Encoding PNG = new Encoding(null);
    public static final int USUAL_QUALITY = 90;

    public String mediaType() {
        return quality == null ? "image/png" : "image/jpeg";
    }

    public String extension() {
        return quality == null ? "png" : "jpg";
    }

    public byte[] of(Pixels pixels) {
        return quality == null ? pixels.png() : jpeg(pixels.overWhite(), quality);
    }

    private static byte[] jpeg(BufferedImage image, int quality) {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionQuality(quality / 100f);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(file)) {
            writer.setOutput(output);
            writer.write(null, new IIOImage(image, null, null), settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return file.toByteArray();
    }
}
