package dev.diorama.material.image;

import static dev.diorama.guard.Refusals.assertRefused;
import static dev.diorama.material.TestImages.GREY;
import static dev.diorama.material.TestImages.hex;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Refusal.Kind;
import dev.diorama.material.ImageCase;
import dev.diorama.material.TestImages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ImagesTest {
    private static final String PNGS = "dev.diorama.material.ImageCase#pngs";
    private static final String JPEGS = "dev.diorama.material.ImageCase#jpegs";
    private static final byte[] JPEG = ImageCase.jpegs().get(0).file;

    private static Image read(byte[] file) {
        return Images.read(file, Limits.DEFAULT);
    }

    private static String text(Image image) {
        return ISO_8859_1.decode(image.encoded()).toString();
    }

    @ParameterizedTest
    @MethodSource(PNGS)
    void decodesAPngToItsSampleValues(ImageCase png) {
        assertThat(Images.decodeRgba(read(png.file))).isEqualTo(png.firstPixels);
    }

    @ParameterizedTest
    @MethodSource(JPEGS)
    void decodesAJpegToItsSampleValues(ImageCase jpeg) {
        byte[] rgba = Images.decodeRgba(read(jpeg.file));

        for (int channel = 0; channel < 4; channel++) {
            assertThat(Byte.toUnsignedInt(rgba[channel]))
                    .isCloseTo(Byte.toUnsignedInt(jpeg.firstPixels[channel]), within(1));
        }
    }

    @ParameterizedTest
    @MethodSource({PNGS, JPEGS})
    void keepsNoMetadataAndReadsItsOwnResultUnchanged(ImageCase given) {
        Image image = read(given.file);

        assertThat(Images.recognises(given.file)).isTrue();
        assertThat(text(image)).doesNotContain("eXIf", "gAMA", "Exif", "ICC_PROFILE");
        assertThat(text(read(text(image).getBytes(ISO_8859_1)))).isEqualTo(text(image));
    }

    @Test
    void givesTheTopRowFirstAndKeepsOrdinaryFilesAsTheyAre() {
        Image png = read(TestImages.png(1, 0x11223344, 0x55667788));

        assertThat(png)
                .extracting(Image::width, Image::height, Image::mediaType)
                .containsExactly(1, 2, "image/png");
        assertThat(Images.decodeRgba(png)).isEqualTo(hex("11223344 55667788"));
        assertThat(text(read(JPEG)).getBytes(ISO_8859_1)).isEqualTo(JPEG);
        assertThat(read(JPEG).mediaType()).isEqualTo("image/jpeg");
    }

    @Test
    void undoesEveryFilterAsImageIoDoes() throws IOException {
        Random random = new Random(5);
        for (int channels : new int[] {3, 4}) {
            // More rows than are inflated at once.
            int stride = 1 + 37 * channels;
            byte[] rows = new byte[2500 * stride];
            for (int at = 0; at < rows.length; at++) {
                // Small steps at first, which make the Paeth filter's ties.
                rows[at] =
                        (byte) (at % stride == 0 ? random.nextInt(5) : random.nextInt(at < rows.length / 2 ? 3 : 256));
            }
            byte[] png = TestImages.png(37, 2500, 8, channels == 3 ? TestImages.RGB : TestImages.RGBA, rows);
            ByteBuffer expected = ByteBuffer.allocate(37 * 2500 * 4);
            for (int argb : ImageIO.read(new ByteArrayInputStream(png)).getRGB(0, 0, 37, 2500, null, 0, 37)) {
                expected.putInt(Integer.rotateLeft(argb, 8));
            }
            assertThat(Images.decodeRgba(read(png))).isEqualTo(expected.array());
        }
    }

    @Test
    void namesTheDamage() {
        byte[] png = TestImages.png(2, 1, 2, 3, 4);
        byte[] flipped = png.clone();
        flipped[45] ^= 1;

        assertInvalid("II*".getBytes(ISO_8859_1), "not a PNG, JPEG");
        assertInvalid(Arrays.copyOf(png, 45), "cut short");
        assertInvalid(flipped, "checksum of its IDAT");
        assertInvalid(TestImages.png(9, 9, 8, GREY, new byte[10]), "cannot be decoded");
        assertInvalid(TestImages.png(9, 9, 8, TestImages.RGB, new byte[100]), "ends too soon");
        assertInvalid(TestImages.png(1, 1, 8, TestImages.RGB, hex("05000000")), "unknown filter");
        assertInvalid(TestImages.pngRow(1, 3, GREY, "00"), "cannot be decoded");
        assertInvalid(TestImages.pngRow(1, 8, TestImages.INDEXED, "00"), "palette");
        assertInvalid(Arrays.copyOf(JPEG, 30), "cut short");
        assertInvalid(Arrays.copyOf(JPEG, JPEG.length - 200), "premature end");
        assertInvalid(TestImages.withSegment(JPEG, 0xC9, new byte[9]), "arithmetic");
        assertInvalid(TestImages.join(Arrays.copyOf(JPEG, JPEG.length - 2), hex("ffda0002".repeat(99))), "scans");
    }

    @Test
    void refusesByTheHeaderAlone() {
        byte[] huge = TestImages.png(8000, 8000, 8, GREY, new byte[1]);
        Limits tight = new Limits(1, 1, 1, 1 << 20, 1, 1, 8192);
        Limits narrow = new Limits(1, 1, 1, 1 << 20, 1, 1, 60);

        assertRefused(() -> read(TestImages.png(1, 8193, 8, GREY, new byte[1])), Kind.TOO_LARGE, null, "image-side");
        assertRefused(() -> Images.read(JPEG, narrow), Kind.TOO_LARGE, null, "image-side");
        assertRefused(() -> Images.read(huge, tight), Kind.TOO_LARGE, null, "decoded-size");
    }

    @Test
    void mutatedFilesDecodeOrAreRefused() {
        List<ImageCase> cases = new ArrayList<>(ImageCase.jpegs());
        cases.addAll(ImageCase.pngs());
        Limits limits = new Limits(1, 1, 1, 1 << 20, 1, 1, 512);
        Random random = new Random(11);
        int refused = 0;
        for (int round = 0; round < 1500; round++) {
            byte[] file = cases.get(round % cases.size()).file.clone();
            file[random.nextInt(Math.min(file.length, 700))] = (byte) random.nextInt();
            Image image;
            try {
                image = Images.read(round % 5 == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file, limits);
            } catch (Refusal refusal) {
                refused++;
                continue;
            }
            assertThat(Images.decodeRgba(image).length).isEqualTo(4 * image.width() * image.height());
        }
        assertThat(refused).isBetween(1, 1499);
    }

    private static void assertInvalid(byte[] file, String cause) {
        assertRefused(() -> read(file), Kind.INVALID, null, cause);
    }
}
