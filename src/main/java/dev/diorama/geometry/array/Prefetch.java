package dev.diorama.geometry.array;

/**
 * Brings scattered rows of an array into the cache before they are worked on. Java has no prefetch instruction, but a
 * loop that does nothing except read lets the processor wait for a dozen rows at once, where one with work and
 * branches in it waits for each in turn.
 */
public final class Prefetch {
    /** Enough rows to overlap their waits, and few enough to stay in the nearest cache. */
    public static final int BATCH = 64;

    private static final int NUMBERS_PER_LINE = 8;

    /** Written so that the compiler keeps the reads. Nothing reads it, so threads may race on it. */
    static double sink;

    private Prefetch() {}

    /** For rows of up to 16 numbers, whose indices are {@code rows[from]} up to {@code rows[to]}. */
    public static void rows(double[] array, int stride, int[] rows, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            int at = rows[i] * stride;
            sum += array[at] + array[at + stride / 2] + array[at + stride - 1];
        }
        keep(sum);
    }

    /** For rows of up to 9 numbers. */
    public static void ends(double[] array, int stride, int[] rows, int from, int to) {
        long bits = 0;
        for (int i = from, left = 1 << (to - from); left != 1; left >>= 1) {
            int at = rows[i++] * stride;
            bits |= Double.doubleToRawLongBits(array[at + stride - 1]) | Double.doubleToRawLongBits(array[at]);
        }
        keep((double) bits);
    }

    /** Only the first {@code width} numbers of each row. */
    public static void rows(int[] array, int stride, int width, int[] rows, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            int at = rows[i] * stride;
            sum += array[at] + array[at + width - 1];
        }
        keep(sum);
    }

    public static void rows(long[] array, int[] rows, int from, int to) {
        long bits = 0;
        for (int i = from; i < to; i++) {
            bits |= array[rows[i]];
        }
        keep((double) bits);
    }

    public static void rows(Object[] array, int[] rows, int from, int to) {
        int absent = 0;
        for (int i = from; i < to; i++) {
            absent += array[rows[i]] == null ? 1 : 0;
        }
        keep(absent);
    }

    /** One number in each cache line from {@code from} up to {@code to}. */
    public static void range(double[] array, int from, int to) {
        long bits = 0;
        for (int at = from; at < to; at += NUMBERS_PER_LINE) {
            bits |= Double.doubleToRawLongBits(array[at]);
        }
        keep((double) bits);
    }

    public static void range(int[] array, int from, int to) {
        int bits = 0;
        for (int at = from; at < to; at += 2 * NUMBERS_PER_LINE) {
            bits |= array[at];
        }
        keep(bits);
    }

    /** Hardly ever writes, since threads would fight over the cache line. */
    private static void keep(double sum) {
        if (sum == Integer.MIN_VALUE) {
            sink = sum;
        }
    }

    /** Rows close together need no help: the processor sees them coming. */
    public static boolean areScattered(int[] rows, int from, int to) {
        return from < to && Math.abs(rows[to - 1] - rows[from]) > 3 * (to - from);
    }
}
