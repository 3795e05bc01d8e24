package dev.diorama.render.png;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import dev.diorama.material.image.Images;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.pass.Backdrop;
import dev.diorama.render.pass.Pixels;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PngEncoderTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "3, 700", "301, 257"})
    void noiseComesBackExactlyWithTheTopRowFirst(int width, int height) throws IOException {
        byte[] topDown = new byte[4 * width * height];
        new Random(width).nextBytes(topDown);
        for (int at = 3; at < topDown.length; at += 4) {
            topDown[at] = (byte) 255;
        }
        Pixels pixels = new Pixels(width, height, Backdrop.of(Color.BLACK));
        for (int row = 0; row < height; row++) {
            byte[] bytes = Arrays.copyOfRange(topDown, 4 * width * row, 4 * width * (row + 1));
            pixels.set(new Tile(0, height - 1 - row, width, 1), ByteBuffer.wrap(bytes));
        }

        assertThat(Images.decodeRgba(Images.read(pixels.png(), Limits.DEFAULT))).isEqualTo(topDown);
        assertThat(inflated(pixels.png())).hasSize(height + topDown.length);
    }

    /** Unlike a decoder, this reads on to the stream's checksum. */
    private static byte[] inflated(byte[] png) throws IOException {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        ByteBuffer file = ByteBuffer.wrap(png);
        for (int at = 8; at < png.length; at += 12 + file.getInt(at)) {
            if (new String(png, at + 4, 4, StandardCharsets.US_ASCII).equals("IDAT")) {
                data.write(png, at + 8, file.getInt(at));
            }
        }
        return new InflaterInputStream(new ByteArrayInputStream(data.toByteArray())).readAllBytes();
    }
}
