package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;

import dev.diorama.geometry.Boxes;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * A scene at one time as a query sees it, good while the read lock is held. Its boxes form one tree of <i>branches</i>: a
 * branch is a node's handle, or the complement of a hidden tree's group.
 */
public final class Scope {
    final SceneGraph graph;
    final SpatialIndex index;
    final QueryLimits limits;

    private final boolean includesHidden;

    public Scope(SceneGraph graph, double time, boolean includesHidden, QueryLimits limits) {
        this.graph = graph;
        this.index = graph.at(time);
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

    /** Whether the node, and with it its subtree, is left out. */
    boolean skips(int node) {
        return index.isCoarse(node) || (!includesHidden && index.isHidden(node));
    }

    void box(int branch, double[] dest) {
        if (branch >= 0) {
            index.subtreeBox(branch, dest, 0);
        } else {
            index.groupBox(~branch, dest, 0);
        }
    }

    void forEachBelow(int branch, IntConsumer visitor) {
        int group = branch < 0 ? ~branch : index.tree(branch);
        if (group == NONE) {
            for (int child = index.firstChild(branch); child != NONE; child = index.nextSibling(child)) {
                visitor.accept(child);
            }
            return;
        }
        int flip = index.holdsNodes(group) ? 0 : -1;
        for (int i = index.memberCount(group) - 1; i >= 0; i--) {
            visitor.accept(index.member(group, i) ^ flip);
        }
    }

    /** Visits the nodes under {@code top}, itself too, whose subtrees' boxes pass a test; none under {@code except}. */
    void forEachNode(int top, int except, Predicate<double[]> reaches, IntConsumer visitor) {
        double[] box = new double[Boxes.STRIDE];
        IntArrayList waiting = IntArrayList.of(top);
        IntConsumer add = waiting::add;
        while (!waiting.isEmpty()) {
            int branch = waiting.popInt();
            if (branch >= 0 && (branch == except || skips(branch))) {
                continue;
            }
            box(branch, box);
            if (!Boxes.isEmpty(box, 0) && reaches.test(box)) {
                if (branch >= 0) {
                    visitor.accept(branch);
                }
                forEachBelow(branch, add);
            }
        }
    }

    /** Copies the bodies of the nodes that {@link #forEachNode} visits, if their own boxes pass the test too. */
    Bodies gather(int top, int except, Predicate<double[]> reaches) {
        Bodies bodies = new Bodies();
        forEachNode(top, except, reaches, node -> addParts(node, reaches, bodies));
        return bodies;
    }

    void addParts(int node, Predicate<double[]> reaches, Bodies bodies) {
        for (int part = 0; part < index.partCount(node); part++) {
            Body body = new Body(graph, index, node, part);
            if (reaches.test(body.box)) {
                bodies.add(body);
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
