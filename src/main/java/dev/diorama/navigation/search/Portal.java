package dev.diorama.navigation.search;

import dev.diorama.navigation.tile.Sides;
import org.jspecify.annotations.Nullable;

/** A way out of a patch: a run of its cells along one side, each linked to a cell of the same other patch. */
final class Portal {
    final Patch from;
    final Patch to;
    final int side;

    /** Along the side. */
    final long first;

    final long last;

    /** The best way here that the search for a corridor knows. */
    Corridor.@Nullable Way way;

    /** Whether that search has passed here, in either direction. */
    boolean isPassed;

    Portal(Patch from, Patch to, int side, long first, long last) {
        this.from = from;
        this.to = to;
        this.side = side;
        this.first = first;
        this.last = last;
    }

    /** The coordinate across the side, halfway between the two patches. */
    double line() {
        return switch (side) {
            case Sides.PLUS_X -> from.maxX + 0.5;
            case Sides.PLUS_Z -> from.maxZ + 0.5;
            case Sides.MINUS_X -> from.minX - 0.5;
            default -> from.minZ - 0.5;
        };
    }

    Point at(double along) {
        return Sides.facesX(side) ? new Point(line(), along) : new Point(along, line());
    }

    /** The end that lies anticlockwise from the other, in x and z, for one who comes to it. */
    Point left() {
        return at((double) (side == Sides.PLUS_X || side == Sides.MINUS_Z ? last : first));
    }

    Point right() {
        return at((double) (side == Sides.PLUS_X || side == Sides.MINUS_Z ? first : last));
    }

    /** Where along the side the shortest way between two points touches this. */
    double between(Point a, Point b) {
        boolean facesX = Sides.facesX(side);
        double before = Math.abs((facesX ? a.x() : a.z()) - line());
        double after = Math.abs((facesX ? b.x() : b.z()) - line());
        double start = facesX ? a.z() : a.x();
        double along = before == 0 ? start : start + ((facesX ? b.z() : b.x()) - start) * before / (before + after);
        return Math.max((double) first, Math.min((double) last, along));
    }

    boolean isInLineWith(Point point) {
        return (Sides.facesX(side) ? point.x() : point.z()) == line();
    }

    /** The centre before the portal, or the one after it. */
    Place place(long along, boolean isBefore) {
        Point middle = at((double) along);
        double half = isBefore ? -0.5 : 0.5;
        return new Place(
                isBefore ? from : to, middle.x() + half * Sides.stepX(side), middle.z() + half * Sides.stepZ(side));
    }
}
