package dev.diorama.query.scan;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.query.Body;
import dev.diorama.query.Pending;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Rays;
import dev.diorama.query.Scope;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.sensor.Lidar;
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
    public static Pending<Scan> start(
            SceneGraph graph, double time, String id, List<String> exclude, QueryLimits limits) {
        int node = graph.find(id);
        if (node == SceneGraph.NONE) {
            throw Refusal.missing("There is no node " + Refusal.quote(id) + " to scan with.");
        }
        Lidar lidar = graph.components(node).get(Lidar.TYPE);
        if (lidar == null) {
            throw Refusal.invalid("Node " + Refusal.quote(id) + " has no lidar to scan with.");
        }
        limits.checkRays(lidar.rows() * lidar.columns());
        Vec3 origin = graph.at(time).worldPosition(node);
        Matrix4d pose = new Matrix4d()
                .translationRotate(
                        origin.toJoml(), graph.at(time).worldRotation(node).toJoml());
        List<Body> bodies = new Scope(graph, time, new Selection(Role.SENSED, exclude), false, limits)
                .around(origin, lidar.maxRange() + Rays.DEFAULT_TOLERANCE);
        return () -> new Sweep(lidar, pose).through(bodies, limits);
    }
}
