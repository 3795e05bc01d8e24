package dev.diorama.material;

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
final class LegacyFile implements ImageFile {
    private static final Pattern START =
            Pattern.compile("GIF8[79]a.*|BM.{12}[\\x0C\\x28\\x34\\x38\\x6C\\x7C]\\x00{3}", Pattern.DOTALL);
    private static final int START_LENGTH = 18;

    private final byte[] bytes;
    private final int width;
    private final int height;

    LegacyFile(byte[] bytes) {
        this.bytes = bytes;
        try {
            ImageReader reader = reader();
            width = reader.getWidth(0);
            height = reader.getHeight(0);
        } catch (IOException | RuntimeException e) {
            throw noHeader();
        }
        if (width <= 0 || height <= 0) {
            throw noHeader();
        }
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= START_LENGTH
                && START.matcher(new String(bytes, 0, START_LENGTH, ISO_8859_1)).matches();
    }

    @Override
    public String format() {
        return bytes[0] == 'G' ? "gif" : "bmp";
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public int workingBytesPerPixel() {
        return 4;
    }

    @Override
    public byte[] stripped() {
        return bytes;
    }

    @Override
    public boolean isPortable() {
        return false;
    }

    @Override
    public byte[] decode() throws IOException {
        BufferedImage picture = reader().read(0);
        ByteBuffer rgba = ByteBuffer.allocate(4 * width * height);
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            for (int argb : picture.getRGB(0, y, width, 1, row, 0, width)) {
                rgba.putInt(Integer.rotateLeft(argb, 8));
            }
        }
        return rgba.array();
    }

    private ImageReader reader() {
        ImageReader reader = ImageIO.getImageReadersByFormatName(format()).next();
        reader.setInput(SampledFile.input(bytes), true, true);
        return reader;
    }

    private Refusal noHeader() {
        return Refusal.invalid("The " + format().toUpperCase(Locale.ROOT) + " is damaged: it has no valid header.");
    }
}
