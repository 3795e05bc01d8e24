package dev.diorama.material;

import static dev.diorama.material.TestImages.GREY;
import static dev.diorama.material.TestImages.GREY_ALPHA;
import static dev.diorama.material.TestImages.INDEXED;
import static dev.diorama.material.TestImages.RGB;
import static dev.diorama.material.TestImages.RGBA;
import static dev.diorama.material.TestImages.adobeJpeg;
import static dev.diorama.material.TestImages.chunk;
import static dev.diorama.material.TestImages.hex;
import static dev.diorama.material.TestImages.jpeg;
import static dev.diorama.material.TestImages.pngRow;
import static dev.diorama.material.TestImages.withSegment;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;

/** One of the kinds of image file that decoders disagree on, with the RGBA that it starts with. */
public final class ImageCase {
    private static final String TURNED = "4d4d002a 00000008 0001 0112 0003 00000001 00060000 00000000";

    public final byte[] file;
    public final byte[] firstPixels;
    private final String name;

    private ImageCase(String name, byte[] file, String firstPixels) {
        this.name = name;
        this.file = file;
        this.firstPixels = hex(firstPixels);
    }

    public static List<ImageCase> pngs() {
        byte[] palette = chunk("PLTE", hex("ff0000 00ff00 102030"));
        return List.of(
                png("RGBA", "ff804000 01020380", pngRow(2, 8, RGBA, "ff804000 01020380")),
                png("grey", "808080ff 202020ff", pngRow(2, 8, GREY, "80 20")),
                png("grey of 2 bits", "555555ff aaaaaaff", pngRow(2, 2, GREY, "60")),
                png("grey with alpha", "80808040", pngRow(1, 8, GREY_ALPHA, "8040")),
                png("grey with a key", "55555500 aaaaaaff", pngRow(2, 2, GREY, "60", chunk("tRNS", hex("0001")))),
                png(
                        "RGB with a key",
                        "01020300 010204ff",
                        pngRow(2, 8, RGB, "010203 010204", chunk("tRNS", hex("000100020003")))),
                png("16-bit grey", "808080ff 000000ff", pngRow(2, 16, GREY, "80ff 00ff")),
                png("16-bit RGBA", "12569ade", pngRow(1, 16, RGBA, "1234 5678 9abc def0")),
                png("palette", "102030ff 00ff00ff", pngRow(2, 4, INDEXED, "21", palette)),
                png(
                        "palette with alpha",
                        "ff000040 102030ff",
                        pngRow(2, 2, INDEXED, "20", palette, chunk("tRNS", hex("40")))),
                png("index past the palette", "000000ff", pngRow(1, 8, INDEXED, "07", palette)),
                png("gamma", "804020ff", pngRow(1, 8, RGB, "804020", chunk("gAMA", hex("000186a0")))),
                png("turned", "010101ff 020202ff", pngRow(2, 8, GREY, "01 02", chunk("eXIf", hex(TURNED)))));
    }

    public static List<ImageCase> jpegs() {
        byte[] plain = jpeg(picture(BufferedImage.TYPE_3BYTE_BGR, 200, 100, 50), false);
        byte[] profile = TestImages.join(
                "ICC_PROFILE\0\1\1".getBytes(ISO_8859_1),
                ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
        return List.of(
                new ImageCase("JPEG", plain, "c86432ff"),
                new ImageCase("JPEG without its end marker", Arrays.copyOf(plain, plain.length - 2), "c86432ff"),
                new ImageCase("JPEG with a profile", withSegment(plain, 0xE2, profile), "c86432ff"),
                new ImageCase("turned JPEG", withSegment(plain, 0xE1, hex("457869660000" + TURNED)), "c86432ff"),
                new ImageCase(
                        "progressive JPEG", jpeg(picture(BufferedImage.TYPE_3BYTE_BGR, 9, 99, 199), true), "0963c7ff"),
                new ImageCase("grey JPEG", jpeg(picture(BufferedImage.TYPE_BYTE_GRAY, 128), false), "808080ff"),
                new ImageCase("RGB JPEG", adobeJpeg(0, 200, 100, 50), "c86432ff"),
                new ImageCase("CMYK JPEG", adobeJpeg(0, 255, 100, 0, 204), "cc5000ff"),
                new ImageCase("YCCK JPEG", adobeJpeg(2, 76, 85, 255, 204), "00ccccff"));
    }

    private static ImageCase png(String name, String pixels, byte[] file) {
        return new ImageCase("PNG, " + name, file, pixels);
    }

    /** Flat at the left, and busy further right. */
    static BufferedImage picture(int type, int... samples) {
        BufferedImage picture = new BufferedImage(61, 19, type);
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                int factor = x < 32 ? 1 : x * y;
                picture.getRaster()
                        .setPixel(
                                x,
                                y,
                                Arrays.stream(samples)
                                        .map(s -> s * factor % 256)
                                        .toArray());
            }
        }
        return picture;
    }

    @Override
    public String toString() {
        return name;
    }
}
