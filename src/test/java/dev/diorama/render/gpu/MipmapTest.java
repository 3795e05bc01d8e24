package dev.diorama.render.gpu;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class MipmapTest {
    private static final HexFormat HEX = HexFormat.of();

    private static String next(int width, int height, String texels, boolean srgb) {
        return HEX.formatHex(requireNonNull(new Mipmap(width, height, HEX.parseHex(texels), srgb).next()).rgba);
    }

    @Test
    void coloursMixAsLightAndAlphaAndNumbersAsTheyAre() {
        String checks = "ff0010ff" + "00003000" + "00001000" + "ff0030ff";
        assertThat(next(2, 2, checks, false)).isEqualTo("80002080");
        assertThat(next(2, 2, checks, true)).isEqualTo("bc002480");
        assertThat(next(1, 2, "ff0010ff" + "00003000", true)).isEqualTo("bc002480");
    }

    @Test
    void anOddSideIsSampledAtTheNewCentres() {
        assertThat(next(5, 1, "00000000" + "40404040" + "ffffffff" + "80808080" + "00000000", false))
                .isEqualTo("30303030" + "60606060");
    }

    @Test
    void everyEvenColourStaysAsItIsDownToOneTexel() {
        for (int value = 0; value < 256; value++) {
            byte[] rgba = new byte[12 * 2 * 4];
            Arrays.fill(rgba, (byte) value);
            List<String> sizes = new ArrayList<>();
            for (Mipmap level = new Mipmap(12, 2, rgba, true); level != null; level = level.next()) {
                assertThat(level.rgba).containsOnly(value);
                sizes.add(level.width + "x" + level.height);
            }
            assertThat(sizes).containsExactly("12x2", "6x1", "3x1", "1x1");
        }
    }
}
