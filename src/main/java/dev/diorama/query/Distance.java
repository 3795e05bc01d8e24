package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.intersect.MeshGap;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The least distance between the surfaces of two subtrees, and where it is. */
public record Distance(double distance, End a, End b) {
    /** The closest point on one side, and the node that it lies on. */
    public record End(String node, Vec3 point) {}

    /**
     * With no {@code b}, the other side is the rest of the scene. A side that lies within the other is not counted as
     * part of it. Empty if a side has no geometry, or they are further apart than {@code maxDistance}.
     */
    public static Pending<Optional<Distance>> start(Scope scope, String a, @Nullable String b, double maxDistance) {
        int topA = scope.existing(a, "a");
        int topB = b == null ? ROOT : scope.existing(b, "b");
        if (topA == topB) {
            throw Refusal.invalid("'a' and 'b' are the same node, and a distance needs two.")
                    .at("/b");
        }
        Bodies first = scope.gather(topA, topB, box -> true);
        if (first.isEmpty()) {
            return Optional::empty;
        }
        double reach = BoxSearch.reach(scope, topB, topA, first.box, 1, maxDistance);
        Bodies second = scope.gather(topB, topA, Scope.within(reach, first.box));
        Deadline deadline = scope.limits.start();
        return () -> between(first, second, maxDistance, deadline);
    }

    private static Optional<Distance> between(Bodies first, Bodies second, double maxDistance, Deadline deadline) {
        MeshGap gap = new MeshGap(deadline);
        gap.begin(maxDistance, 0);
        List<Distance> best = new ArrayList<>(1);
        first.search(
                box -> Boxes.squaredGap(box, 0, second.box, 0),
                gap::wants,
                one -> second.search(box -> Boxes.squaredGap(box, 0, one.box, 0), gap::wants, other -> {
                    deadline.step();
                    if (gap.narrow(one.tree(), one.matrix, other.tree(), other.matrix)) {
                        best.clear();
                        best.add(new Distance(
                                gap.distance(), new End(one.node, gap.onFirst()), new End(other.node, gap.onSecond())));
                    }
                }));
        return best.stream().findFirst();
    }
}
