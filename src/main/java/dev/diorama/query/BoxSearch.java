package dev.diorama.query;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.Branches;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Decides by AABBs alone how far a search for the nearest nodes must reach, so that no more than that is copied. */
final class BoxSearch {
    private record Waiting(int branch, double squaredGap) {}

    private BoxSearch() {}

    /**
     * A distance, of {@code limit} at most, within which lie the {@code count} nodes that are nearest to whatever is in
     * the box {@code from}. None under {@code except} is counted.
     */
    static double reach(Scope scope, int top, int except, IntPredicate counts, double[] from, int count, double limit) {
        double[] box = new double[Boxes.STRIDE];
        Reach reach = new Reach(count, limit);
        PriorityQueue<Waiting> waiting = new PriorityQueue<>(Comparator.comparingDouble(Waiting::squaredGap));
        IntConsumer add = branch -> {
            Branches.box(scope.index, branch, box);
            if (!Boxes.isEmpty(box, 0) && scope.opens(branch, top, except)) {
                waiting.add(new Waiting(branch, Boxes.squaredGap(box, 0, from, 0)));
            }
        };
        add.accept(top);
        while (!waiting.isEmpty() && Math.sqrt(waiting.element().squaredGap()) < reach.distance()) {
            int branch = waiting.remove().branch();
            if (Branches.isNode(branch) && scope.partCount(branch) > 0 && counts.test(branch)) {
                scope.index.partBox(branch, 0, box);
                reach.add(Math.sqrt(Boxes.squaredSpan(box, from)));
            }
            Branches.forEachBelow(scope.index, branch, add);
        }
        return reach.distance();
    }
}
