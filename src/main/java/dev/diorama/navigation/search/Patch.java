package dev.diorama.navigation.search;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.Rectangle;
import dev.diorama.navigation.tile.Sides;
import org.jspecify.annotations.Nullable;

/** A rectangle at its place in one search's mesh. */
final class Patch {
    final int number;
    final Rectangle rectangle;
    final long minX;
    final long minZ;
    final long maxX;
    final long maxZ;

    /** The flood that has come here. */
    Reachability.@Nullable Flood flood;

    private final NavMesh.Placed tile;
    private final Portal[] @Nullable [] portals = new Portal[Sides.COUNT][];

    Patch(NavMesh.Placed tile, int number, Rectangle rectangle) {
        this.tile = tile;
        this.number = number;
        this.rectangle = rectangle;
        minX = tile.x * Grid.TILE + rectangle.minX;
        minZ = tile.z * Grid.TILE + rectangle.minZ;
        maxX = tile.x * Grid.TILE + rectangle.maxX;
        maxZ = tile.z * Grid.TILE + rectangle.maxZ;
    }

    /** This may have to build the next tile. */
    Portal[] portals(int side) {
        Portal[] known = portals[side];
        if (known == null) {
            known = tile.portals(this, side);
            portals[side] = known;
        }
        return known;
    }

    boolean contains(long x, long z) {
        return x >= minX && x <= maxX && z >= minZ && z <= maxZ;
    }

    double level(long x, long z) {
        return rectangle.level((int) (x - tile.x * Grid.TILE), (int) (z - tile.z * Grid.TILE));
    }

    /** The centre that is nearest to a point, seen from above. */
    Place under(Vec3 point) {
        return new Place(this, (double) Math.max(minX, Math.min(maxX, Math.round(point.x()))), (double)
                Math.max(minZ, Math.min(maxZ, Math.round(point.z()))));
    }

    /** The centre that is nearest to a point. */
    Place nearest(Vec3 point, Grid grid) {
        Place best = under(point);
        double least = best.distance(point, grid);
        for (long z = minZ; z <= maxZ && !rectangle.isFlat(); z++) {
            for (long x = minX; x <= maxX; x++) {
                Place place = new Place(this, (double) x, (double) z);
                double distance = place.distance(point, grid);
                if (distance < least) {
                    best = place;
                    least = distance;
                }
            }
        }
        return best;
    }
}
