package dev.diorama.query;

import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Link;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One side of a collision or a distance, good while the scene is locked. */
final class Side {
    final int top;

    private final Scope scope;
    private final Links links;

    /** Null if the side is the whole subtree. */
    private final @Nullable IntSet own;

    private Side(Scope scope, Links links, int top, @Nullable IntSet own) {
        this.scope = scope;
        this.links = links;
        this.top = top;
        this.own = own;
    }

    /** With no id, it is the whole scene. */
    static Side of(Scope scope, Links links, @Nullable String id, String field, boolean subtree) {
        int top = id == null ? SceneGraph.ROOT : scope.existing(id, field);
        return new Side(scope, links, top, id == null || subtree ? null : ownNodes(scope, top));
    }

    /** A link's are all down to the next links. Any other node's are itself and the model that it places. */
    private static IntSet ownNodes(Scope scope, int top) {
        IntSet nodes = new IntLinkedOpenHashSet(new int[] {top});
        if (!Link.isLink(scope.index.components(top))) {
            nodes.addAll(scope.graph.nodesPlacedBy(top).values());
            return nodes;
        }
        for (int node = scope.index.next(top, top); node != SceneGraph.NONE; ) {
            if (Link.isLink(scope.index.components(node))) {
                node = scope.index.nextOutside(node, top);
            } else {
                nodes.add(node);
                node = scope.index.next(node, top);
            }
        }
        return nodes;
    }

    /** Copies the side's colliders whose boxes pass a test, without those of a side that lies within it. */
    Bodies<Collider> colliders(@Nullable Side without, Predicate<double[]> reaches) {
        Bodies<Collider> colliders = new Bodies<>();
        IntPredicate counts = counting(without);
        scope.forEachNode(top, skipped(without), reaches, node -> {
            if (counts.test(node)) {
                scope.addCollider(node, reaches, colliders);
            }
        });
        return colliders;
    }

    /** A distance from a box within which the side's nearest collider lies. */
    double reach(Side without, double[] from, double limit) {
        return BoxSearch.reach(scope, top, skipped(without), counting(without), from, 1, limit);
    }

    /** The id that an answer gives for a collider: that of its link, unless the caller asked about only a part of that. */
    String nameOf(Collider collider) {
        int link = links.of(collider.handle).link();
        return scope.graph.depth(link) < scope.graph.depth(top) ? collider.node : scope.index.id(link);
    }

    /** Whether all of the other side is on this one too. */
    boolean holds(Side other) {
        return own == null ? scope.graph.isWithin(other.top, top) : own.contains(other.top);
    }

    private int skipped(@Nullable Side without) {
        return without == null || without.own != null ? SceneGraph.NONE : without.top;
    }

    private IntPredicate counting(@Nullable Side without) {
        IntSet others = without == null || without.own == null || !holds(without) ? IntSets.emptySet() : without.own;
        return node -> (own == null || own.contains(node)) && !others.contains(node);
    }
}
