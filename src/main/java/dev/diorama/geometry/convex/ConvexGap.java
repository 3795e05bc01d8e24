package dev.diorama.geometry.convex;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Deadline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least distance between two solids of convex pieces, by branch and bound over those. One serves one thread. */
public final class ConvexGap {
    /** A bound that promises less than this share of the best distance is not opened. */
    private static final double WORTH_OPENING = 1e-7;

    /** The distance, and the closest point of each side. */
    public record Found(double distance, Vec3 onFirst, Vec3 onSecond) {}

    private record Pair(Convex a, Convex b, double atLeast) {}

    private final Gjk gjk = new Gjk();
    private final Deadline deadline;

    public ConvexGap(Deadline deadline) {
        this.deadline = deadline;
    }

    /** Null if they are more than {@code within} apart. The search ends at the first gap of at most {@code goodEnough}. */
    public @Nullable Found between(ConvexSolid first, ConvexSolid second, double within, double goodEnough) {
        Vec3 origin = first.origin();
        Deque<Pair> waiting = new ArrayDeque<>();
        push(first.piecesFrom(origin), second.piecesFrom(origin), within, waiting);
        Found best = null;
        while (!waiting.isEmpty() && (best == null || best.distance() > goodEnough)) {
            Pair pair = waiting.pop();
            double least = best == null ? within : best.distance();
            double excessA = pair.a().excess();
            double excessB = pair.b().excess();
            if (excessA == 0 && excessB == 0) {
                if (best == null || pair.atLeast() < least) {
                    best = new Found(
                            gjk.distance(pair.a(), pair.b(), within),
                            Vec3.of(gjk.onFirst().add(origin.toJoml())),
                            Vec3.of(gjk.onSecond().add(origin.toJoml())));
                }
            } else if (best == null || pair.atLeast() < least * (1 - WORTH_OPENING)) {
                push(
                        excessA >= excessB ? pair.a().split() : List.of(pair.a()),
                        excessA >= excessB ? List.of(pair.b()) : pair.b().split(),
                        least,
                        waiting);
            }
        }
        return best;
    }

    /** The nearest pair ends on top. */
    private void push(List<Convex> first, List<Convex> second, double within, Deque<Pair> waiting) {
        List<Pair> pairs = new ArrayList<>();
        for (Convex a : first) {
            for (Convex b : second) {
                deadline.step();
                double distance = gjk.distance(a, b, within);
                if (distance <= within) {
                    pairs.add(new Pair(a, b, distance));
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::atLeast).reversed());
        pairs.forEach(waiting::push);
    }
}
