package dev.diorama.codec;

import dev.diorama.material.SrgbBytes;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.function.IntToDoubleFunction;

/**
 * The stored form of a mesh's real numbers: exact, and no longer than they were in the request. An array is kept as
 * doubles, as floats, as the bytes of sRGB colours, or number by number as decimals of up to six places, whichever is shortest.
 */
public final class PackedArrays {
    private static final int DOUBLES = 0;
    private static final int FLOATS = 1;
    private static final int DECIMALS = 2;
    /** Plus the place of the first number in its RGBA colour, since a run may start anywhere. */
    private static final int SRGB_BYTES = 4;

    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    private static final int MOST_PLACES = 6;

    /** Below this, the digits of a decimal are exact in a double. */
    private static final double LARGEST_DECIMAL = 1e9;

    /** A decimal is one count: its digits, its sign, and in the lowest three bits its places. */
    private static final int PLACES_BITS = 3;

    /** In place of a decimal: the number follows as it is. */
    private static final int NO_DECIMAL = (1 << PLACES_BITS) - 1;

    private static final int SAMPLE = 500;
    private static final int FEWEST_SAMPLED = 20 * SAMPLE;
    private static final int BLOCK = 4096;

    private PackedArrays() {}

    public static void write(DoubleBuffer values, RecordWriter out) {
        int from = values.position();
        int length = values.remaining();
        if (length < FEWEST_SAMPLED || hasDecimals(values)) {
            write(length, i -> values.get(from + i), false, out);
            return;
        }
        // A sensor's numbers are no decimals, and go block by block.
        boolean floats = true;
        for (int i = 0; floats && i < length; i++) {
            floats = (float) values.get(from + i) == values.get(from + i);
        }
        out.count(length).u8(floats ? FLOATS : DOUBLES);
        double[] block = new double[BLOCK];
        for (int done = 0; done < length; done += BLOCK) {
            block = length - done < BLOCK ? new double[length - done] : block;
            values.get(from + done, block);
            out.column(block, floats);
        }
    }

    /** Whether more than a few of an even sample of the numbers are decimals. */
    private static boolean hasDecimals(DoubleBuffer values) {
        int decimals = 0;
        // The step meets all three axes in turn.

        for (int i = values.position(), step = 3 * (values.remaining() / SAMPLE / 3) + 1;
                i < values.limit();
                i += step) {
            decimals += decimal(values.get(i), false) == NO_DECIMAL ? 0 : 1;
        }
        return decimals > SAMPLE / 10;
    }

    public static void write(FloatBuffer values, RecordWriter out) {
        int from = values.position();
        if (!writeAsSrgb(values, out)) {
            write(values.remaining(), i -> values.get(from + i), true, out);
        }
    }

    /** As {@link #write}, without the search for decimals, which takes longer than all else. */
    public static void writeQuickly(FloatBuffer values, RecordWriter out) {
        if (!writeAsSrgb(values, out)) {
            out.count(values.remaining()).u8(FLOATS);
            for (int i = values.position(); i < values.limit(); i++) {
                out.f32(values.get(i));
            }
        }
    }

    /** As {@link #write}, with no search for decimals if the numbers are floats. */
    public static void writeQuickly(DoubleBuffer values, RecordWriter out) {
        for (int i = values.position(); i < values.limit(); i++) {
            if ((float) values.get(i) != values.get(i)) {
                write(values, out);
                return;
            }
        }
        out.count(values.remaining()).u8(FLOATS);
        for (int i = values.position(); i < values.limit(); i++) {
            out.f32((float) values.get(i));
        }
    }

    /** Writes nothing, and returns false, unless each number is exactly what a byte of a colour stands for. */
    private static boolean writeAsSrgb(FloatBuffer values, RecordWriter out) {
        for (int phase = 0; phase < 4; phase++) {
            byte[] codes = SrgbBytes.encode(values, phase);
            if (codes != null) {
                out.count(codes.length).u8(SRGB_BYTES + phase).bytes(codes);
                return true;
            }
        }
        return false;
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
        if (form != DECIMALS) {
            in.column(values, form == FLOATS);
            return values;
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = number(in, form, false);
        }
        return values;
    }

    static float[] floats(RecordReader in) {
        float[] values = new float[StoredArrays.length(in, Float.BYTES)];
        int form = in.u8();
        if (form >= SRGB_BYTES) {
            SrgbBytes.decode(in.bytes(values.length), form - SRGB_BYTES, values);
            return values;
        }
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
