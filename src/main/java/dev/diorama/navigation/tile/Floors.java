package dev.diorama.navigation.tile;

import dev.diorama.guard.Deadline;
import java.util.Arrays;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.Span;

/**
 * The cells of a field that can be stood on, each linked to those that one step reaches. A cell has one floor for each storey.
 * Recast's compact heightfield would do, but that it takes a slope for a step, and holds 62 storeys at most.
 */
final class Floors {
    static final int NONE = -1;

    final Grid grid;
    final int size;

    /** The level from which {@link #levels} count. */
    final double base;

    /** Where each cell's floors start, row by row; and after the last cell, how many there are. */
    final int[] starts;

    final int[] levels;
    final int[] rises;

    /** Four for each floor, by {@link Sides}. */
    private final int[] links;

    private final int[] ceilings;

    Floors(Voxels voxels, Voxels.Band band, Grid grid, Deadline deadline) {
        this.grid = grid;
        size = grid.fieldSize();
        base = voxels.base;
        int most = (int) voxels.countSpans();
        starts = new int[size * size + 1];
        levels = new int[most];
        rises = new int[most];
        ceilings = new int[most];
        double highest = band.high() - base + grid.climb + 1;
        int count = 0;
        for (int cell = 0; cell < size * size; cell++) {
            for (Span span = voxels.field.spans[cell]; span != null && span.smax <= highest; span = span.next) {
                if (span.area != RecastConstants.RC_NULL_AREA) {
                    levels[count] = span.smax;
                    rises[count] = Voxels.riseOf(span);
                    ceilings[count++] = span.next == null ? Integer.MAX_VALUE : span.next.smin;
                }
            }
            starts[cell + 1] = count;
        }
        links = new int[Sides.COUNT * count];
        Arrays.fill(links, NONE);
        for (int z = 0; z < size; z++) {
            deadline.step();
            for (int x = 0, cell = z * size; x < size; x++, cell++) {
                if (x + 1 < size) {
                    link(cell, cell + 1, Sides.PLUS_X);
                }
                if (z + 1 < size) {
                    link(cell, cell + size, Sides.PLUS_Z);
                }
            }
        }
    }

    int count() {
        return starts[size * size];
    }

    /** The floor that a step to this side reaches, or {@link #NONE}. */
    int next(int floor, int side) {
        return links[Sides.COUNT * floor + side];
    }

    /** Both cells' floors are in order of height. */
    private void link(int cell, int neighbour, int side) {
        int a = starts[cell];
        int b = starts[neighbour];
        while (a < starts[cell + 1] && b < starts[neighbour + 1]) {
            if (Math.abs(levels[a] - levels[b]) <= Math.max(grid.climb, Math.max(rises[a], rises[b]))
                    && Math.min(ceilings[a], ceilings[b]) - Math.max(levels[a], levels[b]) >= grid.height - 1) {
                links[Sides.COUNT * a + side] = b;
                links[Sides.COUNT * b++ + Sides.opposite(side)] = a++;
            } else if (ceilings[a] < ceilings[b]) {
                a++;
            } else {
                b++;
            }
        }
    }
}
