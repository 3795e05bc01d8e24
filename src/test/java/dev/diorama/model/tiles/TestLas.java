package dev.diorama.model.tiles;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Writes LAS files, point by point. Coordinates are in millimetres from an offset on the map. */
public final class TestLas {
    public static final double SCALE = 0.001;
    public static final List<Double> OFFSET = List.of(500_000.0, 6_200_000.0, 100.0);

    private static final int[] RECORD_BYTES = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
    private static final int[] COLOR_AT = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};

    /** {@code rgb} is 0xRRGGBB. */
    public record Point(int x, int y, int z, int rgb, int intensity, int classification) {
        public double[] position() {
            return new double[] {x * SCALE + OFFSET.get(0), y * SCALE + OFFSET.get(1), z * SCALE + OFFSET.get(2)};
        }
    }

    private TestLas() {}

    public static byte[] of(int format, List<Point> points) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            write(format, points.size(), index -> points.get((int) index), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** Rolling ground, a square of so many metres, with points at random. Its colour goes by x, and its class by y. */
    public static List<Point> ground(int count, int metres) {
        Random random = new Random(count);
        return Stream.generate(() -> {
                    int x = random.nextInt(metres * 1000);
                    int y = random.nextInt(metres * 1000);
                    int z = (int) (metres * 50 * Math.sin(x / (metres * 150.0)) * Math.cos(y / (metres * 200.0)));
                    return new Point(
                            x, y, z, x < metres * 500 ? 0xFF0000 : 0x0000FF, x / metres, y < metres * 500 ? 2 : 9);
                })
                .limit(count)
                .toList();
    }

    public static void write(int format, long count, LongFunction<Point> points, OutputStream out) throws IOException {
        out.write(header(format, count));
        int length = RECORD_BYTES[format];
        ByteBuffer block = ByteBuffer.allocate(length << 12).order(LITTLE_ENDIAN);
        for (long index = 0; index < count; index++) {
            Point point = points.apply(index);
            int at = block.position();
            block.putInt(point.x()).putInt(point.y()).putInt(point.z()).putShort((short) point.intensity());
            block.put((byte) (format < 6 ? 0x09 : 0x11))
                    .put(at + (format < 6 ? 15 : 16), (byte) point.classification());
            for (int channel = 0; channel < 3 && COLOR_AT[format] > 0; channel++) {
                block.putShort(at + COLOR_AT[format] + 2 * channel, (short)
                        (257 * (point.rgb() >> (16 - 8 * channel) & 0xFF)));
            }
            if (!block.position(at + length).hasRemaining() || index == count - 1) {
                out.write(block.array(), 0, block.position());
                block.clear();
            }
        }
    }

    private static byte[] header(int format, long count) {
        boolean isExtended = format >= 4;
        int length = isExtended ? 375 : 227;
        ByteBuffer header = ByteBuffer.allocate(length).order(LITTLE_ENDIAN).put("LASF".getBytes(US_ASCII));
        header.put(24, (byte) 1)
                .put(25, (byte) (isExtended ? 4 : 2))
                .putShort(94, (short) length)
                .putInt(96, length);
        header.put(104, (byte) format)
                .putShort(105, (short) RECORD_BYTES[format])
                .putInt(107, format < 6 ? (int) count : 0);
        for (int axis = 0; axis < 3; axis++) {
            header.putDouble(131 + 8 * axis, SCALE).putDouble(155 + 8 * axis, OFFSET.get(axis));
        }
        return (isExtended ? header.putLong(247, count) : header).array();
    }
}
