package dev.diorama.query;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Deadline;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Which nodes meet. To touch is to meet, and so is to lie inside a solid. */
public final class Collisions {
    /** The ids of a node or link on the first side and of one on the second. */
    public record Pair(String a, String b) {
        Pair reversed() {
            return new Pair(b, a);
        }
    }

    /**
     * What to hold against what.
     *
     * @param b null for the rest of the scene. Nodes that are on both sides are paired once
     * @param subtree false if each id stands for its own geometry
     * @param ignore pairs to leave out, in either order. An id stands for its own geometry
     */
    public record Request(String a, @Nullable String b, boolean subtree, List<Pair> ignore) {}

    /**
     * What is known of a collider once the scene is no longer locked.
     *
     * @param place null unless its robot is held against itself
     * @param ids all that name it in a pair to ignore
     */
    private record Party(Collider collider, String name, Links.@Nullable Place place, List<String> ids)
            implements Bodies.Boxed {
        @Override
        public double[] box() {
            return collider.box;
        }
    }

    private Collisions() {}

    public static Pending<List<Pair>> start(Scope scope, Request request) {
        Links links = new Links(scope.index);
        Side a = Side.of(scope, links, request.a(), "a", request.subtree());
        Side b = Side.of(scope, links, request.b(), "b", request.subtree());
        Set<Pair> ignored = ignored(scope, request.ignore());
        double[] aroundB = new double[Boxes.STRIDE];
        scope.index.subtreeBox(b.top, aroundB, 0);
        Bodies<Collider> first = a.colliders(null, Scope.within(0, aroundB));
        Bodies<Collider> second = b.colliders(request.b() == null ? a : null, Scope.within(0, first.box));
        // Neighbours are left out only where the caller did not name them against each other.
        IntPredicate isOnBothSides =
                request.b() == null || a.top == b.top ? any -> true : onBothSides(scope, a, b, request.subtree());
        Bodies<Party> these = parties(scope, links, a, first, isOnBothSides);
        Bodies<Party> those = parties(scope, links, b, second, isOnBothSides);
        QueryLimits limits = scope.limits;
        return () -> pairs(these, those, ignored, limits);
    }

    private static IntPredicate onBothSides(Scope scope, Side a, Side b, boolean subtree) {
        int inner = a.holds(b) ? b.top : b.holds(a) ? a.top : SceneGraph.NONE;
        return node -> subtree && inner != SceneGraph.NONE && scope.graph.isWithin(node, inner);
    }

    private static Set<Pair> ignored(Scope scope, List<Pair> given) {
        Set<Pair> ignored = new HashSet<>();
        for (int i = 0; i < given.size(); i++) {
            scope.existing(given.get(i).a(), "ignore/" + i + "/0");
            scope.existing(given.get(i).b(), "ignore/" + i + "/1");
            ignored.add(given.get(i));
            ignored.add(given.get(i).reversed());
        }
        return ignored;
    }

    private static Bodies<Party> parties(
            Scope scope, Links links, Side side, Bodies<Collider> colliders, IntPredicate isOnBothSides) {
        Bodies<Party> parties = new Bodies<>();
        for (Collider collider : colliders) {
            Links.Place place = links.of(collider.handle);
            String name = side.nameOf(collider);
            String link = scope.index.id(place.link());
            Components.Origin origin = scope.index.components(collider.handle).origin();
            parties.add(new Party(
                    collider,
                    name,
                    name.equals(link) && isOnBothSides.test(collider.handle) ? place : null,
                    origin == null ? List.of(collider.node, link) : List.of(collider.node, link, origin.placer())));
        }
        return parties;
    }

    private static List<Pair> pairs(Bodies<Party> first, Bodies<Party> second, Set<Pair> ignored, QueryLimits limits) {
        Deadline deadline = limits.start();
        Gap gap = new Gap(deadline);
        Set<Pair> pairs = new HashSet<>();
        for (Party one : first) {
            forEachNear(one, second, other -> {
                deadline.step();
                Pair pair = new Pair(one.name(), other.name());
                if (!pairs.contains(pair)
                        && !pairs.contains(pair.reversed())
                        && !isLeftOut(one, other, ignored)
                        && gap.meet(one.collider(), other.collider())) {
                    pairs.add(pair);
                    limits.checkResult(pairs.size());
                }
            });
        }
        return pairs.stream()
                .sorted(Comparator.comparing(Pair::a).thenComparing(Pair::b))
                .toList();
    }

    private static boolean isLeftOut(Party one, Party other, Set<Pair> ignored) {
        return one.collider().node.equals(other.collider().node)
                || one.name().equals(other.name())
                || (one.place() != null && other.place() != null && one.place().adjoins(other.place()))
                || (!ignored.isEmpty()
                        && one.ids().stream()
                                .anyMatch(a -> other.ids().stream().anyMatch(b -> ignored.contains(new Pair(a, b)))));
    }

    /** Visits those whose boxes touch this one's. */
    static <T extends Bodies.Boxed> void forEachNear(T one, Bodies<T> others, Consumer<T> visitor) {
        double slack = Boxes.slack(one.box());
        others.search(box -> Boxes.squaredGap(box, 0, one.box(), 0), gap -> gap <= slack * slack, visitor);
    }
}
