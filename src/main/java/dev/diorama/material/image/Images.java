package dev.diorama.material.image;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Reads image files so that the server and a browser with colour conversion off see the same texels. */
public final class Images {
    /** For messages. */
    public static final String FORMATS = "PNG, JPEG, WebP, KTX2, GIF, BMP, TGA, TIFF or DDS";

    private static final int RGBA = 4;
    private static final long MOST_FRESH_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);

    /** The texels that proved an image, kept briefly for whoever draws it first, so that it is decoded only once. */
    private static final BudgetedCache<String, byte[]> FRESH =
            new BudgetedCache<>(Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(20)), MOST_FRESH_BYTES);

    private Images() {}

    public static boolean recognises(byte[] bytes) {
        return PngFile.recognises(bytes)
                || JpegFile.recognises(bytes)
                || WebpFile.recognises(bytes)
                || Ktx2File.recognises(bytes)
                || LegacyFile.recognises(bytes)
                || isPartlyRead(bytes)
                || Targa.recognises(bytes);
    }

    /** Whether the file's format has sound kinds that are not read, which a refusal does not tell from damage. */
    public static boolean isPartlyRead(byte[] bytes) {
        return TiffFile.recognises(bytes) || DdsFile.recognises(bytes);
    }

    /** What {@link Image#file} gives for a file that has been proved before. */
    public static byte[] stripped(byte[] bytes, Limits limits) {
        Memory.reserve(4L * bytes.length, "Reading the image");
        return parse(bytes, limits).stripped();
    }

    /** Proves that a file decodes. */
    public static Image read(byte[] bytes, Limits limits) {
        Unproven opened = open(bytes, limits);
        opened.prove();
        return opened.image;
    }

    /** Reads a file's structure and checks it against the limits, but leaves its pixels for later. */
    public static Unproven open(byte[] bytes, Limits limits) {
        ImageFile file = Memory.scratch(() -> {
            Memory.reserve(4L * bytes.length, "Reading the image");
            return parse(bytes, limits);
        });
        Memory.reserve(bytes.length, "Reading the image");
        limits.checkImageSide(Math.max(file.width(), file.height()));
        limits.checkDecodedBytes((long) file.width() * file.height() * RGBA);
        return new Unproven(file);
    }

    /** An image that must be neither drawn nor stored until it has been proved, on any thread. */
    public static final class Unproven {
        public final Image image;
        private final ImageFile file;

        private Unproven(ImageFile file) {
            this.file = file;
            this.image = new Image(file);
        }

        /** The memory that proving takes. */
        public long workingBytes() {
            return Images.workingBytes(file);
        }

        public void prove() {
            byte[] rgba = Memory.scratch(() -> decode(file));
            FRESH.put(image.hash(), rgba, HeapSizes.of(rgba));
        }
    }

    private static long workingBytes(ImageFile file) {
        return (long) file.width() * file.height() * (file.workingBytesPerPixel() + RGBA);
    }

    /** Four bytes a pixel, with straight alpha and the top row first. The caller may change them. */
    public static byte[] decodeRgba(Image image) {
        byte[] fresh = FRESH.remove(image.hash());
        return fresh != null ? fresh : decode(parse(image.file(), Limits.DEFAULT));
    }

    private static ImageFile parse(byte[] bytes, Limits limits) {
        if (PngFile.recognises(bytes)) {
            return new PngFile(bytes);
        }
        if (JpegFile.recognises(bytes)) {
            return new JpegFile(bytes);
        }
        if (WebpFile.recognises(bytes)) {
            return new WebpFile(bytes, limits);
        }
        if (Ktx2File.recognises(bytes)) {
            return Ktx2File.open(bytes, limits);
        }
        if (LegacyFile.recognises(bytes)) {
            return LegacyFile.open(bytes);
        }
        if (TiffFile.recognises(bytes)) {
            return TiffFile.open(bytes, limits);
        }
        if (DdsFile.recognises(bytes)) {
            return DdsFile.open(bytes);
        }
        if (Targa.recognises(bytes)) {
            return Targa.open(bytes);
        }
        throw Refusal.invalid("The image is not a " + FORMATS + ".");
    }

    private static byte[] decode(ImageFile file) {
        long pixels = (long) file.width() * file.height();
        if (pixels >= Integer.MAX_VALUE / RGBA) {
            throw Refusal.tooLarge("The image has too many pixels to be decoded in one piece.");
        }
        Memory.reserve(workingBytes(file), "Decoding the image");
        try {
            return file.decode();
        } catch (Refusal refusal) {
            throw refusal;
        } catch (IOException | RuntimeException e) {
            // ImageIO reports some kinds of damage with unchecked exceptions.
            throw Refusal.invalid("The image is damaged: its pixels cannot be decoded (" + reason(e) + ").");
        }
    }

    private static String reason(Throwable failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return Objects.requireNonNullElse(cause.getMessage(), "the data ends too soon");
    }

    /** A PNG of texels as {@link #decodeRgba} gives them. */
    static byte[] encodePng(int width, int height, byte[] rgba) {
        Memory.reserve(4L * rgba.length, "Converting the image");
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_4BYTE_ABGR);
        image.getRaster().setDataElements(0, 0, width, height, rgba);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    /** An opaque grey image, each texel's level made from the source's alpha. Both run from 0 to 255. */
    public static Image greyFromAlpha(Image source, IntUnaryOperator level) {
        byte[] png = Memory.scratch(() -> {
            byte[] rgba = decodeRgba(source);
            for (int at = 0; at < rgba.length; at += RGBA) {
                Arrays.fill(rgba, at, at + 3, (byte) level.applyAsInt(Byte.toUnsignedInt(rgba[at + 3])));
                rgba[at + 3] = (byte) 255;
            }
            return encodePng(source.width(), source.height(), rgba);
        });
        Memory.reserve(png.length, "Converting the image");
        return new Image(new PngFile(png));
    }
}
