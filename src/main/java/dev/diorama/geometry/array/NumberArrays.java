package dev.diorama.geometry.array;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** Copies of the numbers that immutable values show as buffers. */
public final class NumberArrays {
    private NumberArrays() {}

    public static double[] array(DoubleBuffer values) {
        double[] copy = new double[values.limit()];
        values.get(0, copy);
        return copy;
    }

    public static float[] array(FloatBuffer values) {
        float[] copy = new float[values.limit()];
        values.get(0, copy);
        return copy;
    }

    public static float @Nullable [] arrayOrNull(@Nullable FloatBuffer values) {
        return values == null ? null : array(values);
    }

    public static float[] floats(double[] numbers) {
        float[] floats = new float[numbers.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) numbers[i];
        }
        return floats;
    }

    public static @Nullable FloatBuffer readOnly(float @Nullable [] values) {
        return values == null ? null : FloatBuffer.wrap(values).asReadOnlyBuffer();
    }
}
