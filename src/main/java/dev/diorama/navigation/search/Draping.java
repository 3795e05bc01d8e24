package dev.diorama.navigation.search;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Deadline;
import dev.diorama.navigation.tile.Grid;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Lays a path's lines on the ground, with a point wherever that bends. Over stairs it runs from edge to edge. */
final class Draping {
    /** How far, in cells, a line may stray above or below the ground. */
    static final double TOLERANCE = 0.25;

    private static final int BYTES_PER_SAMPLE = 64;

    private final Grid grid;
    private final Deadline deadline;

    private Draping(Grid grid, Deadline deadline) {
        this.grid = grid;
        this.deadline = deadline;
    }

    static List<Vec3> of(List<Place> path, Grid grid, Deadline deadline) {
        Draping draping = new Draping(grid, deadline);
        List<Vec3> points = new ArrayList<>(List.of(onGround(path.get(0))));
        for (int i = 1; i < path.size(); i++) {
            List<Vec3> line = draping.simplified(draping.samples(path.get(i - 1), path.get(i)));
            line = draping.simplified(draping.withoutFeetOfStairs(line));
            points.addAll(line.subList(1, line.size()));
        }
        return points;
    }

    private static Vec3 onGround(Place place) {
        return new Vec3(place.x(), new Cursor(place).levelAt(place.x(), place.z()), place.z());
    }

    private List<Vec3> samples(Place from, Place to) {
        List<Vec3> samples = new ArrayList<>(List.of(onGround(from)));
        Walk walk = new Walk(from, to);
        for (long row = 0; row < walk.rows; ) {
            if (!walk.advanceTo(row, deadline)) {
                throw new IllegalStateException("A line of a path is not clear");
            }
            row = walk.isOnFlatPatch() ? Math.max(row + 1, walk.lastRowInPatch()) : row + 1;
            NavMesh.reserve(BYTES_PER_SAMPLE);
            Point crossing = walk.crossing();
            samples.add(new Vec3(crossing.x(), walk.level(), crossing.z()));
        }
        samples.add(onGround(to));
        return samples;
    }

    /** By the method of Douglas and Peucker. */
    private List<Vec3> simplified(List<Vec3> line) {
        BitSet kept = new BitSet();
        IntArrayList waiting = IntArrayList.of(0, line.size() - 1);
        while (!waiting.isEmpty()) {
            int last = waiting.popInt();
            int first = waiting.popInt();
            kept.set(first);
            kept.set(last);
            int worst = -1;
            double most = TOLERANCE * grid.levelsPerCell;
            for (int at = first + 1; at < last; at++) {
                deadline.step();
                double error = Math.abs(sag(line.get(first), line.get(at), line.get(last)));
                if (error > most) {
                    worst = at;
                    most = error;
                }
            }
            if (worst >= 0) {
                waiting.addAll(IntArrayList.of(first, worst, worst, last));
            }
        }
        return kept.stream().mapToObj(line::get).toList();
    }

    private List<Vec3> withoutFeetOfStairs(List<Vec3> line) {
        List<Vec3> kept = new ArrayList<>(List.of(line.get(0)));
        // About the deepest tread that is taken in one stride.
        double stride = Math.max(2 * grid.radius, grid.height / grid.levelsPerCell / 3);
        for (int at = 1; at < line.size() - 1; at++) {
            Vec3 before = kept.get(kept.size() - 1);
            double sag = sag(before, line.get(at), line.get(at + 1));
            if (sag <= 0 || sag > grid.climb || run(before, line.get(at + 1)) > stride) {
                kept.add(line.get(at));
            }
        }
        kept.add(line.get(line.size() - 1));
        return kept;
    }

    /** How far a point lies below the line between two others. */
    private static double sag(Vec3 from, Vec3 point, Vec3 to) {
        double run = run(from, to);
        return from.y() + (run == 0 ? 0 : (to.y() - from.y()) * run(from, point) / run) - point.y();
    }

    private static double run(Vec3 from, Vec3 to) {
        return new Point(from.x(), from.z()).distance(new Point(to.x(), to.z()));
    }
}
