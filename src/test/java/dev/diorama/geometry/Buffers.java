package dev.diorama.geometry;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/** Copies a mesh's buffers into arrays. */
public final class Buffers {
    private Buffers() {}

    public static double[] array(DoubleBuffer buffer) {
        return DoubleBuffer.allocate(buffer.remaining()).put(buffer).array();
    }

    public static float[] array(FloatBuffer buffer) {
        return FloatBuffer.allocate(buffer.remaining()).put(buffer).array();
    }

    public static int[] array(IntBuffer buffer) {
        return IntBuffer.allocate(buffer.remaining()).put(buffer).array();
    }
}
