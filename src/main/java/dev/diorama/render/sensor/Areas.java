package dev.diorama.render.sensor;

import java.util.Arrays;
import java.util.List;

/** For each of some objects, how many pixels it covers and the box around them. */
public final class Areas {
    private final int width;
    private final int[] counts;

    /** For each object its first column and row, and its last ones. */
    private final int[] boxes;

    Areas(int objects, int width) {
        this.width = width;
        counts = new int[objects];
        boxes = new int[4 * objects];
        Arrays.setAll(boxes, at -> at % 4 < 2 ? Integer.MAX_VALUE : -1);
    }

    void add(int object, int pixel) {
        counts[object]++;
        grow(object, pixel % width, pixel / width);
    }

    /** Grows each area to be at least the other's. */
    public void include(Areas other) {
        for (int object = 0; object < counts.length; object++) {
            if (other.counts[object] > 0) {
                counts[object] = Math.max(counts[object], other.counts[object]);
                grow(object, other.boxes[4 * object], other.boxes[4 * object + 1]);
                grow(object, other.boxes[4 * object + 2], other.boxes[4 * object + 3]);
            }
        }
    }

    private void grow(int object, int x, int y) {
        int at = 4 * object;
        boxes[at] = Math.min(boxes[at], x);
        boxes[at + 1] = Math.min(boxes[at + 1], y);
        boxes[at + 2] = Math.max(boxes[at + 2], x);
        boxes[at + 3] = Math.max(boxes[at + 3], y);
    }

    public int count(int object) {
        return counts[object];
    }

    /** The first column and row, the width and the height, of an object that has pixels. */
    public List<Integer> box(int object) {
        int at = 4 * object;
        return List.of(boxes[at], boxes[at + 1], boxes[at + 2] - boxes[at] + 1, boxes[at + 3] - boxes[at + 1] + 1);
    }
}
