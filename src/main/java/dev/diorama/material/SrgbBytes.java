package dev.diorama.material;

import dev.diorama.guard.Memory;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** Linear RGBA as bytes: sRGB for the colour, and straight alpha. {@code phase} is the place of the first number in its RGBA. */
public final class SrgbBytes {
    private static final int CODES = 256;
    /** Fine enough that no two bytes' values share a cell. */
    private static final int CELLS = 4096;

    /** A table for each of the four places. */
    private static final float[] VALUES = new float[4 * CODES];

    private static final byte[] BY_CELL = new byte[4 * (CELLS + 1)];

    static {
        for (int i = 0; i < VALUES.length; i++) {
            int place = i / CODES;
            int code = i % CODES;
            VALUES[i] = place == 3 ? code / 255f : (float) Color.fromSrgb(code / 255.0);
            BY_CELL[4 * (int) (VALUES[i] * CELLS) + place] = (byte) code;
        }
    }

    private SrgbBytes() {}

    public static void decode(byte[] codes, int phase, float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = VALUES[((phase + i) & 3) * CODES + (codes[i] & 0xFF)];
        }
    }

    /** The bytes of the remaining numbers; null unless they give each of them back exactly. */
    public static byte @Nullable [] encode(FloatBuffer values, int phase) {
        int from = values.position();
        int length = values.remaining();
        // Most arrays that are no colours show it at once, and then nothing is allocated.
        for (int i = 0; i < Math.min(length, CODES); i++) {
            if (code(values.get(from + i), (phase + i) & 3) < 0) {
                return null;
            }
        }
        Memory.reserve(length, "Packing colours");
        byte[] codes = new byte[length];
        float[] block = new float[Math.min(length, CELLS)];
        for (int done = 0; done < length; done += block.length) {
            int count = Math.min(block.length, length - done);
            values.get(from + done, block, 0, count);
            for (int i = 0; i < count; i++) {
                int code = code(block[i], (phase + done + i) & 3);
                if (code < 0) {
                    return null;
                }
                codes[done + i] = (byte) code;
            }
        }
        return codes;
    }

    private static int code(float value, int place) {
        int cell = Math.max(0, Math.min(CELLS, (int) (value * CELLS)));
        int code = BY_CELL[4 * cell + place] & 0xFF;
        return Float.floatToRawIntBits(VALUES[place * CODES + code]) == Float.floatToRawIntBits(value) ? code : -1;
    }
}
