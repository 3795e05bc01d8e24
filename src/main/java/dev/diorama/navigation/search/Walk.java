package dev.diorama.navigation.search;

import dev.diorama.guard.Deadline;

/**
 * Follows a straight line over the mesh, row by row along the axis in which it is longest. It is clear if, on each row of
 * centres that it crosses, the one or two beside it are free. Then it lies among free corners everywhere.
 */
final class Walk {
    /** A line that passes a centre this closely passes through it. */
    private static final double TOUCHING = 1e-9;

    /** How many rows it crosses. */
    final long rows;

    private final Place to;
    private final Cursor cursor;
    private final boolean alongX;
    private final int direction;
    private final long firstRow;

    /** The other coordinate at the first row, in two parts, so that far places lose no digits. */
    private final long wholeAside;

    private final double aside;
    private final double asidePerRow;

    /** The row that the cursor is on, counted from the first. */
    private long row = -1;

    Walk(Place from, Place to) {
        this.to = to;
        cursor = new Cursor(from);
        alongX = Math.abs(to.x() - from.x()) >= Math.abs(to.z() - from.z());
        double start = alongX ? from.x() : from.z();
        double end = alongX ? to.x() : to.z();
        double startAside = alongX ? from.z() : from.x();
        direction = end >= start ? 1 : -1;
        firstRow = direction * (long) Math.ceil(direction * start);
        rows = (long) Math.floor(direction * end) - direction * firstRow + 1;
        asidePerRow = end == start ? 0 : ((alongX ? to.z() : to.x()) - startAside) / Math.abs(end - start);
        wholeAside = (long) Math.floor(startAside);
        aside = startAside - Math.floor(startAside) + asidePerRow * Math.abs((double) firstRow - start);
    }

    /** Whether the agent can go straight from one place to the other, and arrive on its storey. */
    static boolean isClear(Place from, Place to, Deadline deadline) {
        Walk walk = new Walk(from, to);
        return walk.advanceTo(walk.rows - 1, deadline)
                && walk.cursor.moveTo(Math.round(to.x()), Math.round(to.z()))
                && walk.cursor.patch.equals(walk.to.patch());
    }

    /** False if the line is not clear that far. */
    boolean advanceTo(long wanted, Deadline deadline) {
        while (row < wanted) {
            deadline.step();
            row++;
            if (!visitRow()) {
                return false;
            }
            long skipped = Math.min(wanted, lastRowInPatch());
            if (skipped > row) {
                row = skipped;
                visitRow();
            }
        }
        return true;
    }

    /** The last row, from this one on, up to which the line is sure to stay in the cursor's patch. */
    long lastRowInPatch() {
        Patch patch = cursor.patch;
        long low = (alongX ? patch.minZ : patch.minX) - wholeAside;
        long high = (alongX ? patch.maxZ : patch.maxX) - wholeAside;
        if (asideNow() < (double) low || asideNow() > (double) high) {
            return row;
        }
        long ahead = direction > 0 ? (alongX ? patch.maxX : patch.maxZ) : (alongX ? patch.minX : patch.minZ);
        double leaves = asidePerRow == 0
                ? Double.POSITIVE_INFINITY
                : ((double) (asidePerRow > 0 ? high : low) - aside) / asidePerRow;
        return Math.max(row, Math.min(Math.min(rows - 1, direction * (ahead - firstRow)), (long) Math.floor(leaves)));
    }

    boolean isOnFlatPatch() {
        return cursor.patch.rectangle.isFlat();
    }

    /** The centre of the present row that is nearest to the line. */
    Place nearestCentre() {
        moveAside(Math.round(asideNow()));
        return cursor.place();
    }

    /** Where the line crosses the present row. */
    Point crossing() {
        double across = (double) wholeAside + asideNow();
        double along = (double) (firstRow + direction * row);
        return alongX ? new Point(along, across) : new Point(across, along);
    }

    /** The ground's level at the {@link #crossing}. */
    double level() {
        long below = (long) Math.floor(asideNow() + TOUCHING);
        moveAside(below);
        double level = cursor.patch.level(cursor.x, cursor.z);
        moveAside((long) Math.ceil(asideNow() - TOUCHING));
        return level + (asideNow() - (double) below) * (cursor.patch.level(cursor.x, cursor.z) - level);
    }

    private double asideNow() {
        return aside + (double) row * asidePerRow;
    }

    private boolean visitRow() {
        long below = (long) Math.floor(asideNow() + TOUCHING);
        long above = (long) Math.ceil(asideNow() - TOUCHING);
        return asidePerRow >= 0 ? moveAside(below) && moveAside(above) : moveAside(above) && moveAside(below);
    }

    private boolean moveAside(long by) {
        long along = firstRow + direction * row;
        return alongX ? cursor.moveTo(along, wholeAside + by) : cursor.moveTo(wholeAside + by, along);
    }
}
