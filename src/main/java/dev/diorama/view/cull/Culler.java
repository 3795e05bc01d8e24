package dev.diorama.view.cull;

import static dev.diorama.geometry.intersect.Planes.OUTSIDE;
import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Plane;
import dev.diorama.scene.RunView;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Spatial;
import dev.diorama.view.camera.Facing;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntIterator;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * Hierarchical culling with plane masks. A box is tested only against the planes that its parent's box crossed, and a
 * subtree that crosses none is taken untested. One culler serves one thread at a time, and once warm allocates nothing for a plain item.
 */
public final class Culler {
    /** Pairs of a node whose box crosses planes and the mask of those planes. */
    private final IntArrayList crossing = new IntArrayList();

    /** Subtrees in child BVHs to take whole. Taking them in the order of their handles reads memory forwards, not at random. */
    private final BitSet accepted = new BitSet();

    /** Nodes with levels of detail that were taken whole, and have yet to choose a child. */
    private final IntArrayList lods = new IntArrayList();

    private final int[] batch = new int[RunView.BATCH];
    private final double[] partBox = new double[Boxes.STRIDE];
    private final Planes planes = new Planes();
    private int visited;

    /** Fills {@code items} with every visible part whose own volume is outside no plane of the frustum or of {@code clip}. */
    public void cull(SceneGraph graph, double time, ViewCamera camera, List<Plane> clip, DrawItems items) {
        Frustum.planesOf(camera, planes);
        for (int i = 0; i < clip.size(); i++) {
            planes.add(clip.get(i));
        }
        cullByPlanes(graph, time, camera, items);
    }

    /** The same for the frustum's planes as {@code change} leaves them. The camera still decides details and billboards. */
    public void cullAround(SceneGraph graph, double time, ViewCamera camera, Consumer<Planes> change, DrawItems items) {
        Frustum.planesOf(camera, planes);
        change.accept(planes);
        cullByPlanes(graph, time, camera, items);
    }

    private void cullByPlanes(SceneGraph graph, double time, ViewCamera camera, DrawItems items) {
        SpatialIndex index = graph.at(time);
        cull(
                index,
                index.dependsOnView()
                        ? new Facing(index, camera, graph.display().up())
                        : null,
                items);
    }

    private void cull(SpatialIndex index, @Nullable Facing facing, DrawItems items) {
        visited = 0;
        items.clear();
        crossing.clear();
        accepted.clear();
        lods.clear();
        testChildren(index, ROOT, planes.allMask(), items);
        while (!crossing.isEmpty()) {
            int mask = crossing.popInt();
            int node = crossing.popInt();
            if (index.isWithinBillboard(node)) {
                // The boxes below are not where this view draws the items, which are tested once they are turned.
                take(index, node, false, items);
                continue;
            }
            testParts(index, node, mask, items);
            if (facing != null && index.isLod(node)) {
                testChild(index, facing.level(node), mask, items);
            } else {
                testChildren(index, node, mask, items);
            }
        }
        takeAccepted(index, items);
        takeNeverCulled(index, facing, items);
        while (facing != null && !lods.isEmpty()) {
            int node = lods.popInt();
            int level = facing.level(node);
            if (level != NONE) {
                take(index, level, index.isNeverCulled(node), items);
            }
        }
        if (facing != null) {
            turnBillboards(index, facing, items);
        }
    }

    /** Nodes looked at by the last cull. */
    public int visited() {
        return visited;
    }

    public int planeTests() {
        return planes.tests();
    }

    private void testChildren(SpatialIndex index, int node, int mask, DrawItems items) {
        int tree = index.bvh().tree(node);
        if (tree != NONE) {
            testGroup(index, tree, mask, items);
            return;
        }
        int run = index.runs().leafRun(node);
        if (run > 0) {
            testRun(index, node + 1, run, mask, items);
            return;
        }
        for (int child = index.firstChild(node); child != NONE; child = index.nextSibling(child)) {
            testChild(index, child, mask, items);
        }
    }

    private void testRun(SpatialIndex index, int first, int count, int mask, DrawItems items) {
        visited += count;
        if (mask == 0) {
            items.addRun(index, first, count);
            return;
        }
        for (int kept = index.runs().siftLeaves(first, count, planes, mask); kept != 0; kept &= kept - 1) {
            items.add(index, first + Integer.numberOfTrailingZeros(kept), 0);
        }
    }

    private void testChild(SpatialIndex index, int child, int mask, DrawItems items) {
        if (child != NONE && isAccepted(index, child, mask)) {
            take(index, child, false, items);
        }
    }

