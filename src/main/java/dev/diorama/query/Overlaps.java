package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.intersect.Interior;
import dev.diorama.geometry.intersect.MeshGap;
import dev.diorama.geometry.intersect.Solid;
import dev.diorama.guard.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Which nodes' surfaces touch a volume or lie inside it. Ids come sorted. */
public final class Overlaps {
    private Overlaps() {}

    public static Pending<List<String>> start(Scope scope, Solid volume) {
        Bodies near = scope.gather(ROOT, NONE, volume::mayTouch);
        QueryLimits limits = scope.limits;
        return () -> {
            Deadline deadline = limits.start();
            return nodesOf(
                    near,
                    limits,
                    body -> volume.encloses(body.box) || volume.touches(body.tree(), body.matrix, deadline));
        };
    }

    /** The volume is what the subtree's meshes enclose, with their surfaces. The subtree's own nodes are left out. */
    public static Pending<List<String>> start(Scope scope, String node) {
        int top = scope.existing(node, "node");
        Bodies solids = scope.gather(top, NONE, box -> true);
        Bodies near = scope.gather(ROOT, top, Scope.within(0, solids.box));
        QueryLimits limits = scope.limits;
        return () -> {
            Deadline deadline = limits.start();
            MeshGap gap = new MeshGap(deadline);
            Interior interior = new Interior();
            return nodesOf(near, limits, body -> {
                List<Body> around = new ArrayList<>();
                Collisions.forEachNear(body, solids, around::add);
                return around.stream()
                        .anyMatch(solid ->
                                Collisions.meet(solid, body, gap) || isInside(body, solid, interior, deadline));
            });
        };
    }

    /** For surfaces that do not meet, so that one corner speaks for its triangle. A mesh may be in several pieces. */
    private static boolean isInside(Body body, Body solid, Interior interior, Deadline deadline) {
        return body.tree()
                .anyNear(
                        solid.box,
                        body.matrix,
                        deadline,
                        corners -> interior.holds(solid.tree(), solid.matrix, corners));
    }

    private static List<String> nodesOf(Bodies bodies, QueryLimits limits, Predicate<Body> test) {
        Set<String> nodes = new TreeSet<>();
        for (Body body : bodies) {
            if (!nodes.contains(body.node) && test.test(body)) {
                nodes.add(body.node);
                limits.checkResult(nodes.size());
            }
        }
        return List.copyOf(nodes);
    }
}
