package dev.diorama.web.wire.view;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.function.BiConsumer;

/** Writes NumPy's NPY 1.0: a two-dimensional array of four-byte numbers, little-endian, row by row. */
final class Npy {
    private static final byte[] MAGIC_AND_VERSION = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};
    private static final int ALIGNMENT = 64;

    private Npy() {}

    static void write(FloatBuffer values, int height, int width, OutputStream out) throws IOException {
        write("<f4", height, width, (y, row) -> row.asFloatBuffer().put(values.slice(y * width, width)), out);
    }

    static void write(IntBuffer unsigned, int height, int width, OutputStream out) throws IOException {
        write("<u4", height, width, (y, row) -> row.asIntBuffer().put(unsigned.slice(y * width, width)), out);
    }

    private static void write(
            String type, int height, int width, BiConsumer<Integer, ByteBuffer> rows, OutputStream out)
            throws IOException {
        String fields = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + height + ", " + width + "), }";
        int unpadded = MAGIC_AND_VERSION.length + Short.BYTES + fields.length() + 1;
        byte[] header = (fields + " ".repeat(Math.floorMod(-unpadded, ALIGNMENT)) + "\n").getBytes(US_ASCII);
        out.write(MAGIC_AND_VERSION);
        out.write(new byte[] {(byte) header.length, 0});
        out.write(header);
        ByteBuffer row = ByteBuffer.allocate(width * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int y = 0; y < height; y++) {
            rows.accept(y, row);
            out.write(row.array());
        }
    }
}
