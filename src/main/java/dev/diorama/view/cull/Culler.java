package dev.diorama.view.cull;

import static dev.diorama.geometry.intersect.Planes.OUTSIDE;
import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Plane;
import dev.diorama.scene.BvhView;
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
    /** The nodes and the groups whose boxes cross planes, each with the mask of those planes, in the order of their finding. */
    private final IntArrayList crossing = new IntArrayList();

    private final IntArrayList masks = new IntArrayList();
    private final IntArrayList crossingGroups = new IntArrayList();
    private final IntArrayList groupMasks = new IntArrayList();
    /** Subtrees in child BVHs to take whole. */
    private final IntArrayList accepted = new IntArrayList();

    private final PlainItems plain = new PlainItems();

    /** Nodes with levels of detail that were taken whole, and have yet to choose a child. */
    private final IntArrayList lods = new IntArrayList();

    private final int[] verdicts = new int[BvhView.WIDTH];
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
        plain.clear();
        lods.clear();
        testCrossing(index, facing, items);
        takeAccepted(index, items);
        takeNeverCulled(index, facing, items);
        while (facing != null && !lods.isEmpty()) {
            int node = lods.popInt();
            int level = facing.level(node);
            if (level != NONE) {
                take(index, level, index.isNeverCulled(node), items);
            }
        }
        plain.addTo(items, index);
        index.runs().noteListed(items.size());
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

    /** Breadth first, so that the waits for a batch of scattered nodes can overlap. */
    private void testCrossing(SpatialIndex index, @Nullable Facing facing, DrawItems items) {
        crossing.clear();
        masks.clear();
        crossingGroups.clear();
        groupMasks.clear();
        accepted.clear();
        testChildren(index, ROOT, planes.allMask());
        for (int node = 0, group = 0; node < crossing.size() || group < crossingGroups.size(); ) {
            while (group < crossingGroups.size()) {
                int end = Math.min(group + RunView.BATCH / 4, crossingGroups.size());
                index.bvh().prefetchMembers(crossingGroups.elements(), group, end);
                for (; group < end; group++) {
                    testGroup(index, crossingGroups.getInt(group), groupMasks.getInt(group));
                }
            }
            int end = Math.min(node + RunView.BATCH, crossing.size());
            index.runs().prefetchChildren(crossing.elements(), node, end);
            for (; node < end; node++) {
                testNode(index, facing, crossing.getInt(node), masks.getInt(node), items);
            }
        }
    }

    private void testNode(SpatialIndex index, @Nullable Facing facing, int node, int mask, DrawItems items) {
        if (index.isHidden(node) || index.isNeverCulled(node)) {
            return;
        }
        if (index.isWithinBillboard(node)) {
            // The boxes below are not where this view draws the items, which are tested once they are turned.
            take(index, node, false, items);
            return;
        }
        testParts(index, node, mask, items);
        if (facing != null && index.isLod(node)) {
            testChild(index, facing.level(node), mask);
        } else {
            testChildren(index, node, mask);
        }
    }

    private void testChildren(SpatialIndex index, int node, int mask) {
        int tree = index.bvh().tree(node);
        if (tree != NONE) {
            testGroup(index, tree, mask);
            return;
        }
        int run = index.runs().leafRun(node);
        if (run > 0) {
            testRun(index, node + 1, run, mask);
            return;
        }
        for (int child = index.firstChild(node); child != NONE; child = index.nextSibling(child)) {
            testChild(index, child, mask);
        }
    }

    private void testRun(SpatialIndex index, int first, int count, int mask) {
        visited += count;
        if (mask == 0) {
            plain.addRun(first, count);
        } else {
            plain.addSome(first, index.runs().siftLeaves(first, count, planes, mask));
        }
    }

    private void testChild(SpatialIndex index, int child, int mask) {
        if (child != NONE) {
            follow(index, child, index.isEmpty(child) ? OUTSIDE : index.classifySubtree(child, planes, mask));
        }
    }

    /** Recurses only within one child BVH, whose height is logarithmic, and only where no plane is left to test. */
    private void testGroup(SpatialIndex index, int group, int mask) {
        BvhView bvh = index.bvh();
        int count = bvh.memberCount(group);
        boolean holdsNodes = bvh.holdsNodes(group);
        int first = holdsNodes ? bvh.leafRunOfGroup(group) : NONE;
        if (first != NONE) {
            testRun(index, first, count, mask);
            return;
        }
        if (mask != 0) {
            bvh.classifyMembers(group, planes, mask, verdicts);
        }
        for (int i = 0; i < count; i++) {
            int crossed = mask == 0 ? 0 : verdicts[i];
            if (holdsNodes) {
                follow(index, bvh.member(group, i), crossed);
            } else if (crossed == 0) {
                testGroup(index, bvh.member(group, i), 0);
            } else if (crossed != OUTSIDE) {
                crossingGroups.add(bvh.member(group, i));
                groupMasks.add(crossed);
            }
        }
    }

    /** Acts on the verdict for a subtree's box, without reading the node's links. */
    private void follow(SpatialIndex index, int node, int crossed) {
        if (crossed == OUTSIDE) {
            visited++;
            return;
        }
        // A leaf with one part needs no second test: the subtree's box is the part's own.
        int last = crossed == 0 ? node + index.runs().chainLength(node) : node;
        if (index.runs().isPlainLeaf(last)) {
            testRun(index, node, last + 1 - node, 0);
        } else if (crossed == 0) {
            accepted.add(node);
        } else {
            visited++;
            crossing.add(node);
            masks.add(crossed);
        }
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
        for (int i = 0; i < accepted.size(); i++) {
            if (i % RunView.BATCH == 0) {
                index.runs().prefetchLinks(accepted.elements(), i, Math.min(i + RunView.BATCH, accepted.size()));
            }
            take(index, accepted.getInt(i), false, items);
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
                plain.addRun(node, 1);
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
                plain.addRun(node + 1, run);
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
            testRun(index, first, index.bvh().memberCount(group), 0);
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
