package dev.diorama.material.image;

import static dev.diorama.guard.Refusals.assertRefused;
import static dev.diorama.material.TestImages.dds;
import static dev.diorama.material.TestImages.jpegInTiff;
import static dev.diorama.material.TestImages.tiff;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal.Kind;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TiffAndDdsTest {
    private static String texels(byte[] file) {
        return HexFormat.of().formatHex(Images.decodeRgba(Images.read(file, Limits.DEFAULT)));
    }

    @Test
    void aTiffGivesItsSamplesWithStraightAlpha() {
        assertThat(texels(tiff(BufferedImage.TYPE_3BYTE_BGR, 1, 2, 3, 4, 5, 6))).isEqualTo("010203ff040506ff");
        assertThat(texels(tiff(BufferedImage.TYPE_4BYTE_ABGR, 1, 2, 3, 4))).isEqualTo("01020304");
        assertThat(texels(tiff(BufferedImage.TYPE_4BYTE_ABGR_PRE, 0x33, 0, 0, 0x33)))
                .isEqualTo("ff000033");
        assertThat(texels(tiff(BufferedImage.TYPE_BYTE_GRAY, 0x40))).isEqualTo("404040ff");
        assertThat(texels(tiff(BufferedImage.TYPE_USHORT_GRAY, 0x4040))).isEqualTo("404040ff");
        assertThat(texels(tiff(BufferedImage.TYPE_BYTE_BINARY, 0, 1))).isEqualTo("000000ffffffffff");
    }

    @Test
    void aJpegInATiffIsReadOrNamedButNeverGivenWrongColours() {
        byte[] usual = jpegInTiff();
        assertThat(texels(usual)).startsWith("ffffffff");

        // As a scanner writes it: components numbered from 0, and none subsampled.
        String scanned = HexFormat.of()
                .formatHex(usual)
                .replaceFirst("(ffc0001108.{8}03)01..(..)02..(..)03..", "$10011$20111$30211")
                .replaceFirst("(ffda000c03)01(..)02(..)03", "$100$201$302");
        assertRefused(() -> texels(HexFormat.of().parseHex(scanned)), Kind.INVALID, null, "not numbered from 1");
    }

    /** The first two texels. The colours are red and blue, and 0xF800 is the greater. */
    @ParameterizedTest
    @CsvSource({
        "DXT1, 00f81f00 04000000, ff0000ff 0000ffff",
        "DXT1, 1f0000f8 0c000000, 0000ffff 00000000",
        "DXT3, 1f00000000000000 00f81f00 04000000, ff0000ff 0000ff11",
        "DXT5, 8000000000000000 1f0000f8 0c000000, 0000ff80 aa005580",
        "DXT5, 8000000000000000 1f001f00 0c000000, 0000ff80 0000ff80",
        "DX10, 4800000003000000000000000100000000000000 00f81f00 04000000, ff0000ff 0000ffff",
        "DX10, 1c00000003000000000000000100000000000000 01020304 05060708, 01020304 05060708",
        "DX10, 5700000003000000000000000100000000000000 01020304 05060708, 03020104 07060508"
    })
    void aDdsDecodesAsDirect3dDoes(String compression, String data, String rgba) {
        assertThat(texels(dds(compression, data))).isEqualTo(rgba.replace(" ", ""));
    }

    @Test
    void whatIsNotReadIsNamed() {
        byte[] tiff = tiff(BufferedImage.TYPE_BYTE_GRAY, 1, 2);

        assertRefused(() -> texels(dds("DX10", "62" + "00".repeat(35))), Kind.INVALID, null, "holds BC7");
        assertRefused(() -> texels(dds("ATI2", "00".repeat(16))), Kind.INVALID, null, "holds 'ATI2'");
        assertRefused(() -> texels(dds("DXT1", "00")), Kind.INVALID, null, "damaged");
        assertRefused(() -> texels(Arrays.copyOf(tiff, 20)), Kind.INVALID, null, "The TIFF is damaged");
        assertRefused(
                () -> Images.read(tiff, new Limits(1, 1, 1, 1 << 20, 1, 1, 1)), Kind.TOO_LARGE, null, "image-side");
    }
}
