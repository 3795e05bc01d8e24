package dev.diorama.navigation.search;

import dev.diorama.navigation.tile.Sides;

/** Steps from one free centre to the next, and so stays on its storey. */
final class Cursor {
    Patch patch;
    long x;
    long z;

    Cursor(Place place) {
        patch = place.patch();
        x = Math.round(place.x());
        z = Math.round(place.z());
    }

    Place place() {
        return new Place(patch, (double) x, (double) z);
    }

    /** Goes to a centre that is near, or in the same patch, with no step away from it. False if it gets stuck. */
    boolean moveTo(long toX, long toZ) {
        while (!patch.contains(toX, toZ)) {
            if (!(x != toX && step(x < toX ? Sides.PLUS_X : Sides.MINUS_X))
                    && !(z != toZ && step(z < toZ ? Sides.PLUS_Z : Sides.MINUS_Z))) {
                return false;
            }
        }
        x = toX;
        z = toZ;
        return true;
    }

    /** The ground's level at a point nearby, from the centres around it; NaN if one of those is not free. */
    double levelAt(double atX, double atZ) {
        double shareX = atX - Math.floor(atX);
        double shareZ = atZ - Math.floor(atZ);
        double first = 0;
        double rise = 0;
        for (int corner = 0; corner < 4; corner++) {
            double weight = (corner % 2 == 0 ? 1 - shareX : shareX) * (corner < 2 ? 1 - shareZ : shareZ);
            if (weight > 0) {
                if (!moveTo((long) Math.floor(atX) + corner % 2, (long) Math.floor(atZ) + corner / 2)) {
                    return Double.NaN;
                }
                first = corner == 0 ? patch.level(x, z) : first;
                rise += weight * (patch.level(x, z) - first);
            }
        }
        return first + rise;
    }

    private boolean step(int side) {
        long toX = x + Sides.stepX(side);
        long toZ = z + Sides.stepZ(side);
        if (!patch.contains(toX, toZ) && !cross(side)) {
            return false;
        }
        x = toX;
        z = toZ;
        return true;
    }

    private boolean cross(int side) {
        long along = Sides.facesX(side) ? z : x;
        for (Portal portal : patch.portals(side)) {
            if (along >= portal.first && along <= portal.last) {
                patch = portal.to;
                return true;
            }
        }
        return false;
    }
}
