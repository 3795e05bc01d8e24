package dev.diorama.material.image;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageMetadata;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.NativeJob;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;

/** Gives a TIFF's width and height, or its texels, as the argument says. */
public final class TiffJob implements NativeJob {
    static final int SIZE = 0;
    static final int TEXELS = 1;

    @Override
    public byte[] run(int[] arguments, ByteBuffer input) {
        byte[] file = new byte[input.remaining()];
        input.get(file);
        ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
        reader.setInput(new ByteArrayImageInputStream(file), true, true);
        try {
            int width = reader.getWidth(0);
            int height = reader.getHeight(0);
            if (width <= 0 || height <= 0) {
                throw Refusal.invalid("is damaged: it has no valid size");
            }
            if (arguments[0] == SIZE) {
                JpegInTiff.refuseIfMisread((TIFFImageMetadata) reader.getImageMetadata(0), file);
                return ByteBuffer.allocate(8).putInt(width).putInt(height).array();
            }
            return texels(read(reader), width, height);
        } catch (IOException e) {
            throw Refusal.invalid("is damaged, or of a kind that is not read: "
                    + Refusal.quote(Objects.requireNonNullElse(e.getMessage(), "the data ends too soon")));
        } finally {
            reader.dispose();
        }
    }

    /** Left to itself, the reader puts premultiplied samples into a picture that calls them straight. */
    private static BufferedImage read(ImageReader reader) throws IOException {
        ImageReadParam param = reader.getDefaultReadParam();
        ImageTypeSpecifier raw = reader.getRawImageType(0);
        param.setDestinationType(raw.getColorModel().isAlphaPremultiplied() ? raw : null);
        return reader.read(0, param);
    }

    /** From the samples, since {@code getRGB} would apply gamma and colour profiles. */
    private static byte[] texels(BufferedImage picture, int width, int height) {
        ColorModel model = picture.getColorModel();
        int bands = picture.getRaster().getNumBands();
        int colors = model.getNumColorComponents();
        int space = model.getColorSpace().getType();
        if (space != ColorSpace.TYPE_RGB && space != ColorSpace.TYPE_GRAY && space != ColorSpace.TYPE_CMYK) {
            throw Refusal.invalid("has colours that are not RGB, grey or CMYK");
        }
        float[] full = new float[bands];
        for (int band = 0; band < bands; band++) {
            full[band] = fullSample(picture, band);
        }
        ByteBuffer rgba = ByteBuffer.allocate(4 * width * height);
        float[] row = new float[width * bands];
        for (int y = 0; y < height; y++) {
            picture.getRaster().getPixels(0, y, width, 1, row);
            for (int at = 0; at < row.length; at += bands) {
                if (model instanceof IndexColorModel palette) {
                    rgba.putInt(Integer.rotateLeft(palette.getRGB((int) row[at]), 8));
                    continue;
                }
                float alpha = model.hasAlpha() ? row[at + colors] / full[colors] : 1;
                float coverage = model.isAlphaPremultiplied() && alpha > 0 ? alpha : 1;
                for (int channel = 0; channel < 3; channel++) {
                    int band = colors == 1 ? 0 : channel;
                    float value = row[at + band] / full[band] / coverage;
                    rgba.put(level(space == ColorSpace.TYPE_CMYK ? (1 - value) * (1 - row[at + 3] / full[3]) : value));
                }
                rgba.put(level(alpha));
            }
        }
        return rgba.array();
    }

    private static float fullSample(BufferedImage picture, int band) {
        int type = picture.getSampleModel().getDataType();
        if (type == DataBuffer.TYPE_FLOAT || type == DataBuffer.TYPE_DOUBLE) {
            return 1;
        }
        int[] bits = picture.getColorModel().getComponentSize();
        return (1L << (bits[Math.min(band, bits.length - 1)] - (type == DataBuffer.TYPE_SHORT ? 1 : 0))) - 1f;
    }

    private static byte level(float fraction) {
        return (byte) Math.round(255 * Math.max(0, Math.min(fraction, 1)));
    }
}
