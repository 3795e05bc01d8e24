package dev.diorama.scene.change;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.SceneGraph;
import java.util.List;

/**
 * What one or more commits changed. It may name too much, and a node more than once, but never too little. Nodes are
 * named by {@linkplain SceneGraph#ref references}; a subscriber reads their present state from the graph. Immutable.
 */
public final class ChangeSet {
    /** The node is new, or its components, inherited material or visibility have changed. */
    public static final int RESTYLED = 1;

    /** The node has another parent, and has taken its subtree along. */
    public static final int REPARENTED = 2;

    /** The node is or was within a billboard or a choice of detail, so views may draw its relatives differently. */
    public static final int VIEW_DEPENDENT = 4;

    /** Stands for changes that were too many to list, or that are no longer known. */
    public static final ChangeSet EVERYTHING =
            new ChangeSet(true, new long[0], new double[0], new long[0], new int[0], new long[0]);

    static final ChangeSet NOTHING =
            new ChangeSet(false, new long[0], new double[0], new long[0], new int[0], new long[0]);

    static final int BOXES_STRIDE = 2 * Boxes.STRIDE;

    private final boolean isEverything;
    private final long[] moved;

    /** For each moved subtree, the AABB that it left and the one that it entered. */
    private final double[] boxes;

    private final long[] edited;
    private final int[] kinds;
    private final long[] removed;

    ChangeSet(boolean isEverything, long[] moved, double[] boxes, long[] edited, int[] kinds, long[] removed) {
        this.isEverything = isEverything;
        this.moved = moved;
        this.boxes = boxes;
        this.edited = edited;
        this.kinds = kinds;
        this.removed = removed;
    }

    /** The one set that says what these do. */
    static ChangeSet merged(List<ChangeSet> sets) {
        if (sets.size() < 2 || sets.contains(EVERYTHING)) {
            return sets.isEmpty() ? NOTHING : sets.size() == 1 ? sets.get(0) : EVERYTHING;
        }
        ChangeRecorder all = new ChangeRecorder();
        sets.forEach(set -> all.addAll(set.moved, set.boxes, set.edited, set.kinds, set.removed));
        return all.finish();
    }

    public boolean isEverything() {
        return isEverything;
    }

    public int size() {
        return moved.length + edited.length + removed.length;
    }

    /** Of subtrees whose world matrices have changed. */
    public int movedCount() {
        return moved.length;
    }

    /** The top of a subtree that has moved. */
    public long moved(int index) {
        return moved[index];
    }

    /** Whether the subtree's AABB at rest, before or after it moved, is not outside these planes. */
    public boolean movedWithin(int index, Planes planes) {
        return isWithin(index * BOXES_STRIDE, planes) || isWithin(index * BOXES_STRIDE + Boxes.STRIDE, planes);
    }

    private boolean isWithin(int at, Planes planes) {
        return !Boxes.isEmpty(boxes, at) && planes.classify(boxes, at, planes.allMask()) != Planes.OUTSIDE;
    }

    /** As {@link #movedWithin}, for a packed AABB. */
    public boolean movedWithin(int index, double[] box) {
        return touches(index * BOXES_STRIDE, box) || touches(index * BOXES_STRIDE + Boxes.STRIDE, box);
    }

    private boolean touches(int at, double[] box) {
        return !Boxes.isEmpty(boxes, at) && Boxes.squaredGap(boxes, at, box, 0) <= 0;
    }

    /** Of nodes that were added, restyled or reparented. */
    public int editedCount() {
        return edited.length;
    }

    public long edited(int index) {
        return edited[index];
    }

    /** Whether an edit is of any of these kinds. */
    public boolean isEdit(int index, int anyOf) {
        return (kinds[index] & anyOf) != 0;
    }

    /** Every node of a deleted subtree counts. */
    public int removedCount() {
        return removed.length;
    }

    /** The {@linkplain SceneGraph#ordinal ordinal} of a deleted node. */
    public long removed(int index) {
        return removed[index];
    }
}
