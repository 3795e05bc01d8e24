package dev.diorama.query;

import dev.diorama.geometry.intersect.Solid;
import dev.diorama.scene.SceneGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Which nodes meet a volume. Ids come sorted. */
public final class Overlaps {
    private Overlaps() {}

    public static Pending<List<String>> start(Scope scope, Solid volume) {
        Bodies<Collider> near = scope.colliders(SceneGraph.ROOT, SceneGraph.NONE, volume::mayTouch);
        QueryLimits limits = scope.limits;
        return () -> {
            Gap gap = new Gap(limits.start());
            return nodesOf(near, limits, collider -> gap.meet(volume, collider));
        };
    }

    /** The volume is what the subtree's meshes surround, with their surfaces. The subtree's own nodes are left out. */
    public static Pending<List<String>> start(Scope scope, String node) {
        int top = scope.existing(node, "node");
        Bodies<Collider> volumes = scope.colliders(top, SceneGraph.NONE, box -> true);
        Bodies<Collider> near = scope.colliders(SceneGraph.ROOT, top, Scope.within(0, volumes.box));
        QueryLimits limits = scope.limits;
        return () -> {
            Gap gap = new Gap(limits.start());
            return nodesOf(near, limits, collider -> {
                List<Collider> around = new ArrayList<>();
                Collisions.forEachNear(collider, volumes, around::add);
                return around.stream()
                        .anyMatch(volume -> gap.meet(volume, collider) || gap.surrounds(volume, collider));
            });
        };
    }

    private static List<String> nodesOf(Bodies<Collider> colliders, QueryLimits limits, Predicate<Collider> test) {
        Set<String> nodes = new TreeSet<>();
        for (Collider collider : colliders) {
            if (test.test(collider)) {
                nodes.add(collider.node);
                limits.checkResult(nodes.size());
            }
        }
        return List.copyOf(nodes);
    }
}
