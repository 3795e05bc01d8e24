package dev.diorama.model.tiles.cloud;

import dev.diorama.geometry.math.Boxes;

/** Some points in the heap while their cloud is imported. */
final class Points implements PointSource.Sink {
    /** The bits of x, y and z, and the {@link Attributes}. */
    static final int STRIDE = 4;

    static final int BYTES_EACH = STRIDE * Long.BYTES;

    final long[] numbers;
    int count;

    Points(int capacity) {
        numbers = new long[capacity * STRIDE];
    }

    @Override
    public void add(double x, double y, double z, long attributes) {
        set(count++, x, y, z, attributes);
    }

    void set(int point, double x, double y, double z, long attributes) {
        int at = point * STRIDE;
        numbers[at] = Double.doubleToRawLongBits(x);
        numbers[at + 1] = Double.doubleToRawLongBits(y);
        numbers[at + 2] = Double.doubleToRawLongBits(z);
        numbers[at + 3] = attributes;
    }

    boolean isFull() {
        return count * STRIDE == numbers.length;
    }

    double coordinate(int point, int axis) {
        return Double.longBitsToDouble(numbers[point * STRIDE + axis]);
    }

    long attributes(int point) {
        return numbers[point * STRIDE + 3];
    }

    void sendTo(PointSource.Sink sink) {
        for (int point = 0; point < count; point++) {
            send(point, sink);
        }
    }

    void send(int point, PointSource.Sink sink) {
        sink.add(coordinate(point, 0), coordinate(point, 1), coordinate(point, 2), attributes(point));
    }

    /** Packed as in {@link Boxes}. */
    double[] box() {
        double[] box = Boxes.newEmpty();
        sendTo((x, y, z, attributes) -> include(box, x, y, z));
        return box;
    }

    /** Quicker than {@link Boxes#includePoint} where nearly every point is inside already. */
    static void include(double[] box, double x, double y, double z) {
        if (x < box[0] || y < box[1] || z < box[2] || x > box[3] || y > box[4] || z > box[5]) {
            Boxes.includePoint(box, 0, x, y, z);
        }
    }

    static double longestSide(double[] box) {
        return Math.max(box[3] - box[0], Math.max(box[4] - box[1], box[5] - box[2]));
    }
}
