package dev.diorama.navigation.search;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.TileRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the ground that a point stands for: within the agent's height of it, and twice its radius. */
final class Snapping {
    /** Less than 1, so that a point above a slope falls straight down. */
    private static final double COST_OF_HEIGHT = 0.5;

    private final Grid grid;
    private final Vec3 point;
    private final double reach;

    private Snapping(Grid grid, Vec3 point) {
        this.grid = grid;
        this.point = point;
        // For a very thin agent, twice the radius would not reach the nearest centre.
        reach = Math.max(2 * grid.radius, grid.clearance + 2);
    }

    /** The best place in each patch that is near enough, the best first. */
    static List<Place> around(NavMesh mesh, Vec3 point) {
        Snapping snapping = new Snapping(mesh.grid, point);
        double reach = snapping.reach;
        List<Place> places = new ArrayList<>();
        new TileRange(
                        Grid.tileOf(point.x() - reach),
                        Grid.tileOf(point.z() - reach),
                        Grid.tileOf(point.x() + reach),
                        Grid.tileOf(point.z() + reach))
                .forEach((x, z) -> mesh.patchesOf(x, z).forEach(patch -> snapping.addBest(patch, places)));
        places.sort(Comparator.comparingDouble(snapping::cost));
        places.replaceAll(snapping::exact);
        return places;
    }

    private void addBest(Patch patch, List<Place> places) {
        Place best = null;
        long toX = Math.min(patch.maxX, (long) Math.floor(point.x() + reach));
        long toZ = Math.min(patch.maxZ, (long) Math.floor(point.z() + reach));
        for (long z = Math.max(patch.minZ, (long) Math.ceil(point.z() - reach)); z <= toZ; z++) {
            for (long x = Math.max(patch.minX, (long) Math.ceil(point.x() - reach)); x <= toX; x++) {
                Place place = new Place(patch, (double) x, (double) z);
                if (aside(place) <= reach
                        && Math.abs(place.level() - point.y()) <= grid.height
                        && (best == null || cost(place) < cost(best))) {
                    best = place;
                }
            }
        }
        if (best != null) {
            places.add(best);
        }
    }

    private double aside(Place place) {
        return place.point().distance(new Point(point.x(), point.z()));
    }

    /** Ground over a point is the last choice: one at head height stands for the floor, and not for the storey above. */
    private double cost(Place place) {
        double rise = place.level() - point.y();
        double penalty = rise > Math.max(grid.climb, grid.radius * grid.levelsPerCell) ? 2.0 * grid.height : 0;
        return aside(place) + (COST_OF_HEIGHT * Math.abs(rise) + penalty) / grid.levelsPerCell;
    }

    /** The point itself, if it lies among free centres beside this one. */
    private Place exact(Place centre) {
        Cursor cursor = new Cursor(centre);
        return aside(centre) < 1.5
                        && !Double.isNaN(cursor.levelAt(point.x(), point.z()))
                        && cursor.moveTo(Math.round(point.x()), Math.round(point.z()))
                ? new Place(cursor.patch, point.x(), point.z())
                : centre;
    }
}
