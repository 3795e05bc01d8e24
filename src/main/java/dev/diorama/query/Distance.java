package dev.diorama.query;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.convex.ConvexGap;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The least distance between two sides, and where it is. It is 0 where they meet. */
public record Distance(double distance, End a, End b) {
    /** The closest point on one side, and the node or link that it lies on. */
    public record End(String node, Vec3 point) {}

    /**
     * With no {@code b}, the other side is the rest of the scene. A side that lies within the other is not counted as part of it.
     * Empty if a side has no geometry, or they are further apart than {@code maxDistance}.
     */
    public static Pending<Optional<Distance>> start(
            Scope scope, String a, @Nullable String b, boolean subtree, double maxDistance) {
        Links links = new Links(scope.index);
        Side sideA = Side.of(scope, links, a, "a", subtree);
        Side sideB = Side.of(scope, links, b, "b", subtree);
        if (sideA.top == sideB.top) {
            throw Refusal.invalid("'a' and 'b' are the same node, and a distance needs two.")
                    .at("/b");
        }
        Bodies<Collider> first = sideA.colliders(sideB, box -> true);
        if (first.isEmpty()) {
            return Optional::empty;
        }
        Bodies<Collider> second =
                sideB.colliders(sideA, Scope.within(sideB.reach(sideA, first.box, maxDistance), first.box));
        Map<String, String> names = new HashMap<>();
        first.forEach(collider -> names.put(collider.node, sideA.nameOf(collider)));
        second.forEach(collider -> names.put(collider.node, sideB.nameOf(collider)));
        Deadline deadline = scope.limits.start();
        return () -> between(first, second, names, maxDistance, deadline);
    }

    private static Optional<Distance> between(
            Bodies<Collider> first,
            Bodies<Collider> second,
            Map<String, String> names,
            double maxDistance,
            Deadline deadline) {
        Gap gap = new Gap(deadline);
        gap.begin(maxDistance, 0);
        List<Distance> best = new ArrayList<>(1);
        first.search(
                box -> Boxes.squaredGap(box, 0, second.box, 0),
                gap::wants,
                one -> second.search(box -> Boxes.squaredGap(box, 0, one.box, 0), gap::wants, other -> {
                    deadline.step();
                    if (gap.narrow(one, other)) {
                        ConvexGap.Found found = requireNonNull(gap.found());
                        best.clear();
                        best.add(new Distance(
                                found.distance(),
                                new End(requireNonNull(names.get(one.node)), found.onFirst()),
                                new End(requireNonNull(names.get(other.node)), found.onSecond())));
                    }
                }));
        return best.stream().findFirst();
    }
}
