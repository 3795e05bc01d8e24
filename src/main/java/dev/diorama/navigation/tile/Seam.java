package dev.diorama.navigation.tile;

import dev.diorama.guard.HeapSizes;
import java.util.Comparator;
import java.util.List;

/** The free cells along one side of a tile. Tiles are joined by comparing these, so that none refers to another. */
final class Seam {
    /** {@code level} is halfway to that of the cell beyond, and so the same from either tile. */
    record Cell(int along, int rectangle, double level) {}

    /** Where the cells at each place along the side start. */
    private final int[] starts = new int[Grid.TILE + 1];

    private final int[] rectangles;
    private final double[] levels;

    Seam(List<Cell> unsorted) {
        List<Cell> cells =
                unsorted.stream().sorted(Comparator.comparingInt(Cell::along)).toList();
        rectangles = cells.stream().mapToInt(Cell::rectangle).toArray();
        levels = cells.stream().mapToDouble(Cell::level).toArray();
        cells.forEach(cell -> starts[cell.along() + 1]++);
        for (int along = 0; along < Grid.TILE; along++) {
            starts[along + 1] += starts[along];
        }
    }

    /** The rectangle of the other tile that lies beyond a cell of one of this tile's, or -1. */
    int across(int along, int rectangle, Seam other, double tolerance) {
        int own = starts[along];
        while (rectangles[own] != rectangle) {
            own++;
        }
        for (int at = other.starts[along]; at < other.starts[along + 1]; at++) {
            if (Math.abs(other.levels[at] - levels[own]) <= tolerance) {
                return other.rectangles[at];
            }
        }
        return -1;
    }

    long heapBytes() {
        return 24 + HeapSizes.of(starts) + HeapSizes.of(rectangles) + HeapSizes.of(levels);
    }
}
