package dev.diorama.material;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.guard.Limits;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextureFormatsTest {
    @ParameterizedTest
    @CsvSource({"gif", "bmp"})
    void aGifOrBmpDecodes(String format) throws IOException {
        BufferedImage picture = new BufferedImage(1, 2, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, 0xFF0000);
        picture.setRGB(0, 1, 0x0000FF);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(picture, format, file);

        assertThat(Images.read(file.toByteArray(), Limits.DEFAULT))
                .extracting(Image::format, Image::width, Image::height)
                .containsExactly(format, 1, 2);
        assertThat(texels(file.toByteArray())).asHexString().isEqualTo("FF0000FF0000FFFF");
    }

    @Test
    void webpAndKtx2Decode() {
        assertThat(texels(TestImages.losslessWebp())).asHexString().isEqualTo("FF0000FF00FF00FF0000FFFFFFFFFF80");
        for (byte[] file : List.of(TestImages.lossyWebp(), TestImages.ktx2())) {
            byte[] rgba = texels(file);
            int[] expected = {200, 100, 50, 255};
            IntStream.range(0, rgba.length)
                    .forEach(i -> assertThat(rgba[i] & 0xFF).isCloseTo(expected[i % 4], within(6)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "00000a000000000000000000020002001800 810000ff01ff0000ffffff, 0000FFFFFFFFFFFFFF0000FFFF0000FF",
        "010002000000000000000000020001002038 2a0102030405060708, 0706050803020104",
        "000002000000000000000000010001002000 01020300, 030201FF",
        "000002000000000000000000010001001000 007c, FF0000FF",
        "000003000000000000000000010002000820 1020, 101010FF202020FF",
        "000101050002001800000000020001000800 0000ff00ff000605, 00FF00FFFF0000FF",
        "000002000000000000000000010001000f00 007c, FF0000FF",
        "000002000000000000000000020001001001 00fc1f00, FF0000FF0000FF00",
        "000003000000000000000000010001001008 1080, 10101080",
        "000101000001000f00000000010001000800 007c00, FF0000FF"
    })
    void aTgaDecodesWhateverItsKindAndCorner(String file, String rgba) {
        assertThat(texels(TestImages.hex(file.replace(" ", "")))).asHexString().isEqualTo(rgba);
    }

    /** The chunk holds 100 in its first texel, 1 in the next of the first row and 2 in the first of the next row. */
    @ParameterizedTest
    @CsvSource({"0, 1, 2, 0", "1, 101, 102, 102", "2, 101, 102, 101", "3, 101, 102, 103"})
    void aWebpsAlphaNeedNotBeCompressed(int filter, int right, int below, int diagonal) {
        byte[] levels = new byte[2 + 16 * 16];
        levels[0] = (byte) (filter << 2);
        levels[1] = 100;
        levels[2] = 1;
        levels[17] = 2;
        byte[] lossy = TestImages.lossyWebp();
        byte[] rgba = texels(TestImages.join(
                Arrays.copyOf(lossy, 12),
                TestImages.hex("414c5048 01010000"),
                levels,
                Arrays.copyOfRange(lossy, 12, lossy.length)));

        assertThat(IntStream.of(0, 1, 16, 17).map(texel -> rgba[4 * texel + 3] & 0xFF))
                .containsExactly(100, right, below, diagonal);
        assertThat(rgba[0] & 0xFF).isCloseTo(200, within(6));
    }

    @Test
    void whatBrowsersCannotShowIsServedAsAPng() {
        Image image = Images.read(TestImages.tga(), Limits.DEFAULT);
        byte[] png = new byte[image.encoded().remaining()];
        image.encoded().get(png);
        assertThat(image.mediaType()).isEqualTo("image/png");
        assertThat(texels(png)).isEqualTo(texels(TestImages.tga()));
    }

    private static byte[] texels(byte[] file) {
        return Images.decodeRgba(Images.read(file, Limits.DEFAULT));
    }
}
