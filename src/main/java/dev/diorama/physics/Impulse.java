package dev.diorama.physics;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.capture.BodyCapture;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.form.Form;
import dev.diorama.physics.form.Frame;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.body.Velocity;
import java.util.Locale;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A blow to a body, in the world.
 *
 * @param node the body, or any node of it
 * @param impulse in newton-seconds
 * @param point null for the centre of mass
 */
public record Impulse(String node, Vec3 impulse, @Nullable Vec3 point) {
    /** The body that is struck. The caller holds the scene's lock. */
    public BodySpec find(SceneGraph graph, double time, double formTime, QueryLimits limits) {
        int body = graph.find(node);
        if (body == SceneGraph.NONE) {
            throw Refusal.missing("There is no node " + Refusal.quote(node) + ".")
                    .at("/node");
        }
        while (!graph.components(body).has(RigidBody.TYPE)) {
            body = graph.frameOf(body);
            if (body == SceneGraph.ROOT) {
                throw Refusal.invalid("Node " + Refusal.quote(node)
                                + " is no body, and no part of one. Give it \"body\": true.")
                        .at("/node");
            }
        }
        return new BodyCapture(graph, time, formTime, limits).one(body);
    }

    /** Adds to the velocities that the body has in the graph. */
    public void strike(SceneGraph graph, BodySpec spec, Form form) {
        RigidBody body = spec.state().bodyOrDefault();
        Frame center = Frame.of(spec.world()).place(form.center);
        Vector3d change = impulse.toJoml().div(form.massOf(body));
        Vector3d spin = point == null
                ? new Vector3d()
                : point.toJoml().sub(center.position()).cross(change);
        center.rotation()
                .transform(center.rotation().transformInverse(spin).div(form.inertia))
                .add(body.velocity().angular().toJoml());
        change.add(body.velocity().linear().toJoml());
        if (!(change.length() <= Velocity.FASTEST && spin.length() <= Velocity.FASTEST_SPIN)) {
            throw spec.about(Refusal.invalid(String.format(
                            Locale.ROOT,
                            "With its mass of %.3g kg, that impulse would take it past %,.0f m/s or %,.0f rad/s.",
                            form.massOf(body),
                            Velocity.FASTEST,
                            Velocity.FASTEST_SPIN)))
                    .at("/impulse");
        }
        graph.writer().setVelocity(graph.find(spec.id()), new Velocity(Vec3.of(change), Vec3.of(spin)));
    }
}
