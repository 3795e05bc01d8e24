package dev.diorama.web.wire.sensor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.diorama.render.pass.Pixels;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes NumPy's NPY 1.0: an array of numbers, little-endian, row by row. */
final class Npy {
    private static final byte[] MAGIC_AND_VERSION = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};
    private static final int ALIGNMENT = 64;

    private Npy() {}

    static void write(FloatBuffer values, OutputStream out, int... shape) throws IOException {
        int length = values.limit() / shape[0];
        write(
                "<f4",
                shape,
                length * Float.BYTES,
                (y, row) -> row.asFloatBuffer().put(values.slice(y * length, length)),
                out);
    }

    static void write(IntBuffer unsigned, OutputStream out, int... shape) throws IOException {
        int length = unsigned.limit() / shape[0];
        write(
                "<u4",
                shape,
                length * Integer.BYTES,
                (y, row) -> row.asIntBuffer().put(unsigned.slice(y * length, length)),
                out);
    }

    static void write(Pixels pixels, OutputStream out) throws IOException {
        int[] shape = {pixels.height(), pixels.width(), Pixels.CHANNELS};
        byte[] rgba = new byte[pixels.width() * Pixels.CHANNELS];
        write(
                "|u1",
                shape,
                rgba.length,
                (y, row) -> {
                    pixels.straightRow(y, rgba);
                    row.put(0, rgba);
                },
                out);
    }

    private static void write(
            String type, int[] shape, int rowBytes, BiConsumer<Integer, ByteBuffer> rows, OutputStream out)
            throws IOException {
        String sides = IntStream.of(shape).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        String fields = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + sides + "), }";
        int unpadded = MAGIC_AND_VERSION.length + Short.BYTES + fields.length() + 1;
        byte[] header = (fields + " ".repeat(Math.floorMod(-unpadded, ALIGNMENT)) + "\n").getBytes(US_ASCII);
        out.write(MAGIC_AND_VERSION);
        out.write(new byte[] {(byte) header.length, 0});
        out.write(header);
        ByteBuffer row = ByteBuffer.allocate(rowBytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int y = 0; y < shape[0]; y++) {
            rows.accept(y, row);
            out.write(row.array());
        }
    }
}
