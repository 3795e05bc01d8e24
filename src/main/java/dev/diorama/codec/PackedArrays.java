package dev.diorama.codec;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.function.IntToDoubleFunction;

/**
 * The stored form of a mesh's real numbers: exact, and no longer than they were in the request. An array is kept as
 * doubles, as floats, or number by number as decimals of up to six places, whichever is shortest.
 */
public final class PackedArrays {
    private static final int DOUBLES = 0;
    private static final int FLOATS = 1;
    private static final int DECIMALS = 2;

    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    private static final int MOST_PLACES = 6;

    /** Below this, the digits of a decimal are exact in a double. */
    private static final double LARGEST_DECIMAL = 1e9;

    /** A decimal is one count: its digits, its sign, and in the lowest three bits its places. */
    private static final int PLACES_BITS = 3;

    /** In place of a decimal: the number follows as it is. */
    private static final int NO_DECIMAL = (1 << PLACES_BITS) - 1;

    private PackedArrays() {}

    public static void write(DoubleBuffer values, RecordWriter out) {
        int from = values.position();
        write(values.remaining(), i -> values.get(from + i), false, out);
    }

    public static void write(FloatBuffer values, RecordWriter out) {
        int from = values.position();
        write(values.remaining(), i -> values.get(from + i), true, out);
    }

    private static void write(int length, IntToDoubleFunction values, boolean floats, RecordWriter out) {
        int form = shortestForm(length, values, floats);
        out.count(length).u8(form);
        for (int i = 0; i < length; i++) {
            double value = values.applyAsDouble(i);
            if (form == DECIMALS) {
                long decimal = decimal(value, floats);
                out.count(decimal);
                if (decimal != NO_DECIMAL) {
                    continue;
                }
            }
            if (floats || form == FLOATS) {
                out.f32((float) value);
            } else {
                out.f64(value);
            }
        }
    }

    private static int shortestForm(int length, IntToDoubleFunction values, boolean floats) {
        boolean fitFloats = true;
        long asDecimals = 0;
        for (int i = 0; i < length; i++) {
            double value = values.applyAsDouble(i);
            fitFloats &= (float) value == value;
            long decimal = decimal(value, floats);
            asDecimals += decimal == NO_DECIMAL
                    ? 1 + (floats ? Float.BYTES : Double.BYTES)
                    : RecordWriter.bytesOfCount(decimal);
        }
        if (asDecimals < (long) length * (fitFloats ? Float.BYTES : Double.BYTES)) {
            return DECIMALS;
        }
        return fitFloats ? FLOATS : DOUBLES;
    }

    /** A division rounds its exact result once, so equal fractions give the same number wherever they are read. */
    private static long decimal(double value, boolean isFloat) {
        double size = Math.abs(value);
        double scaled = Math.rint(size * POWERS_OF_TEN[MOST_PLACES]);
        double back = scaled / POWERS_OF_TEN[MOST_PLACES];
        if (size >= LARGEST_DECIMAL || (isFloat ? (float) back : back) != size) {
            return NO_DECIMAL;
        }
        long digits = (long) scaled;
        int places = MOST_PLACES;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        long sign = Double.doubleToRawLongBits(value) >>> (Long.SIZE - 1);
        return (((digits << 1) | sign) << PLACES_BITS) | places;
    }

    static double[] doubles(RecordReader in) {
        double[] values = new double[StoredArrays.length(in, Double.BYTES)];
        int form = in.u8();
        for (int i = 0; i < values.length; i++) {
            values[i] = number(in, form, false);
        }
        return values;
    }

    static float[] floats(RecordReader in) {
        float[] values = new float[StoredArrays.length(in, Float.BYTES)];
        int form = in.u8();
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) number(in, form, true);
        }
        return values;
    }

    private static double number(RecordReader in, int form, boolean isFloat) {
        long decimal = form == DECIMALS ? in.longCount() : NO_DECIMAL;
        if (decimal == NO_DECIMAL) {
            return isFloat || form == FLOATS ? in.f32() : in.f64();
        }
        double size = (decimal >>> (PLACES_BITS + 1)) / POWERS_OF_TEN[(int) (decimal & NO_DECIMAL)];
        return ((decimal >>> PLACES_BITS) & 1) == 0 ? size : -size;
    }
}
