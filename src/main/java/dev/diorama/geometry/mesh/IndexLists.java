package dev.diorama.geometry.mesh;

import dev.diorama.geometry.polygon.EarClipper;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns strips, fans, loops and polygons into plain lists of lines or triangles. */
public final class IndexLists {
    private IndexLists() {}

    /** The list that draws the first {@code count} indices, or vertices if there are none; the count fits the mode. */
    static int[] of(MeshMode mode, double[] positions, int @Nullable [] indices, int count) {
        int[] path = path(indices, count);
        if (count == 0) {
            return path;
        }
        return switch (mode) {
            case POINTS, LINES, TRIANGLES -> path;
            case LINE_LOOP, LINE_STRIP -> segments(path, mode.primitiveCount(count));
            case TRIANGLE_STRIP -> strip(path);
            case TRIANGLE_FAN -> fan(path);
            case POLYGON -> EarClipper.triangulate(positions, path);
        };
    }

    /** Gives the vertices that a list uses, and rewrites the list to count among those. */
    public static int[] renumber(int[] list) {
        IntSummaryStatistics range = IntStream.of(list).summaryStatistics();
        long span = (long) range.getMax() - range.getMin() + 1;
        return list.length > 0 && span <= list.length
                ? renumberDense(list, range.getMin(), (int) span)
                : renumberSparse(list);
    }

    private static int[] renumberDense(int[] list, int first, int span) {
        BitSet seen = new BitSet(span);
        for (int index : list) {
            seen.set(index - first);
        }
        int[] used = seen.stream().map(offset -> first + offset).toArray();
        int[] places = new int[span];
        for (int place = 0; place < used.length; place++) {
            places[used[place] - first] = place;
        }
        Arrays.setAll(list, i -> places[list[i] - first]);
        return used;
    }

    private static int[] renumberSparse(int[] list) {
        int[] sorted = list.clone();
        IntArrays.radixSort(sorted);
        int[] used = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .map(i -> sorted[i])
                .toArray();
        Arrays.setAll(list, i -> Arrays.binarySearch(used, list[i]));
        return used;
    }

    private static int[] path(int @Nullable [] indices, int count) {
        if (indices != null) {
            return count == indices.length ? indices : Arrays.copyOf(indices, count);
        }
        int[] path = new int[count];
        Arrays.setAll(path, i -> i);
        return path;
    }

    private static int[] segments(int[] path, int count) {
        int[] list = new int[2 * count];
        for (int i = 0; i < count; i++) {
            list[2 * i] = path[i];
            list[2 * i + 1] = path[(i + 1) % path.length];
        }
        return list;
    }

    private static int[] strip(int[] path) {
        int[] list = new int[3 * (path.length - 2)];
        for (int i = 0; i < path.length - 2; i++) {
            // Every second triangle is turned over, so that all face the same way.
            list[3 * i] = path[i];
            list[3 * i + 1] = path[i + 1 + i % 2];
            list[3 * i + 2] = path[i + 2 - i % 2];
        }
        return list;
    }

    private static int[] fan(int[] path) {
        int[] list = new int[3 * (path.length - 2)];
        for (int i = 0; i < path.length - 2; i++) {
            list[3 * i] = path[0];
            list[3 * i + 1] = path[i + 1];
            list[3 * i + 2] = path[i + 2];
        }
        return list;
    }
}
