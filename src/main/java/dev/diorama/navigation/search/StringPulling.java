package dev.diorama.navigation.search;

import dev.diorama.guard.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/** Pulls a path tight. Every change makes it shorter, and every new line is walked before it is taken. */
final class StringPulling {
    private static final int MOST_ROUNDS = 12;

    /** In cells: what moving a corner must gain, and what one corner more must. */
    private static final double WORTH_MOVING = 0.02;

    private static final double WORTH_A_CORNER = 0.25;

    private final Deadline deadline;

    private StringPulling(Deadline deadline) {
        this.deadline = deadline;
    }

    static List<Place> of(List<Place> loose, Deadline deadline) {
        StringPulling pulling = new StringPulling(deadline);
        List<Place> path = pulling.withoutDetours(loose);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            List<Place> tighter = pulling.round(path);
            if (tighter.equals(path)) {
                break;
            }
            path = tighter;
        }
        return path;
    }

    private List<Place> withoutDetours(List<Place> path) {
        List<Place> kept = new ArrayList<>(List.of(path.get(0)));
        for (int at = 0; at < path.size() - 1; ) {
            int from = at;
            at += 1
                    + (int) furthest(
                            path.size() - 2L - at, more -> sees(path.get(from), path.get(from + 1 + (int) more)));
            kept.add(path.get(at));
        }
        return kept;
    }

    private List<Place> round(List<Place> path) {
        List<Place> tighter = new ArrayList<>(List.of(path.get(0)));
        for (int at = 1; at < path.size() - 1; at++) {
            tighter.addAll(improved(tighter.get(tighter.size() - 1), path.get(at), path.get(at + 1)));
        }
        tighter.add(path.get(path.size() - 1));
        return tighter;
    }

    /** What takes a corner's place: nothing, the corner slid along one of its lines, or two that cut it off. */
    private List<Place> improved(Place before, Place corner, Place after) {
        if (sees(before, after)) {
            return List.of();
        }
        long back = new Walk(corner, before).rows - 1;
        long on = new Walk(corner, after).rows - 1;
        List<Place> same = List.of(corner);
        List<Place> best = attempt(before, corner, after, back, 0);
        if (best.equals(same)) {
            best = attempt(before, corner, after, 0, on);
        }
        return best.equals(same) ? attempt(before, corner, after, back, on) : best;
    }

    /** Goes up to so many rows from the corner along each line, by equal amounts if along both. */
    private List<Place> attempt(Place before, Place corner, Place after, long back, long on) {
        LongFunction<Place> first = rows -> back == 0 ? before : along(corner, before, rows);
        LongFunction<Place> second = rows -> on == 0 ? after : along(corner, after, rows);
        long most = back == 0 || on == 0 ? back + on : Math.min(back, on);
        double length = before.distance(corner) + corner.distance(after);
        // A new corner lies up to half a cell off the line, which may spoil what is left of that. Then less is tried.
        for (long rows = furthest(most, tried -> sees(first.apply(tried), second.apply(tried)));
                rows > 0;
                rows -= 1 + rows / 8) {
            Place a = first.apply(rows);
            Place b = second.apply(rows);
            double gain = length - before.distance(a) - a.distance(b) - b.distance(after);
            if (gain > (back == 0 || on == 0 ? WORTH_MOVING : WORTH_A_CORNER)
                    && sees(before, a)
                    && sees(b, after)
                    && sees(a, b)) {
                return back == 0 ? List.of(b) : on == 0 ? List.of(a) : List.of(a, b);
            }
        }
        return List.of(corner);
    }

    private Place along(Place from, Place to, long rows) {
        Walk walk = new Walk(from, to);
        return walk.advanceTo(rows, deadline) ? walk.nearestCentre() : from;
    }

    private boolean sees(Place from, Place to) {
        return Walk.isClear(from, to, deadline);
    }

    /** A number up to {@code most} that passes a test and whose successor does not. 0 is taken to pass. */
    private static long furthest(long most, LongPredicate test) {
        long good = 0;
        long bad = most + 1;
        while (bad - good > 1) {
            long tried = bad > most ? Math.min(most, 2 * good + 1) : (good + bad) / 2;
            if (test.test(tried)) {
                good = tried;
            } else {
                bad = tried;
            }
        }
        return good;
    }
}
