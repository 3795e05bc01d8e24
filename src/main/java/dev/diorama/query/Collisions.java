package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.intersect.MeshGap;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Deadline;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which nodes' surfaces meet. To touch is to meet; to lie wholly inside another is not. */
public final class Collisions {
    /** The ids of a node on the first side and of one on the second. */
    public record Pair(String a, String b) {}

    private Collisions() {}

    /** With no {@code b}, the other side is the rest of the scene. Nodes that are on both sides are paired once. */
    public static Pending<List<Pair>> start(Scope scope, String a, @Nullable String b) {
        int topA = scope.existing(a, "a");
        int topB = b == null ? ROOT : scope.existing(b, "b");
        double[] aroundB = new double[Boxes.STRIDE];
        scope.index.subtreeBox(topB, aroundB, 0);
        Bodies first = scope.gather(topA, NONE, Scope.within(0, aroundB));
        Bodies second = scope.gather(topB, b == null ? topA : NONE, Scope.within(0, first.box));
        QueryLimits limits = scope.limits;
        return () -> pairs(first, second, limits);
    }

    private static List<Pair> pairs(Bodies first, Bodies second, QueryLimits limits) {
        Deadline deadline = limits.start();
        MeshGap gap = new MeshGap(deadline);
        Set<Pair> pairs = new HashSet<>();
        for (Body one : first) {
            forEachNear(one, second, other -> {
                deadline.step();
                Pair pair = new Pair(one.node, other.node);
                if (!one.node.equals(other.node)
                        && !pairs.contains(pair)
                        && !pairs.contains(new Pair(other.node, one.node))
                        && meet(one, other, gap)) {
                    pairs.add(pair);
                    limits.checkResult(pairs.size());
                }
            });
        }
        return pairs.stream()
                .sorted(Comparator.comparing(Pair::a).thenComparing(Pair::b))
                .toList();
    }

    /** Visits the bodies whose boxes touch this one's. */
    static void forEachNear(Body one, Bodies others, Consumer<Body> visitor) {
        double slack = Boxes.slack(one.box);
        others.search(box -> Boxes.squaredGap(box, 0, one.box, 0), gap -> gap <= slack * slack, visitor);
    }

    static boolean meet(Body one, Body other, MeshGap gap) {
        double slack = Math.max(Boxes.slack(one.box), Boxes.slack(other.box));
        gap.begin(slack, slack);
        return gap.narrow(one.tree(), one.matrix, other.tree(), other.matrix);
    }
}
