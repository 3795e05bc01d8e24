package dev.diorama.model.tiles.cloud;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The points of one tile as they are stored, with their coordinates exactly as the file has them. There is a column for
 * each of x, y, z, colour, intensity and class. A column has its least value, and each point's excess over that in as
 * few bytes as the largest needs.
 */
final class StoredPoints {
    static final int COLOR = 3;
    static final int INTENSITY = 4;
    static final int CLASS = 5;
    private static final int COLUMNS = 6;

    // What the numbers in a column of coordinates are.
    private static final int ON_GRID = 0;
    private static final int FLOAT_BITS = 1;
    private static final int DOUBLE_BITS = 2;

    final int count;
    private final ByteBuffer bytes;
    private final PointSource.Grid grid;
    private final int[] codings = new int[COLUMNS];
    private final int[] widths = new int[COLUMNS];
    private final int[] starts = new int[COLUMNS];
    private final long[] least = new long[COLUMNS];

    StoredPoints(byte[] stored, PointSource.Grid grid) {
        this.grid = grid;
        bytes = ByteBuffer.wrap(stored).order(LITTLE_ENDIAN);
        count = bytes.getInt();
        for (int column = 0; column < COLUMNS; column++) {
            codings[column] = bytes.get();
            widths[column] = bytes.get();
            least[column] = bytes.getLong();
            starts[column] = bytes.position();
            bytes.position(bytes.position() + count * widths[column]);
        }
    }

    long value(int column, int point) {
        int width = widths[column];
        long mask = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
        return least[column] + (bytes.getLong(starts[column] + point * width) & mask);
    }

    /** Three numbers for each of a run of points. */
    double[] positions(int from, int to) {
        double[] positions = new double[3 * (to - from)];
        for (int axis = 0; axis < 3; axis++) {
            double scale = grid.scale().toJoml().get(axis);
            double offset = grid.offset().toJoml().get(axis);
            for (int point = from; point < to; point++) {
                positions[3 * (point - from) + axis] = decode(value(axis, point), codings[axis], scale, offset);
            }
        }
        return positions;
    }

    static byte[] write(Points points, CloudTraits traits) {
        ByteBuffer out =
                ByteBuffer.allocate(128 + points.count * Points.BYTES_EACH).order(LITTLE_ENDIAN);
        out.putInt(points.count);
        long[] column = new long[points.count];
        for (int axis = 0; axis < 3; axis++) {
            int coding = ON_GRID;
            while (!encodesExactly(points, axis, coding, traits.grid(), column)) {
                coding++;
            }
            put(coding, column, out);
        }
        Arrays.setAll(column, point -> Attributes.rgb(points.attributes(point), traits.isWide()));
        put(0, column, out);
        Arrays.setAll(column, point -> traits.intensity().level(Attributes.intensity(points.attributes(point))));
        put(0, column, out);
        Arrays.setAll(column, point -> Attributes.classOf(points.attributes(point)));
        put(0, column, out);
        // Every value is read as eight bytes.
        return Arrays.copyOf(out.array(), out.position() + Long.BYTES);
    }

    private static boolean encodesExactly(Points points, int axis, int coding, PointSource.Grid grid, long[] column) {
        double scale = grid.scale().toJoml().get(axis);
        double offset = grid.offset().toJoml().get(axis);
        for (int point = 0; point < column.length; point++) {
            double value = points.coordinate(point, axis);
            column[point] = switch (coding) {
                case ON_GRID -> (long) Math.rint((value - offset) / scale);
                case FLOAT_BITS -> Float.floatToRawIntBits((float) value);
                case DOUBLE_BITS -> Double.doubleToRawLongBits(value);
                default -> throw new IllegalStateException("A double holds " + value);
            };
            if (decode(column[point], coding, scale, offset) != value) {
                return false;
            }
        }
        return true;
    }

    private static double decode(long code, int coding, double scale, double offset) {
        return switch (coding) {
            case ON_GRID -> (double) code * scale + offset;
            case FLOAT_BITS -> Float.intBitsToFloat((int) code);
            default -> Double.longBitsToDouble(code);
        };
    }

    private static void put(int coding, long[] column, ByteBuffer out) {
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (long value : column) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(high - low) / Byte.SIZE;
        int start = out.put((byte) coding).put((byte) width).putLong(low).position();
        for (int point = 0; point < column.length; point++) {
            out.putLong(start + point * width, column[point] - low);
        }
        out.position(start + column.length * width);
    }
}