    /** Recurses only within one child BVH, whose height is logarithmic. */
    private void testGroup(SpatialIndex index, int group, int mask, DrawItems items) {
        int count = index.bvh().memberCount(group);
        if (index.bvh().holdsNodes(group)) {
            int first = index.bvh().leafRunOfGroup(group);
            if (first != NONE) {
                testRun(index, first, count, mask, items);
                return;
            }
            if (mask != 0) {
                index.bvh().prefetchMemberBoxes(group);
            }
            for (int i = 0; i < count; i++) {
                int node = index.bvh().member(group, i);
                if (index.runs().isPlainLeaf(node)) {
                    visited++;
                    if (mask == 0 || index.classifySubtree(node, planes, mask) != OUTSIDE) {
                        items.add(index, node, 0);
                    }
                } else if (isAccepted(index, node, mask)) {
                    accepted.set(node);
                }
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            int member = index.bvh().member(group, i);
            int crossed = mask == 0 ? 0 : index.bvh().classifyGroup(member, planes, mask);
            if (crossed != OUTSIDE) {
                testGroup(index, member, crossed, items);
            }
        }
    }

    /** Whether a subtree is to be taken whole. One that crosses planes is queued instead. */
    private boolean isAccepted(SpatialIndex index, int node, int mask) {
        int crossed = mask == 0 ? 0 : index.isEmpty(node) ? OUTSIDE : index.classifySubtree(node, planes, mask);
        // A leaf with one part needs no second test: the subtree's box is the part's own.
        if (crossed == 0 || (crossed != OUTSIDE && index.runs().isPlainLeaf(node))) {
            return true;
        }
        visited++;
        if (crossed != OUTSIDE && !index.isHidden(node) && !index.isNeverCulled(node)) {
            crossing.add(node);
            crossing.add(crossed);
        }
        return false;
    }

    private void testParts(SpatialIndex index, int node, int mask, DrawItems items) {
        int count = index.partCount(node);
        for (int part = 0; part < count; part++) {
            if (!isOutside(index, node, part, planes, mask, partBox)) {
                items.add(index, node, part);
            }
        }
    }

    /** {@code partBox} is overwritten. */
    static boolean isOutside(SpatialIndex index, int node, int part, Planes planes, int mask, double[] partBox) {
        if (index.volumeKind(node) != Volume.Kind.BOX) {
            return planes.excludes(index.volume(node, part, index.geometryMatrix(node)), mask);
        }
        index.partBox(node, part, partBox);
        return planes.classify(partBox, 0, mask) == OUTSIDE;
    }

    private void turnBillboards(SpatialIndex index, Facing facing, DrawItems items) {
        BitSet kept = new BitSet();
        kept.set(0, items.size());
        for (int item = 0; item < items.size(); item++) {
            int node = items.slot(item);
            if (index.isWithinBillboard(node)) {
                Matrix4d world = facing.world(node);
                items.setWorld(item, world);
                kept.set(
                        item,
                        index.isNeverCulled(node)
                                || !planes.excludes(
                                        index.volume(node, items.partIndex(item), world), planes.allMask()));
            }
        }
        items.retain(kept);
    }

    private void takeAccepted(SpatialIndex index, DrawItems items) {
        int next = accepted.nextSetBit(0);
        while (next >= 0) {
            int count = 0;
            for (; next >= 0 && count < batch.length; next = accepted.nextSetBit(next + 1)) {
                batch[count++] = next;
            }
            index.runs().prefetchItems(batch, count);
            for (int i = 0; i < count; i++) {
                take(index, batch[i], false, items);
            }
        }
    }

    /** Takes the visible nodes of a subtree: those exempt from culling, or those that are not. */
    private void take(SpatialIndex index, int top, boolean neverCulled, DrawItems items) {
        int count = 0;
        int node = top;
        while (node != NONE) {
            count++;
            int next = index.firstChild(node);
            if (index.runs().isPlainItem(node)) {
                // A chain of only children lies in a row, and is listed in one go.
                int first = node;
                while (next == node + 1
                        && index.childCount(node) == 1
                        && index.runs().isPlainItem(next)) {
                    next = index.firstChild(++node);
                }
                items.addRun(index, first, node + 1 - first);
                count += node - first;
                node = next == NONE ? first : node;
            } else if (index.isHidden(node) || index.isNeverCulled(node) != neverCulled) {
                next = NONE;
            } else {
                int parts = index.partCount(node);
                for (int part = 0; part < parts; part++) {
                    items.add(index, node, part);
                }
                if (index.isLod(node)) {
                    lods.add(node);
                    next = NONE;
                }
            }
            int run = next == NONE ? 0 : index.runs().leafRun(node);
            if (run > 0) {
                items.addRun(index, node + 1, run);
                count += run;
                next = NONE;
            } else if (next != NONE && index.bvh().isVast(node)) {
                takeMembers(index, index.bvh().tree(node), neverCulled, items);
                next = NONE;
            }
            node = next != NONE ? next : index.nextOutside(node, top);
        }
        visited += count;
    }

    private void takeMembers(SpatialIndex index, int group, boolean neverCulled, DrawItems items) {
        int first = index.bvh().holdsNodes(group) ? index.bvh().leafRunOfGroup(group) : NONE;
        if (first != NONE) {
            testRun(index, first, index.bvh().memberCount(group), 0, items);
            return;
        }
        for (int i = 0; i < index.bvh().memberCount(group); i++) {
            if (index.bvh().holdsNodes(group)) {
                take(index, index.bvh().member(group, i), neverCulled, items);
            } else {
                takeMembers(index, index.bvh().member(group, i), neverCulled, items);
            }
        }
    }

    /** The walk passes these over, since it never gets to those whose ancestors are out of view. */
    private void takeNeverCulled(SpatialIndex index, @Nullable Facing facing, DrawItems items) {
        if (!index.hasAny(Spatial.NEVER_CULLED)) {
            return;
        }
        for (IntIterator nodes = index.nodesWith(Spatial.NEVER_CULLED).iterator(); nodes.hasNext(); ) {
            int node = nodes.nextInt();
            if (!index.isNeverCulled(index.parent(node)) && (facing == null || facing.shows(node))) {
                take(index, node, true, items);
            }
        }
    }
}
