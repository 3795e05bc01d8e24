package dev.diorama.model.tiles.cloud;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A tile's points along a Z-order curve, on which neighbours in the row are mostly neighbours in space. */
final class MortonOrder {
    private static final int LEVELS = 10;

    /** With fewer points to a cell, the empty cells between them would hide the surface that they lie on. */
    private static final double POINTS_A_CELL = 3;

    final Points points;
    final double[] box;
    private final int[] codes;

    MortonOrder(Points unordered) {
        box = unordered.box();
        codes = new int[unordered.count];
        double side = Math.max(Points.longestSide(box), Double.MIN_NORMAL);
        for (int point = 0; point < codes.length; point++) {
            for (int axis = 0; axis < 3; axis++) {
                int cell = (int) ((unordered.coordinate(point, axis) - box[axis]) / side * (1 << LEVELS));
                codes[point] |= spread(Math.min(cell, (1 << LEVELS) - 1)) << axis;
            }
        }
        int[] order = IntStream.range(0, codes.length).toArray();
        IntArrays.radixSort(codes, order);
        points = new Points(codes.length);
        for (int point : order) {
            unordered.send(point, points);
        }
    }

    /** Puts two zeros before each of ten bits. */
    private static int spread(int value) {
        int bits = (value | value << 16) & 0x030000FF;
        bits = (bits | bits << 8) & 0x0300F00F;
        bits = (bits | bits << 4) & 0x030C30C3;
        return (bits | bits << 2) & 0x09249249;
    }

    /** The usual distance between neighbours on the surfaces that the points lie on; 0 if they are too few to tell. */
    double spacing() {
        int[] firstPartedAt = new int[LEVELS + 1];
        for (int point = 1; point < codes.length; point++) {
            int differing = codes[point] ^ codes[point - 1];
            if (differing != 0) {
                firstPartedAt[LEVELS - (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(differing)) / 3]++;
            }
        }
        double distinct = 1 + Arrays.stream(firstPartedAt).sum();
        double spacing = 0;
        int cells = 1;
        for (int level = 0; level <= LEVELS; level++) {
            cells += firstPartedAt[level];
            if (distinct / cells >= POINTS_A_CELL) {
                spacing = Points.longestSide(box) / (1 << level) / Math.sqrt(distinct / cells);
            }
        }
        return spacing;
    }
}
