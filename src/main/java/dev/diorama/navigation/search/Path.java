package dev.diorama.navigation.search;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.navigation.tile.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A way over the ground, in the world.
 *
 * @param failure null if it arrives
 * @param points none if it cannot start
 */
public record Path(@Nullable Failure failure, List<Vec3> points) {
    /** Why a path does not arrive. */
    public enum Failure {
        NO_GROUND_AT_START,
        NO_GROUND_AT_END,
        NO_WAY
    }

    public double length() {
        return IntStream.range(1, points.size())
                .mapToDouble(
                        i -> points.get(i).toJoml().distance(points.get(i - 1).toJoml()))
                .sum();
    }

    public static Path between(NavMesh mesh, Vec3 from, Vec3 to) {
        Grid grid = mesh.grid;
        List<Place> starts = Snapping.around(mesh, grid.fromWorld(from));
        if (starts.isEmpty()) {
            return new Path(Failure.NO_GROUND_AT_START, List.of());
        }
        Place start = starts.get(0);
        List<Place> goals = Snapping.around(mesh, grid.fromWorld(to));
        Reachability reachability = new Reachability(mesh, start, grid.fromWorld(to));
        // A cup on a table is reached from the floor beside it. A point behind a thin wall is not reached from outside.
        Place goal = goals.stream()
                .filter(place -> place.equals(goals.get(0))
                        || Math.abs(place.level() - goals.get(0).level()) > grid.climb)
                .filter(place -> reachability.reaches(place.patch()))
                .findFirst()
                .orElse(null);
        Place end = goal == null ? reachability.nearest() : goal;
        List<Place> taut = StringPulling.of(Corridor.between(mesh, start, end), mesh.deadline);
        List<Vec3> points = new ArrayList<>();
        Draping.of(taut, grid, mesh.deadline).forEach(p -> points.add(grid.toWorld(p.x(), p.y(), p.z())));
        keepDigits(points, 0, start, from, grid);
        keepDigits(points, points.size() - 1, end, to, grid);
        return new Path(goal != null ? null : goals.isEmpty() ? Failure.NO_GROUND_AT_END : Failure.NO_WAY, points);
    }

    /** An end that needed no moving aside comes back as it was given. */
    private static void keepDigits(List<Vec3> points, int index, Place place, Vec3 given, Grid grid) {
        Vec3 inGrid = grid.fromWorld(given);
        if (place.x() == inGrid.x() && place.z() == inGrid.z()) {
            points.set(index, grid.level(given, points.get(index)));
        }
    }
}
