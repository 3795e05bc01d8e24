package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;

/** A GIF's first picture or a BMP, which older models still use as textures. */
final class LegacyFile {
    private static final Pattern START =
            Pattern.compile("GIF8[79]a.*|BM.{12}[\\x0C\\x28\\x34\\x38\\x6C\\x7C]\\x00{3}", Pattern.DOTALL);
    private static final int START_LENGTH = 18;

    private LegacyFile() {}

    static boolean recognises(byte[] bytes) {
        return bytes.length >= START_LENGTH
                && START.matcher(new String(bytes, 0, START_LENGTH, ISO_8859_1)).matches();
    }

    static ImageFile open(byte[] bytes) {
        String format = bytes[0] == 'G' ? "gif" : "bmp";
        int width;
        int height;
        try {
            ImageReader reader = reader(format, bytes);
            width = reader.getWidth(0);
            height = reader.getHeight(0);
        } catch (IOException | RuntimeException e) {
            throw noHeader(format);
        }
        if (width <= 0 || height <= 0) {
            throw noHeader(format);
        }
        return new WholeFile(
                format,
                bytes,
                width,
                height,
                4,
                () -> toRgba(reader(format, bytes).read(0), width, height));
    }

    static byte[] toRgba(BufferedImage picture, int width, int height) {
        ByteBuffer rgba = ByteBuffer.allocate(4 * width * height);
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            for (int argb : picture.getRGB(0, y, width, 1, row, 0, width)) {
                rgba.putInt(Integer.rotateLeft(argb, 8));
            }
        }
        return rgba.array();
    }

    private static ImageReader reader(String format, byte[] bytes) {
        ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
        reader.setInput(SampledFile.input(bytes), true, true);
        return reader;
    }

    private static Refusal noHeader(String format) {
        return Refusal.invalid("The " + format.toUpperCase(Locale.ROOT) + " is damaged: it has no valid header.");
    }
}
