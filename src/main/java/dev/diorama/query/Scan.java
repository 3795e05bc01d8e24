package dev.diorama.query;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Lidar;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * One sweep of a lidar. The arrays go row by row, and hold 0 where there is no return.
 *
 * @param pose from the lidar's space to the world, with no scale
 * @param points three numbers a ray, in the lidar's space
 * @param numbers 1 more than the node's place in {@code nodes}
 * @param nodes the ids of the nodes that were hit, sorted
 */
public record Scan(
        Lidar lidar, Matrix4dc pose, FloatBuffer ranges, FloatBuffer points, IntBuffer numbers, List<String> nodes) {

    /** Copies what lies within the lidar's range. No ray is cast until the lock is let go. */
    public static Pending<Scan> start(Scope scope, String id) {
        int node = scope.graph.find(id);
        if (node == SceneGraph.NONE) {
            throw Refusal.missing("There is no node " + Refusal.quote(id) + " to scan with.");
        }
        Lidar lidar = scope.index.components(node).get(Lidar.TYPE);
        if (lidar == null) {
            throw Refusal.invalid("Node " + Refusal.quote(id) + " has no lidar to scan with.");
        }
        scope.limits.checkRays(lidar.rows() * lidar.columns());
        Vec3 origin = scope.index.worldPosition(node);
        Matrix4d pose = new Matrix4d()
                .translationRotate(
                        origin.toJoml(), scope.index.worldRotation(node).toJoml());
        Bodies bodies = scope.gather(
                SceneGraph.ROOT,
                SceneGraph.NONE,
                Scope.within(lidar.maxRange() + Rays.DEFAULT_TOLERANCE, Boxes.of(origin, origin)));
        QueryLimits limits = scope.limits;
        return () -> new Sweep(lidar, pose).through(bodies, limits);
    }
}
