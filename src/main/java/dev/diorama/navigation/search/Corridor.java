package dev.diorama.navigation.search;

import dev.diorama.navigation.tile.Sides;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Chooses on which side to pass each obstacle, by A* over portals. Detour measures from one portal's middle to the next, and
 * the zigzag makes it choose badly. Here each way carries a funnel, so its length is nearly that of the taut string.
 */
final class Corridor {
    /**
     * The last corner that a way has turned, and how far that is from the start. All between the rays to {@code left} and
     * {@code right} is in sight of it. A bound that lies at the apex is none.
     */
    private record Funnel(Point apex, double length, Point left, Point right) {
        static Funnel open(Point apex, double length) {
            return new Funnel(apex, length, apex, apex);
        }

        /** The bound that hides all of the line between two points, if one does. */
        @Nullable
        Point hiding(Point leftEnd, Point rightEnd) {
            return apex.turn(left, leftEnd) > 0 && apex.turn(left, rightEnd) > 0
                    ? left
                    : apex.turn(right, leftEnd) < 0 && apex.turn(right, rightEnd) < 0 ? right : null;
        }

        /** Turns a corner, and then looks through the portal by which the patch was entered. */
        Funnel around(Point corner, Portal entry) {
            double further = length + apex.distance(corner);
            return entry.isInLineWith(corner)
                    ? open(corner, further)
                    : new Funnel(corner, further, entry.left(), entry.right());
        }

        Funnel narrowed(Point leftEnd, Point rightEnd) {
            return new Funnel(
                    apex,
                    length,
                    apex.turn(left, leftEnd) > 0 ? left : leftEnd,
                    apex.turn(right, rightEnd) < 0 ? right : rightEnd);
        }

        double lengthTo(Point point) {
            Point corner = hiding(point, point);
            return length + (corner == null ? apex.distance(point) : apex.distance(corner) + corner.distance(point));
        }
    }

    /** A way through a portal. */
    static final class Way implements Comparable<Way> {
        private final Portal portal;
        private final @Nullable Way before;
        private final Funnel funnel;

        /** Its length, if it could go straight on from here to the goal. */
        private final double estimate;

        private Way(Portal portal, @Nullable Way before, Funnel funnel, double estimate) {
            this.portal = portal;
            this.before = before;
            this.funnel = funnel;
            this.estimate = estimate;
        }

        @Override
        public int compareTo(Way other) {
            return Double.compare(estimate, other.estimate);
        }
    }

    private final PriorityQueue<Way> waiting = new PriorityQueue<>();
    private final Point goal;

    private Corridor(Point goal) {
        this.goal = goal;
    }

    /** Places from the start to a goal that can be reached, with a clear line from each to the next. */
    static List<Place> between(NavMesh mesh, Place start, Place goal) {
        Corridor search = new Corridor(goal.point());
        Way way = null;
        for (Patch patch = start.patch(); !patch.equals(goal.patch()); patch = way.portal.to) {
            mesh.deadline.step();
            search.leave(patch, way, way == null ? Funnel.open(start.point(), 0) : way.funnel);
            do {
                way = search.waiting.remove();
            } while (way.portal.isPassed);
            way.portal.isPassed = true;
        }
        List<Place> places = new ArrayList<>(List.of(goal, new Cursor(goal).place()));
        for (Point ahead = goal.point(); way != null; way = way.before) {
            double along = way.portal.between(way.funnel.apex(), ahead);
            places.add(way.portal.place(Math.round(along), false));
            places.add(way.portal.place(Math.round(along), true));
            ahead = way.portal.at(along);
        }
        places.addAll(List.of(new Cursor(start).place(), start));
        Collections.reverse(places);
        return places;
    }

    private void leave(Patch patch, @Nullable Way way, Funnel funnel) {
        for (int side = 0; side < Sides.COUNT; side++) {
            for (Portal exit : patch.portals(side)) {
                Way known = exit.way;
                if (way != null && exit.to.equals(way.portal.from)) {
                    exit.isPassed |= exit.first == way.portal.first;
                    continue;
                }
                // Going on never lowers an estimate.
                if (exit.isPassed || (way != null && known != null && known.estimate <= way.estimate)) {
                    continue;
                }
                Funnel next = through(exit, way, funnel);
                Point best = exit.at(exit.between(next.apex(), goal));
                double estimate = next.lengthTo(best) + best.distance(goal);
                if (known == null || estimate < known.estimate) {
                    Way better = new Way(exit, way, next, estimate);
                    exit.way = better;
                    waiting.add(better);
                }
            }
        }
    }

    private static Funnel through(Portal exit, @Nullable Way way, Funnel before) {
        Point left = exit.left();
        Point right = exit.right();
        Funnel funnel = before;
        // The second turn at the latest is at the entry, from where all of the patch is in sight.
        for (Point corner = funnel.hiding(left, right); way != null && corner != null; ) {
            funnel = funnel.around(corner, way.portal);
            corner = funnel.hiding(left, right);
        }
        if (exit.isInLineWith(funnel.apex())) {
            Point nearest = exit.at(exit.between(funnel.apex(), funnel.apex()));
            return Funnel.open(nearest, funnel.length() + funnel.apex().distance(nearest));
        }
        return funnel.narrowed(left, right);
    }
}
