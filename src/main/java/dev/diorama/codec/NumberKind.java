package dev.diorama.codec;

import dev.diorama.guard.Memory;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/** The kinds of array that a mesh has, for code that treats them alike. */
public enum NumberKind {
    DOUBLES(double.class, Double.BYTES),
    FLOATS(float.class, Float.BYTES),
    INTS(int.class, Integer.BYTES);

    private final Class<?> type;
    private final int bytes;

    NumberKind(Class<?> type, int bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    public Object newArray(int length) {
        Memory.reserve((long) length * bytes, "Loading a mesh");
        return Array.newInstance(type, length);
    }

    /** Fills the start of {@code array} with the first numbers of {@code values}. */
    public void copy(Buffer values, Object array, int length) {
        switch (this) {
            case DOUBLES -> ((DoubleBuffer) values).get(0, (double[]) array, 0, length);
            case FLOATS -> ((FloatBuffer) values).get(0, (float[]) array, 0, length);
            case INTS -> ((IntBuffer) values).get(0, (int[]) array, 0, length);
        }
    }

    public Buffer wrap(Object array, int from, int length) {
        return switch (this) {
            case DOUBLES -> DoubleBuffer.wrap((double[]) array, from, length);
            case FLOATS -> FloatBuffer.wrap((float[]) array, from, length);
            case INTS -> IntBuffer.wrap((int[]) array, from, length);
        };
    }

    public void write(Buffer values, RecordWriter out) {
        switch (this) {
            case DOUBLES -> PackedArrays.write((DoubleBuffer) values, out);
            case FLOATS -> PackedArrays.write((FloatBuffer) values, out);
            case INTS -> StoredArrays.write((IntBuffer) values, out);
        }
    }

    public Object read(RecordReader in, boolean packed) {
        return switch (this) {
            case DOUBLES -> StoredArrays.doubles(in, packed);
            case FLOATS -> StoredArrays.floats(in, packed);
            case INTS -> StoredArrays.ints(in);
        };
    }
}
