package dev.diorama.scene.change;

import dev.diorama.geometry.math.Boxes;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Collects a {@link ChangeSet}. Past its limit it only notes that everything has changed. */
public final class ChangeRecorder {
    private final LongArrayList moved = new LongArrayList();
    private final DoubleArrayList boxes = new DoubleArrayList();
    private final LongArrayList edited = new LongArrayList();
    private final IntArrayList kinds = new IntArrayList();
    private final LongArrayList removed = new LongArrayList();
    private boolean isEverything;

    int limit = Integer.MAX_VALUE;

    public void everything() {
        isEverything = true;
    }

    public void moved(long top, double[] before, double[] after, int afterAt) {
        if (hasRoom()) {
            moved.add(top);
            int at = boxes.size();
            boxes.size(at + ChangeSet.BOXES_STRIDE);
            Boxes.copy(before, 0, boxes.elements(), at);
            Boxes.copy(after, afterAt, boxes.elements(), at + Boxes.STRIDE);
        }
    }

    public void edited(long node, int kind) {
        if (hasRoom()) {
            edited.add(node);
            kinds.add(kind);
        }
    }

    public void removed(long ordinal) {
        if (hasRoom()) {
            removed.add(ordinal);
        }
    }

    /** False once the set is to say that everything has changed, as it does when nobody listens. */
    public boolean hasRoom() {
        isEverything |= size() >= limit;
        return !isEverything;
    }

    private int size() {
        return moved.size() + edited.size() + removed.size();
    }

    void addAll(long[] moreMoved, double[] moreBoxes, long[] moreEdited, int[] moreKinds, long[] moreRemoved) {
        moved.addElements(moved.size(), moreMoved);
        boxes.addElements(boxes.size(), moreBoxes);
        edited.addElements(edited.size(), moreEdited);
        kinds.addElements(kinds.size(), moreKinds);
        removed.addElements(removed.size(), moreRemoved);
    }

    /** Starts the next set too. */
    ChangeSet finish() {
        ChangeSet set = isEverything
                ? ChangeSet.EVERYTHING
                : size() == 0
                        ? ChangeSet.NOTHING
                        : new ChangeSet(
                                false,
                                moved.toLongArray(),
                                boxes.toDoubleArray(),
                                edited.toLongArray(),
                                kinds.toIntArray(),
                                removed.toLongArray());
        moved.clear();
        boxes.clear();
        edited.clear();
        kinds.clear();
        removed.clear();
        isEverything = false;
        return set;
    }
}
