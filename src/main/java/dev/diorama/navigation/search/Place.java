package dev.diorama.navigation.search;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.navigation.tile.Grid;

/** Where an agent can stand: a free centre, or a point with only free centres around it. The nearest lies in the patch. */
record Place(Patch patch, double x, double z) {
    Point point() {
        return new Point(x, z);
    }

    /** That of the nearest centre. */
    double level() {
        return patch.level(Math.round(x), Math.round(z));
    }

    Vec3 position() {
        return new Vec3(x, level(), z);
    }

    /** Seen from above. */
    double distance(Place other) {
        return point().distance(other.point());
    }

    /** In cells. */
    double distance(Vec3 point, Grid grid) {
        double rise = (level() - point.y()) / grid.levelsPerCell;
        return Math.sqrt((x - point.x()) * (x - point.x()) + rise * rise + (z - point.z()) * (z - point.z()));
    }
}
