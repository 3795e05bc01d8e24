package dev.diorama.material.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class YCbCrTest {
    private static int channel(int y, int chroma) {
        return Math.max(0, Math.min(255, y + ((chroma + (1 << 15)) >> 16)));
    }

    private static boolean agrees(int y, int cb, int cr) {
        return YCbCr.toRgba(y, cb + 128, cr + 128)
                == SampledFile.pack(
                        channel(y, 91_881 * cr), channel(y, -22_554 * cb - 46_802 * cr), channel(y, 116_130 * cb), 255);
    }

    @Test
    void everyColourIsWhatTheMatrixGivesChannelByChannel() {
        assertThat(IntStream.range(0, 1 << 24)
                        .filter(all -> !agrees(all >> 16, (byte) (all >> 8), (byte) all))
                        .findFirst())
                .isEmpty();
    }
}
