package dev.diorama.material.environment;

import static dev.diorama.guard.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.TestHdr;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    private static Environment read(byte[] file) {
        return new HdrFile(file).environment(Limits.DEFAULT);
    }

    private static double red(Environment environment, int column, int row) {
        int texel = environment.texels().order(ByteOrder.LITTLE_ENDIAN).getInt(4 * (row * Environment.WIDTH + column));
        return Math.scalb((double) (texel & 511), (texel >>> 27) - 24);
    }

    @Test
    void aSmallSunGivesLambertsCosineAtTheRoughestLevel() {
        int width = 1024;
        int height = 512;
        // Four pixels of 4096, 45° up towards +X.
        Environment environment = read(TestHdr.flat(
                width,
                height,
                (x, y) -> Math.abs(x - 511.5) < 1 && Math.abs(y - 127.5) < 1 ? 0x80000000 | (TestHdr.ONE + 12) : 0));
        double lux = 4 * 4096 * (2 * Math.PI / width) * (Math.PI / height) * Math.sqrt(0.5);

        Vector3d normal = new Vector3d();
        for (int texel = 0; texel < 32 * 32; texel++) {
            Octahedron.direction(texel % 32, texel / 32, 32, normal);
            double cosine = Math.max(0, (normal.x + normal.y) * Math.sqrt(0.5));
            assertThat(red(environment, 352 + texel % 32, 192 + texel / 32) * Math.PI / lux)
                    .isCloseTo(cosine, within(0.04));
        }
    }

    @Test
    void rowsWithRunsOfAnEvenSkyStayEvenAtEveryRoughness() {
        byte[] header = TestHdr.header(8, 1);
        // Red is three pixels spelled out and a run of five; the other channels are one run each.
        byte[] row = HexFormat.of().parseHex("02020008" + "03c0c0c085c0" + "8800" + "8800" + "8882");
        Environment environment = read(ByteBuffer.allocate(header.length + row.length)
                .put(header)
                .put(row)
                .array());

        for (int[] texel :
                new int[][] {{0, 0}, {100, 200}, {383, 127}, {300, 150}, {256, 192}, {330, 200}, {383, 223}}) {
            assertThat(red(environment, texel[0], texel[1])).isCloseTo(3, within(0.01));
        }
    }

    @Test
    void refusesWhatIsDamagedOrTooLarge() {
        byte[] file = TestHdr.redOverGreen();
        for (int length = 10; length < file.length; length += 7) {
            byte[] cut = Arrays.copyOf(file, length);
            assertRefused(() -> read(cut), Refusal.Kind.INVALID, null, "damaged");
        }
        assertRefused(
                () -> read(TestHdr.flat(8, 1, (x, y) -> x == 0 ? 0x02020008 : -1)), Refusal.Kind.INVALID, null, "run");
        assertRefused(() -> read(TestHdr.header(0, 4)), Refusal.Kind.INVALID, null, "no pixels");
        assertRefused(() -> read(TestHdr.header(900_000_000, 4)), Refusal.Kind.TOO_LARGE, null, "image-side");
    }
}
