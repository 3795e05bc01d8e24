package dev.diorama.navigation.tile;

import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.recast4j.recast.Heightfield;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.RecastFilter;
import org.recast4j.recast.RecastRasterization;
import org.recast4j.recast.Span;
import org.recast4j.recast.Telemetry;

/**
 * Has Recast turn a tile's triangles into solid spans, and tell which can be stood on. Recast works in floats and has 20 bits
 * for a height, so it gets only what lies over the tile, measured from the foot of a {@link Band}.
 */
final class Voxels {
    /** With what later steps keep for a span that is a floor. */
    private static final int BYTES_PER_SPAN = 112;

    private static final int CELLS_PER_BATCH = 1 << 16;
    private static final int CELLS_PER_STEP = 16;
    private static final int TRIANGLES_PER_BATCH = 256;

    /** The levels between which some of a tile's floors lie. All but the tallest tiles have one. */
    record Band(double low, double high) {}

    /** The level that is 0 in the {@link #field}. */
    final double base;

    final Heightfield field;

    private final Triangles triangles;
    private final Grid grid;
    private final Deadline deadline;
    private final Telemetry telemetry = new Telemetry();
    private final Polygon polygon = new Polygon();

    // The batch that waits to be rasterized.
    private final float[] corners = new float[9 * TRIANGLES_PER_BATCH];
    private final int[] areas = new int[TRIANGLES_PER_BATCH];
    private int waiting;
    private int waitingCells;

    /** At least as many as there are, and as many as memory has been reserved for. */
    private long spans;

    private long reservedSpans;

    Voxels(Triangles triangles, Band band, Deadline deadline) {
        this.triangles = triangles;
        this.grid = triangles.grid;
        this.deadline = deadline;
        base = Math.floor(band.low() - 2 * grid.height);
        int size = grid.fieldSize();
        field = new Heightfield(
                size, size, new float[3], new float[] {size, RecastConstants.SPAN_MAX_HEIGHT - 2, size}, 1, 1, 0);
        // Floors first: Recast lets a floor that comes later make the top of any wall on it walkable.
        for (boolean floors : new boolean[] {true, false}) {
            for (int triangle = 0; triangle < triangles.count; triangle++) {
                if ((triangles.rise(triangle) != Triangles.STEEP) == floors) {
                    add(triangle, band.high() + 3 * grid.height);
                }
            }
        }
        rasterize();
        RecastFilter.filterLowHangingWalkableObstacles(telemetry, grid.climb, field);
        RecastFilter.filterWalkableLowHeightSpans(telemetry, grid.height - 2, field);
    }

    /** Bands end, if they can, where no floor leads on. */
    static List<Band> bands(Triangles triangles) {
        int height = triangles.grid.height;
        double tallest = RecastConstants.SPAN_MAX_HEIGHT - 6.0 * height;
        List<Band> floors = IntStream.range(0, triangles.count)
                .filter(triangle -> triangles.rise(triangle) != Triangles.STEEP)
                .mapToObj(triangle -> new Band(triangles.min(triangle, Polygon.Y), triangles.max(triangle, Polygon.Y)))
                .filter(floor -> Math.abs(floor.low()) < Grid.REACH)
                .sorted((a, b) -> Double.compare(a.low(), b.low()))
                .toList();
        List<Band> bands = new ArrayList<>();
        for (Band floor : floors) {
            Band last = bands.isEmpty() ? null : bands.get(bands.size() - 1);
            if (last == null
                    || floor.high() - last.low() > (floor.low() - last.high() > 4.0 * height ? tallest / 2 : tallest)) {
                bands.add(floor);
            } else {
                bands.set(bands.size() - 1, new Band(last.low(), Math.max(last.high(), floor.high())));
            }
        }
        return bands;
    }

    /** The most levels between neighbouring cells that a span's own slope explains. */
    static int riseOf(Span span) {
        return span.area - 1;
    }

    private void add(int triangle, double top) {
        deadline.step();
        double rise = triangles.rise(triangle);
        // A span's top is its cell's highest point, rounded up. This brings it to the centre's, rounded to the nearest.
        double lowered = base + 0.5 + Math.max(0, rise) / 2;
        // A cell at the end of a slope may have the height of a point half a cell past its centre.
        int area = rise == Triangles.STEEP ? RecastConstants.RC_NULL_AREA : 2 + (int) (1.5 * rise);
        int cells = (int) ((triangles.max(triangle, Polygon.X) - triangles.min(triangle, Polygon.X) + 2)
                * (triangles.max(triangle, Polygon.Z) - triangles.min(triangle, Polygon.Z) + 2));
        polygon.set(triangles.numbers, triangle * Triangles.STRIDE).keep(Polygon.Y, base, top);
        for (int last = 2; last < polygon.size(); last++) {
            put(0, 0, lowered);
            put(1, last - 1, lowered);
            put(2, last, lowered);
            areas[waiting++] = area;
            waitingCells += cells;
            if (waiting == TRIANGLES_PER_BATCH || waitingCells > CELLS_PER_BATCH) {
                rasterize();
            }
        }
    }

    private void put(int place, int corner, double lowered) {
        int at = 9 * waiting + 3 * place;
        corners[at] = (float) polygon.get(corner, Polygon.X);
        corners[at + 1] = (float) (polygon.get(corner, Polygon.Y) - lowered);
        corners[at + 2] = (float) polygon.get(corner, Polygon.Z);
    }

    private void rasterize() {
        if (spans + waitingCells > reservedSpans) {
            spans = countSpans();
            long more = Math.max(0, spans + 2L * waitingCells - reservedSpans);
            Memory.reserve(more * BYTES_PER_SPAN, "Making a navigation tile");
            reservedSpans += more;
        }
        RecastRasterization.rasterizeTriangles(field, corners, areas, waiting, grid.climb, telemetry);
        for (int cells = 0; cells < waitingCells; cells += CELLS_PER_STEP) {
            deadline.step();
        }
        spans += waitingCells;
        waiting = 0;
        waitingCells = 0;
    }

    long countSpans() {
        long count = 0;
        for (Span first : field.spans) {
            for (Span span = first; span != null; span = span.next) {
                count++;
            }
        }
        return count;
    }
}
