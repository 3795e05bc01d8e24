package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.convex.ConvexGap;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One of the nodes that are nearest to a point, with its own closest point. */
public record Nearest(String node, double distance, Vec3 point) {
    private static final Comparator<Nearest> NEAREST_FIRST =
            Comparator.comparingDouble(Nearest::distance).thenComparing(Nearest::node);

    /**
     * What to look for.
     *
     * @param tags if there are any, the nodes with one of them, each with its subtree, and at its origin if that has no
     *     geometry; otherwise the nodes with geometry of their own
     */
    public record Search(Vec3 point, int count, double maxDistance, Set<String> tags) {}

    /** With no bodies, the node is the one point in its box. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
    private record Candidate(
            String node, double[] box, @Nullable Bodies<Collider> bodies) {}

    private record Tagged(int node, double squaredGap) {}

    /** Nearest first. */
    public static Pending<List<Nearest>> start(Scope scope, Search search) {
        double[] from = Boxes.of(search.point(), search.point());
        List<Candidate> candidates =
                search.tags().isEmpty() ? withGeometry(scope, search, from) : tagged(scope, search, from);
        QueryLimits limits = scope.limits;
        return () -> choose(candidates, search, from, limits);
    }

    private static List<Candidate> withGeometry(Scope scope, Search search, double[] from) {
        Predicate<double[]> near = Scope.within(
                BoxSearch.reach(scope, ROOT, NONE, any -> true, from, search.count(), search.maxDistance()), from);
        List<Candidate> candidates = new ArrayList<>();
        scope.forEachNode(ROOT, NONE, near, node -> {
            Bodies<Collider> own = new Bodies<>();
            scope.addCollider(node, near, own);
            if (!own.isEmpty()) {
                candidates.add(new Candidate(scope.index.id(node), own.box, own));
                scope.limits.checkResult(candidates.size());
            }
        });
        return candidates;
    }

    /** Takes them by their boxes, nearest first, until enough are sure to be nearer than the next box. */
    private static List<Candidate> tagged(Scope scope, Search search, double[] from) {
        List<Tagged> all = new ArrayList<>();
        scope.tagged(search.tags()).forEach(node -> {
            if (scope.counts(node)) {
                all.add(new Tagged(node, Boxes.squaredGap(boxOf(scope, node), 0, from, 0)));
            }
        });
        all.sort(Comparator.comparingDouble(Tagged::squaredGap));
        List<Candidate> candidates = new ArrayList<>();
        Reach reach = new Reach(search.count(), search.maxDistance());
        for (Tagged next : all) {
            int node = next.node();
            double[] box = boxOf(scope, node);
            if (!Scope.within(reach.distance(), from).test(box)) {
                break;
            }
            boolean isPoint = scope.isEmpty(node);
            double atMost = isPoint
                    ? Math.sqrt(next.squaredGap())
                    : BoxSearch.reach(scope, node, NONE, any -> true, from, 1, reach.distance());
            reach.add(atMost);
            candidates.add(new Candidate(
                    scope.index.id(node),
                    box,
                    isPoint ? null : scope.colliders(node, NONE, Scope.within(atMost, from))));
            scope.limits.checkResult(candidates.size());
        }
        return candidates;
    }

    private static double[] boxOf(Scope scope, int node) {
        if (scope.isEmpty(node)) {
            Vec3 origin = scope.index.worldPosition(node);
            return Boxes.of(origin, origin);
        }
        double[] box = new double[Boxes.STRIDE];
        scope.index.subtreeBox(node, box, 0);
        return box;
    }

    private static List<Nearest> choose(List<Candidate> candidates, Search search, double[] from, QueryLimits limits) {
        candidates.sort(Comparator.comparingDouble(candidate -> Boxes.squaredGap(candidate.box(), 0, from, 0)));
        Gap gap = new Gap(limits.start());
        Reach reach = new Reach(search.count(), search.maxDistance());
        List<Nearest> found = new ArrayList<>();
        for (Candidate candidate : candidates) {
            // A little further, so that a tie is settled by the ids and not by rounding.
            gap.begin(Math.min(reach.distance() * (1 + 1e-12), search.maxDistance()), 0);
            Nearest measured = measure(candidate, search.point(), from, gap);
            if (measured != null) {
                found.add(measured);
                reach.add(measured.distance());
            }
        }
        return found.stream().sorted(NEAREST_FIRST).limit(search.count()).toList();
    }

    private static @Nullable Nearest measure(Candidate candidate, Vec3 point, double[] from, Gap gap) {
        double[] box = candidate.box();
        Bodies<Collider> bodies = candidate.bodies();
        if (bodies == null) {
            double squared = Boxes.squaredGap(box, 0, from, 0);
            return gap.wants(squared)
                    ? new Nearest(candidate.node(), Math.sqrt(squared), new Vec3(box[0], box[1], box[2]))
                    : null;
        }

        bodies.search(around -> Boxes.squaredGap(around, 0, from, 0), gap::wants, body -> gap.narrow(point, body));
        ConvexGap.Found found = gap.found();
        return found == null ? null : new Nearest(candidate.node(), found.distance(), found.onSecond());
    }
}
