package dev.diorama.view.cull;

import static dev.diorama.scene.SceneGraph.NONE;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Plane;
import dev.diorama.scene.RunView;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.change.ChangeSet;
import dev.diorama.scene.component.Label;
import dev.diorama.scene.component.Spatial;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Tests against a view's planes only the nodes that a change set names, and those that animation moves. */
public final class Retest {
    /** The parts of those nodes that are in view. */
    public final DrawItems found = new DrawItems();

    /** The ordinals of the nodes that were tested or deleted. Their items that are not in {@link #found} are gone. */
    public final LongArrayList tested = new LongArrayList();

    /** Those of {@link #tested} that may have an item which is not in {@link #found}. */
    public final LongArrayList inDoubt = new LongArrayList();

    private final Planes planes = new Planes();
    private final double[] box = new double[Boxes.STRIDE];
    private final int[] batch = new int[RunView.BATCH];
    private final IntSet walked = new IntOpenHashSet();
    private boolean touchesLabels;
    private int stepsLeft;

    /** Returns false if only a full cull can tell what the view sees now, or would be as quick. */
    public boolean run(
            SceneGraph graph,
            SpatialIndex index,
            ViewCamera camera,
            List<Plane> clip,
            ChangeSet changes,
            long[] animated,
            int mostSteps) {
        Frustum.planesOf(camera, planes);
        clip.forEach(planes::add);
        found.clear();
        tested.clear();
        inDoubt.clear();
        walked.clear();
        touchesLabels = changes.editedCount() + changes.removedCount() > 0
                // Such a label follows its node's descendants, in view or not.
                || !index.nodesWith(Label.TYPE, Label.ON_BOUNDS).isEmpty();
        stepsLeft = mostSteps;
        for (int i = 0; i < changes.removedCount(); i++) {
            tested.add(changes.removed(i));
            inDoubt.add(changes.removed(i));
        }
        return testEdited(graph, index, changes)
                && testMoved(graph, index, changes)
                && LongStream.of(animated).allMatch(top -> testSubtree(index, graph.resolve(top)));
    }

    public boolean touchesLabels() {
        return touchesLabels;
    }

    public int planeTests() {
        return planes.tests();
    }

    private boolean testEdited(SceneGraph graph, SpatialIndex index, ChangeSet changes) {
        for (int i = 0; i < changes.editedCount(); i++) {
            int node = graph.resolve(changes.edited(i));
            if (changes.isEdit(i, ChangeSet.VIEW_DEPENDENT)
                    || !(changes.isEdit(i, ChangeSet.REPARENTED)
                            ? testSubtree(index, node)
                            : node == NONE || test(index, node))) {
                return false;
            }
        }
        return true;
    }

    private boolean testMoved(SceneGraph graph, SpatialIndex index, ChangeSet changes) {
        // What is never culled, a label, and the origin that chooses a level of detail are in no AABB.
        boolean boxesDecide = !index.hasAny(Spatial.NEVER_CULLED)
                && index.nodesWith(Label.TYPE).isEmpty()
                && !index.dependsOnView();
        return boxesDecide ? testMovedInView(graph, index, changes) : testAllMoved(graph, index, changes);
    }

    private boolean testMovedInView(SceneGraph graph, SpatialIndex index, ChangeSet changes) {
        // A view of the whole scene, the usual one, has nothing left to test.
        int crossed = index.isEmpty(SceneGraph.ROOT)
                ? Planes.OUTSIDE
                : index.classifySubtree(SceneGraph.ROOT, planes, planes.allMask());
        int mask = crossed == Planes.OUTSIDE ? planes.allMask() : crossed;
        for (int next = 0; next < changes.movedCount(); ) {
            int count = 0;
            for (; next < changes.movedCount() && count < batch.length; next++) {
                batch[count] = next;
                count += mask == 0 || changes.movedWithin(next, planes) ? 1 : 0;
            }
            // In a loop of its own, so that the waits for these scattered nodes overlap.
            int live = 0;
            for (int i = 0; i < count; i++) {
                batch[live] = graph.resolve(changes.moved(batch[i]));
                live += batch[live] == NONE ? 0 : 1;
            }
            index.runs().prefetchItems(batch, live);
            for (int i = 0; i < live; i++) {
                if (index.runs().isPlainLeaf(batch[i])) {
                    testPlainLeaf(index, batch[i], mask);
                } else if (!testSubtree(index, batch[i])) {
                    return false;
                }
            }
        }
        return stepsLeft >= 0;
    }

    private boolean testAllMoved(SceneGraph graph, SpatialIndex index, ChangeSet changes) {
        for (int i = 0; i < changes.movedCount(); i++) {
            int top = graph.resolve(changes.moved(i));
            if (top != NONE
                    && (changes.movedWithin(i, planes) || !isOnlyItsBox(index, top))
                    && !testSubtree(index, top)) {
                return false;
            }
        }
        return true;
    }

    /** Its subtree's box is that of its one item. */
    private void testPlainLeaf(SpatialIndex index, int node, int mask) {
        stepsLeft--;
        tested.add(index.ordinal(node));
        if (mask == 0 || index.classifySubtree(node, planes, mask) != Planes.OUTSIDE) {
            found.add(index, node, 0);
        } else {
            inDoubt.add(index.ordinal(node));
        }
    }

    private static boolean isOnlyItsBox(SpatialIndex index, int node) {
        return index.runs().isPlainLeaf(node)
                && !index.isWithinLod(node)
                && index.components(node).get(Label.TYPE) == null;
    }

    private boolean testSubtree(SpatialIndex index, int top) {
        // Merged commits often name one subtree many times.
        if (top == NONE || (index.firstChild(top) != NONE && !walked.add(top))) {
            return true;
        }
        for (int node = top; node != NONE; node = index.next(node, top)) {
            if (!test(index, node)) {
                return false;
            }
        }
        return true;
    }

    private boolean test(SpatialIndex index, int node) {
        if (--stepsLeft < 0 || index.isWithinBillboard(node) || index.isWithinLod(node)) {
            return false;
        }
        tested.add(index.ordinal(node));
        inDoubt.add(index.ordinal(node));
        touchesLabels = touchesLabels
                || (index.hasAny(Label.TYPE) && index.components(node).get(Label.TYPE) != null);
        int parts = index.isHidden(node) ? 0 : index.partCount(node);
        for (int part = 0; part < parts; part++) {
            if (index.isNeverCulled(node) || !Culler.isOutside(index, node, part, planes, planes.allMask(), box)) {
                found.add(index, node, part);
            }
        }
        return true;
    }
}
