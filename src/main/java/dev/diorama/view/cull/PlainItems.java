package dev.diorama.view.cull;

import dev.diorama.scene.SpatialIndex;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The plain items that a cull has found. Their matrices are copied afterwards, in loops that nothing interrupts, and those
 * of neighbours in one piece.
 */
final class PlainItems {
    private static final int RUNS_PREFETCHED = 16;

    /** Pairs of a first handle and a count. */
    private final IntArrayList runs = new IntArrayList();

    private final IntArrayList singles = new IntArrayList();
    // The run that may yet grow.
    private int start;
    private int end;

    void clear() {
        runs.clear();
        singles.clear();
        start = end = 0;
    }

    void addRun(int first, int count) {
        if (first != end) {
            endRun();
            start = first;
        }
        end = first + count;
    }

    /** Adds the handle {@code first + i} for each bit i. */
    void addSome(int first, int bits) {
        for (int left = bits; left != 0; left &= left - 1) {
            singles.add(first + Integer.numberOfTrailingZeros(left));
        }
    }

    private void endRun() {
        if (end - start == 1) {
            singles.add(start);
        } else if (end > start) {
            runs.add(start);
            runs.add(end - start);
        }
    }

    void addTo(DrawItems items, SpatialIndex index) {
        endRun();
        for (int from = 0, to; from < runs.size(); from = to) {
            to = Math.min(from + 2 * RUNS_PREFETCHED, runs.size());
            for (int i = from; i < to; i += 2) {
                index.runs().prefetchWorlds(runs.getInt(i), runs.getInt(i + 1));
            }
            for (int i = from; i < to; i += 2) {
                items.addRun(index, runs.getInt(i), runs.getInt(i + 1));
            }
        }
        for (int i = 0; i < singles.size(); i++) {
            items.add(index, singles.getInt(i), 0);
        }
    }
}
