package dev.diorama.codec;

import dev.diorama.guard.Memory;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;

/** The stored form of an array: its length, and then its numbers. */
public final class StoredArrays {
    private StoredArrays() {}

    public static void write(DoubleBuffer values, RecordWriter out) {
        out.count(values.remaining());
        while (values.hasRemaining()) {
            out.f64(values.get());
        }
    }

    public static void write(IntBuffer values, RecordWriter out) {
        out.count(values.remaining());
        while (values.hasRemaining()) {
            out.count(values.get());
        }
    }

    public static double[] doubles(RecordReader in) {
        double[] values = new double[length(in, Double.BYTES)];
        Arrays.setAll(values, i -> in.f64());
        return values;
    }

    private static float[] floats(RecordReader in) {
        float[] values = new float[length(in, Float.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.f32();
        }
        return values;
    }

    /** Format 1 packed no array. */
    public static double[] doubles(RecordReader in, boolean packed) {
        return packed ? PackedArrays.doubles(in) : doubles(in);
    }

    public static float[] floats(RecordReader in, boolean packed) {
        return packed ? PackedArrays.floats(in) : floats(in);
    }

    public static int[] ints(RecordReader in) {
        int[] values = new int[length(in, Integer.BYTES)];
        Arrays.setAll(values, i -> in.count());
        return values;
    }

    static int length(RecordReader in, int elementBytes) {
        int length = in.count();
        Memory.reserve((long) length * elementBytes, "Loading a mesh");
        return length;
    }
}
