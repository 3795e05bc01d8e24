package dev.diorama.query;

import it.unimi.dsi.fastutil.doubles.DoubleComparators;
import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;

/** How far a search for so many nearest things must still look. */
final class Reach {
    private final DoubleHeapPriorityQueue farthestFirst =
            new DoubleHeapPriorityQueue(DoubleComparators.OPPOSITE_COMPARATOR);
    private final int count;
    private final double limit;

    Reach(int count, double limit) {
        this.count = count;
        this.limit = limit;
    }

    /** Notes one more thing that is no further than this. */
    void add(double atMost) {
        farthestFirst.enqueue(atMost);
        if (farthestFirst.size() > count) {
            farthestFirst.dequeueDouble();
        }
    }

    double distance() {
        return farthestFirst.size() == count ? Math.min(limit, farthestFirst.firstDouble()) : limit;
    }
}
