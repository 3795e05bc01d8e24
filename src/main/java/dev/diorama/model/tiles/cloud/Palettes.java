package dev.diorama.model.tiles.cloud;

import dev.diorama.guard.Memory;
import dev.diorama.material.SrgbBytes;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

/** The colours of heights and of classes, as 0xRRGGBB in sRGB. */
final class Palettes {
    /** From low to high: ever lighter, so that it also reads in grey. */
    private static final int[] HEIGHTS = {0x30307A, 0x2A74B5, 0x25A79A, 0x7CC84E, 0xF2D53C, 0xFFF4D6};

    /** By the codes of the LAS specification. */
    private static final int[] CLASSES = {
        0x8C8C8C, // never classified
        0xB4B4B4, // unclassified
        0xA1703C, // ground
        0xA6D96A, // low vegetation
        0x55B04B, // medium vegetation
        0x1E7A34, // high vegetation
        0xE8593C, // building
        0xE040C8, // low noise
        0xF5E663, // key point
        0x2F7FE0, // water
        0x7A4A8C, // rail
        0x55555F, // road
        0xD9C9A0, // overlap
        0xF2C12E, // guard wire
        0xF29B2E, // conductor
        0xB8462E, // transmission tower
        0x46C8D2, // insulator
        0x6E7FD2, // bridge deck
        0xFF80B4, // high noise
    };

    private Palettes() {}

    /** Linear RGBA for so many points. */
    static float[] colors(int count, IntUnaryOperator rgb) {
        Memory.reserve((long) count * Integer.BYTES, "Loading a tile");
        ByteBuffer codes = ByteBuffer.allocate(count * Integer.BYTES);
        for (int point = 0; point < count; point++) {
            codes.putInt(rgb.applyAsInt(point) << Byte.SIZE | 0xFF);
        }
        float[] colors = new float[codes.capacity()];
        SrgbBytes.decode(codes.array(), 0, colors);
        return colors;
    }

    /** {@code level} is from 0 to 255. */
    static int ofHeight(int level) {
        int place = level * (HEIGHTS.length - 1);
        int low = HEIGHTS[place / 256];
        int high = HEIGHTS[place / 256 + 1];
        int color = 0;
        for (int shift = 0; shift < 24; shift += Byte.SIZE) {
            int from = low >> shift & 0xFF;
            color |= (from + ((high >> shift & 0xFF) - from) * (place % 256) / 256) << shift;
        }
        return color;
    }

    /** The darkest is not black, so that shading shows on it. */
    static int ofIntensity(int level) {
        return 0x010101 * (40 + level * 215 / 255);
    }

    /** Codes with no standard meaning take the colours in turn, but for the two greys. */
    static int ofClass(int code) {
        return CLASSES[code < CLASSES.length ? code : 2 + code % (CLASSES.length - 2)];
    }
}
