package dev.diorama.query;

import dev.diorama.geometry.Boxes;
import it.unimi.dsi.fastutil.doubles.DoubleComparators;
import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Judges by boxes alone how far a search for the nearest nodes must reach, so that no more than that is copied. */
final class BoxSearch {
    private record Waiting(int branch, double squaredGap) {}

    private BoxSearch() {}

    /**
     * A distance, of {@code limit} at most, within which lie the {@code count} nodes that are nearest to whatever is in
     * the box {@code from}. Only nodes that {@code counts} are counted, and none under {@code except}.
     */
    static double reach(Scope scope, int top, int except, double[] from, int count, double limit, IntPredicate counts) {
        double[] box = new double[Boxes.STRIDE];
        DoubleHeapPriorityQueue nearest = new DoubleHeapPriorityQueue(DoubleComparators.OPPOSITE_COMPARATOR);
        PriorityQueue<Waiting> waiting = new PriorityQueue<>(Comparator.comparingDouble(Waiting::squaredGap));
        IntConsumer add = branch -> {
            scope.box(branch, box);
            if (!Boxes.isEmpty(box, 0) && (branch < 0 || (branch != except && !scope.skips(branch)))) {
                waiting.add(new Waiting(branch, Boxes.squaredGap(box, 0, from, 0)));
            }
        };
        add.accept(top);
        double reach = limit * limit;
        while (!waiting.isEmpty() && waiting.element().squaredGap() < reach) {
            int branch = waiting.remove().branch();
            if (branch >= 0 && scope.index.partCount(branch) > 0 && counts.test(branch)) {
                scope.index.partBox(branch, 0, box);
                nearest.enqueue(Boxes.squaredSpan(box, from));
                if (nearest.size() > count) {
                    nearest.dequeueDouble();
                }
                reach = nearest.size() == count ? Math.min(reach, nearest.firstDouble()) : reach;
            }
            scope.forEachBelow(branch, add);
        }
        return Math.sqrt(reach);
    }
}
