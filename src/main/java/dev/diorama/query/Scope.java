package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.Branches;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.component.Switch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * A scene at one time as a query sees it, good while the read lock is held. Walks go down its {@link Branches}.
 */
public final class Scope {
    final SceneGraph graph;
    final SpatialIndex index;
    final Selection.Filter filter;
    final QueryLimits limits;

    private final boolean includesHidden;

    public Scope(SceneGraph graph, double time, Selection selection, boolean includesHidden, QueryLimits limits) {
        this.graph = graph;
        this.index = graph.at(time);
        this.filter = selection.in(graph, index);
        this.includesHidden = includesHidden;
        this.limits = limits;
    }

    /** The node with this id, or a refusal that points at the request's field. */
    int existing(String id, String field) {
        int node = graph.find(id);
        if (node == NONE) {
            throw Refusal.missing("There is no node " + Refusal.quote(id) + ".").at("/" + field);
        }
        return node;
    }

    /** Whether a walk that has come to the node's parent leaves the node out, and with it its subtree. */
    public boolean skips(int node) {
        return isLeftOut(node) || isAlternative(node);
    }

    /** Whether the node is neither left out as hidden nor an alternative, whatever its role. */
    public boolean sees(int node) {
        for (int at = node; index.isHidden(at) || index.isWithinLod(at); at = index.parent(at)) {
            if (isTooHidden(at) || isAlternative(at)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the node counts as a whole, as a tagged one does. */
    boolean counts(int node) {
        return sees(node)
                && !filter.isExcluded(node)
                && !index.subtreeRole(node).isHelper();
    }

    /** How many parts of the node's own count. */
    public int partCount(int node) {
        return filter.takesGeometry(node) ? index.ownPartCount(node) : 0;
    }

    /** Whether the subtree has no geometry in the roles that count. */
    boolean isEmpty(int top) {
        if (index.isEmpty(top) || filter.takesAll()) {
            return index.isEmpty(top);
        }
        for (int node = top; node != NONE; node = index.next(node, top)) {
            if (partCount(node) > 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether a walk under {@code top} opens a branch. A caller who names an alternative gets it. */
    boolean opens(int branch, int top, int except) {
        return !Branches.isNode(branch) || (branch != except && !(branch == top ? isLeftOut(branch) : skips(branch)));
    }

    /** The nodes that have any of these tags. */
    IntSet tagged(Set<String> tags) {
        if (tags.size() == 1) {
            return index.nodesWith(Metadata.TAGS, tags.iterator().next());
        }
        IntSet all = new IntOpenHashSet();
        tags.forEach(tag -> all.addAll(index.nodesWith(Metadata.TAGS, tag)));
        return all;
    }

    /** Whether the node has any of these tags. */
    boolean isTagged(int node, Set<String> tags) {
        return !Collections.disjoint(tags, index.components(node).list(Metadata.TAGS));
    }

    private boolean isLeftOut(int node) {
        return isTooHidden(node) || filter.skipsSubtree(node);
    }

    private boolean isTooHidden(int node) {
        return !includesHidden && index.isHidden(node);
    }

    /** Whether the node is a coarser level of detail, or a child that its switch has not chosen. */
    private boolean isAlternative(int node) {
        if (!index.isHidden(node) && !index.isWithinLod(node)) {
            return false;
        }
        int parent = index.parent(node);
        Switch switcher = index.components(parent).get(Switch.TYPE);
        return (index.isLod(parent) && index.firstChild(parent) != node)
                || (switcher != null && !index.id(node).equals(switcher.active()));
    }

    /** Visits the nodes under {@code top}, itself too, whose subtrees' boxes pass a test; none under {@code except}. */
    void forEachNode(int top, int except, Predicate<double[]> reaches, IntConsumer visitor) {
        double[] box = new double[Boxes.STRIDE];
        IntArrayList waiting = IntArrayList.of(top);
        IntConsumer add = waiting::add;
        while (!waiting.isEmpty()) {
            int branch = waiting.popInt();
            if (!opens(branch, top, except)) {
                continue;
            }
            Branches.box(index, branch, box);
            if (!Boxes.isEmpty(box, 0) && reaches.test(box)) {
                if (Branches.isNode(branch)) {
                    visitor.accept(branch);
                }
                Branches.forEachBelow(index, branch, add);
            }
        }
    }

    /** Copies the bodies of the nodes that {@link #forEachNode} visits, if their own boxes pass the test too. */
    Bodies<Body> gather(int top, int except, Predicate<double[]> reaches) {
        Bodies<Body> bodies = new Bodies<>();
        forEachNode(top, except, reaches, node -> {
            for (int part = 0; part < partCount(node); part++) {
                Body body = new Body(graph, index, node, part);
                if (reaches.test(body.box)) {
                    bodies.add(body);
                }
            }
        });
        return bodies;
    }

    /** Copies the bodies that come within a distance of a point. */
    public List<Body> around(Vec3 point, double distance) {
        List<Body> bodies = new ArrayList<>();
        gather(SceneGraph.ROOT, NONE, within(distance, Boxes.of(point, point))).forEach(bodies::add);
        return bodies;
    }

    /** As {@link #gather}, node by node. */
    Bodies<Collider> colliders(int top, int except, Predicate<double[]> reaches) {
        Bodies<Collider> colliders = new Bodies<>();
        forEachNode(top, except, reaches, node -> addCollider(node, reaches, colliders));
        return colliders;
    }

    void addCollider(int node, Predicate<double[]> reaches, Bodies<Collider> colliders) {
        if (partCount(node) > 0) {
            Collider collider = Collider.of(graph, index, node);
            if (reaches.test(collider.box)) {
                colliders.add(collider);
            }
        }
    }

    /** The test of whether a box comes within a distance of {@code other}, give or take rounding. */
    static Predicate<double[]> within(double distance, double[] other) {
        if (Boxes.isEmpty(other, 0)) {
            return box -> false;
        }
        double reach = distance * (1 + 1e-12) + Boxes.slack(other);
        return box -> Boxes.squaredGap(box, 0, other, 0) <= reach * reach;
    }
}
