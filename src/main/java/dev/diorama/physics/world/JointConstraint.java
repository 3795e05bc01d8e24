package dev.diorama.physics.world;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.jme3.bullet.RotationOrder;
import com.jme3.bullet.collision.shapes.EmptyShape;
import com.jme3.bullet.joints.New6Dof;
import com.jme3.bullet.joints.motors.MotorParam;
import dev.diorama.geometry.math.Poses;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.bullet.Space;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.form.Frame;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.component.Joint;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The joint by which a body hangs on its parent: a hinge or a slider. */
final class JointConstraint {
    private static final int SLIDE = 0;
    private static final int TURN = 3;
    private static final int ITERATIONS = 50;

    /** Bullet's angles wrap, so its limits are kept within this of the present angle. */
    private static final double WINDOW = 1.5;

    /** A joint that is past a limit is told that it is only so far past, and so comes back gently. */
    private static final double LARGEST_CORRECTION = 0.02;

    /** The firm parent's; null if the parent is a body. */
    final @Nullable KinematicMover anchor;

    private final Space space;
    private final Joint joint;
    private final BulletBody parent;
    private final BulletBody child;

    /** In each of the two, the joint's origin, with X along its axis. */
    private final Frame inParent;

    private final Frame inChild;

    /** The metres, or radians, that one unit of the joint's value comes to. */
    private final double unit;

    private final New6Dof constraint;
    private final double start;
    private double travel;

    /** The joint's origin in the world, with X along its axis. Refuses a joint whose motion is not rigid. */
    static Frame axisOf(BodySpec spec, Joint joint) {
        Matrix4dc world = spec.world();
        if (joint.type() != Joint.Type.PRISMATIC) {
            Matrix4d turned = joint.move(new Matrix4d(world), 1);
            if (!isRigid(world, turned)) {
                throw Refusal.invalid(
                        "Its scale, or an ancestor's, differs across its hinge, so turning would deform it. Put the scale on a child.");
            }
        }
        Vector3d axis = Poses.unit(world.transformDirection(joint.axis().toJoml()));
        return new Frame(
                world.getTranslation(new Vector3d()), new Quaterniond().rotationTo(new Vector3d(1, 0, 0), axis));
    }

    private static boolean isRigid(Matrix4dc from, Matrix4dc to) {
        Matrix3d change =
                to.get3x3(new Matrix3d()).mul(from.get3x3(new Matrix3d()).invert());
        return change.transpose(new Matrix3d()).mul(change).equals(new Matrix3d(), 1e-4);
    }

    /** {@code owner} is null for a parent that stands firm. */
    JointConstraint(Space space, BodySpec spec, Frame axis, BulletBody child, @Nullable BulletBody owner) {
        this.space = space;
        this.joint = requireNonNull(spec.state().joint());
        this.child = child;
        this.start = spec.state().jointValue();
        this.unit = slides()
                ? spec.world().transformDirection(joint.axis().toJoml()).length()
                : Math.signum(spec.world().determinant3x3());
        if (owner == null) {
            // It collides with nothing, and with its own frame at the joint its floats are exact.
            parent = new BulletBody(
                    new BulletBody.Tag(spec.id(), spec.hangsOn(), spec.ordinal(), 1, 1),
                    new EmptyShape(false),
                    0,
                    axis);
            space.addCollisionObject(parent);
            anchor = new KinematicMover(Frame.of(spec.frame()));
            anchor.add(parent, anchor.frame().relative(axis));
        } else {
            parent = owner;
            anchor = null;
        }
        inParent = parent.frame().relative(axis);
        inChild = child.frame().relative(axis);
        constraint = new New6Dof(
                parent,
                child,
                Jme.floats(inParent.position()),
                Jme.floats(inChild.position()),
                Jme.floats(inParent.rotation()),
                Jme.floats(inChild.rotation()),
                RotationOrder.XYZ);
        for (int freedom = 0; freedom < 6; freedom++) {
            // A lower limit above the upper one leaves it free.
            limit(freedom, freedom == freedom() ? 1 : 0, 0);
        }
        constraint.overrideIterations(ITERATIONS);
        space.addJoint(constraint);
        setLimits();
    }

    double value() {
        double value = start + travel / unit;
        // The solver leaves it a hair past a limit that it rests on.
        double allowed = Math.max(
                requireNonNullElse(joint.min(), Double.NEGATIVE_INFINITY),
                Math.min(requireNonNullElse(joint.max(), Double.POSITIVE_INFINITY), value));
        return joint.allows(start) || Math.abs(allowed - value) < 1e-3 ? allowed : value;
    }

    /** After each step. */
    void follow() {
        Frame moved = parent.frame().place(inParent).relative(child.frame().place(inChild));
        if (slides()) {
            travel = moved.position().x();
        } else {
            travel += Math.IEEEremainder(
                    2 * Math.atan2(moved.rotation().x(), moved.rotation().w()) - travel, 2 * Math.PI);
        }
        setLimits();
    }

    private void setLimits() {
        if (joint.min() == null && joint.max() == null) {
            return;
        }
        // Bullet measures its angles the other way round.
        double sign = slides() ? 1 : -1;
        double now = slides() ? travel : Math.IEEEremainder(-travel, 2 * Math.PI);
        double toMin = sign * ((requireNonNullElse(joint.min(), Double.NEGATIVE_INFINITY) - start) * unit - travel);
        double toMax = sign * ((requireNonNullElse(joint.max(), Double.POSITIVE_INFINITY) - start) * unit - travel);
        double window = slides() ? Velocity.FASTEST : WINDOW;
        limit(
                freedom(),
                now + Math.max(-window, Math.min(LARGEST_CORRECTION, Math.min(toMin, toMax))),
                now + Math.min(window, Math.max(-LARGEST_CORRECTION, Math.max(toMin, toMax))));
    }

    private void limit(int freedom, double lower, double upper) {
        constraint.set(MotorParam.LowerLimit, freedom, (float) lower);
        constraint.set(MotorParam.UpperLimit, freedom, (float) upper);
    }

    private boolean slides() {
        return joint.type() == Joint.Type.PRISMATIC;
    }

    private int freedom() {
        return slides() ? SLIDE : TURN;
    }

    void remove() {
        space.removeJoint(constraint);
        constraint.destroy();
        if (anchor != null) {
            space.removeCollisionObject(parent);
        }
    }
}
