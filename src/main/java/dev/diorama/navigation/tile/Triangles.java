package dev.diorama.navigation.tile;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Memory;
import java.util.Arrays;

/** The triangles over one tile, cut to its field and in that field's coordinates. Its surface follows from these alone. */
public final class Triangles {
    /** The {@link #rise} of a face that cannot be walked on, and of a line or a point. */
    static final double STEEP = -1;

    /** Three corners, and the rise. */
    static final int STRIDE = 10;

    final Grid grid;

    double[] numbers = new double[64 * STRIDE];
    int count;

    private final long tileX;
    private final long tileZ;
    private final double[] corners = new double[9];
    private final Polygon polygon = new Polygon();

    public Triangles(Grid grid, long tileX, long tileZ) {
        this.grid = grid;
        this.tileX = tileX;
        this.tileZ = tileZ;
    }

    public void add(double[] worldCorners) {
        grid.toField(worldCorners, tileX, tileZ, corners);
        polygon.set(corners, 0).keep(Polygon.X, 0, grid.fieldSize()).keep(Polygon.Z, 0, grid.fieldSize());
        double rise = polygon.size() < 3 ? STEEP : riseOf(corners);
        for (int last = 2; last < polygon.size(); last++) {
            if (count * STRIDE == numbers.length) {
                // The copy, and what is sorted and rasterized from it.
                Memory.reserve(4L * numbers.length * Double.BYTES, "Holding the triangles of a navigation tile");
                numbers = Arrays.copyOf(numbers, 2 * numbers.length);
            }
            int at = count++ * STRIDE;
            for (int axis = 0; axis < 3; axis++) {
                numbers[at + axis] = polygon.get(0, axis);
                numbers[at + 3 + axis] = polygon.get(last - 1, axis);
                numbers[at + 6 + axis] = polygon.get(last, axis);
            }
            numbers[at + 9] = rise;
        }
    }

    /** Either side of a face can be walked on, since floors come wound both ways. */
    private double riseOf(double[] p) {
        double ax = p[3] - p[0];
        double ay = p[4] - p[1];
        double az = p[5] - p[2];
        double bx = p[6] - p[0];
        double by = p[7] - p[1];
        double bz = p[8] - p[2];
        double area = az * bx - ax * bz;
        double alongX = (ay * bz - az * by) / area;
        double alongZ = (ax * by - ay * bx) / area;
        return Math.sqrt(alongX * alongX + alongZ * alongZ) <= grid.slope * grid.levelsPerCell
                ? Math.abs(alongX) + Math.abs(alongZ)
                : STEEP;
    }

    /** How many levels a walkable face rises from a cell's lowest corner to its highest, or {@link #STEEP}. */
    double rise(int triangle) {
        return numbers[triangle * STRIDE + 9];
    }

    double min(int triangle, int axis) {
        int at = triangle * STRIDE + axis;
        return Math.min(numbers[at], Math.min(numbers[at + 3], numbers[at + 6]));
    }

    double max(int triangle, int axis) {
        int at = triangle * STRIDE + axis;
        return Math.max(numbers[at], Math.max(numbers[at + 3], numbers[at + 6]));
    }

    /** The same for all tiles with the same triangles, wherever they lie: all of an open floor has a few. */
    public String hash() {
        return grid.addTo(new ContentHash())
                .add(Arrays.copyOf(numbers, count * STRIDE))
                .finish();
    }
}
