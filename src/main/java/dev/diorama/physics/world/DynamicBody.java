package dev.diorama.physics.world;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.bullet.Space;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.form.Blueprint;
import dev.diorama.physics.form.Form;
import dev.diorama.physics.form.Frame;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.component.Joint;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One body in Bullet. */
final class DynamicBody {
    private static final double FARTHEST = 1e9;

    /** A body is still while it is slower than gravity makes it in this time. With no gravity, no drift is stopped. */
    private static final double STILL_SECONDS = 0.001;

    private static final double STILLEST = 1e-6;

    /** It falls asleep once it has stayed as near to one place as that speed takes it in this time, and within a share of its radius. */
    private static final double STRAY_SECONDS = 0.25;

    private static final double STRAY_SHARE = 0.05;

    /** Obstacles are known so far around it, and along its way for so many steps or metres. */
    private static final double REGION_MARGIN = 0.5;

    private static final double STEPS_AHEAD = 60;
    private static final double METRES_AHEAD = 4;

    private static final int SETTLING_STEPS = 24;

    final BodySpec spec;
    final Blueprint blueprint;
    final SharedShape shape;
    final BulletBody rigid;
    final PoseResolver resolver;
    final @Nullable DynamicBody owner;
    final @Nullable JointConstraint constraint;

    /** The topmost of the bodies that joints link it to, or itself. */
    final DynamicBody linkageTop;

    /** All obstacles in this packed box are in Bullet. */
    final double[] region = Boxes.newEmpty();

    /** Of its centre, after and before the last step. The rotations are kept only if it {@link #tracksRotation}. */
    final Vector3d position;

    final Vector3d lastPosition = new Vector3d();
    final Quaterniond rotation;
    final Quaterniond lastRotation = new Quaterniond();

    boolean isAwake = true;

    private final Space space;
    private final Vector3dc gravity;
    private final double stillSpeed;
    private final @Nullable FreeRotation tumbling;

    /** Its mean velocity in the last step. */
    private final Vector3d pace;

    /** Where it was when it last counted as moving. */
    private Frame mark;

    private int age;
    private boolean isJointed;

    /** {@code node} is the rigid part of its world matrix. Masses are given to Bullet in units of {@code massUnit}. */
    DynamicBody(
            Space space,
            BodySpec spec,
            Frame node,
            Blueprint blueprint,
            SharedShape shape,
            @Nullable DynamicBody owner,
            Vector3dc gravity,
            double massUnit) {
        Form form = shape.form;
        Frame center = node.place(form.center);
        if (center.position().length() > FARTHEST) {
            throw Refusal.invalid("It is over a million kilometres from the origin, which is too far for a body.");
        }
        Joint joint = spec.state().joint();
        Frame axis = joint == null ? null : JointConstraint.axisOf(spec, joint);
        RigidBody body = spec.state().bodyOrDefault();
        double mass = form.massOf(body) / massUnit;
        this.space = space;
        this.spec = spec;
        this.blueprint = blueprint;
        this.shape = shape;
        this.owner = owner;
        this.gravity = gravity;
        this.stillSpeed = Math.max(STILLEST, STILL_SECONDS * gravity.length());
        this.position = new Vector3d(center.position());
        this.rotation = new Quaterniond(center.rotation());
        this.resolver = new PoseResolver(spec, center, form.radius, owner == null ? null : owner.resolver);
        this.pace = body.velocity().linear().toJoml();
        Vector3d spin = body.velocity().angular().toJoml();
        if (axis != null && pace.equals(0, 0, 0)) {
            // A door that is given only a spin swings about its hinge.
            spin.cross(position.sub(axis.position(), new Vector3d()), pace);
        }
        rigid = new BulletBody(
                BulletBody.Tag.of(spec.id(), spec.ordinal(), spec.hangsOn(), shape.hulls),
                shape.hulls.shape(),
                mass,
                center);
        rigid.setInverseInertiaLocal(Jme.floats(new Vector3d(1 / mass).div(form.inertia)));
        rigid.setSurface(body.friction(), body.restitution());
        rigid.setRollingResistance(body.friction() > 0 ? shape.rollingResistance : 0);
        // Bullet goes by speed, and one part that trembles would keep a whole heap awake. See stayAwakeIfMoved.
        rigid.setSleepingThresholds(Float.MAX_VALUE, Float.MAX_VALUE);
        mark = center;
        if (body.restitution() > 0) {
            // Bullet slows a body before it has closed a gap, which would take the bounce away.
            rigid.setContactProcessingThreshold(0);
        }
        rigid.setVelocity(pace, spin);
        rigid.isSettling = body.velocity().equals(Velocity.ZERO);
        pace.mul(World.STEP, rigid.motion);
        lastPosition.set(position);
        space.addCollisionObject(rigid);
        rigid.setGravityDp(Jme.doubles(gravity));
        constraint =
                axis == null ? null : new JointConstraint(space, spec, axis, rigid, owner == null ? null : owner.rigid);
        isJointed = constraint != null;
        linkageTop = constraint != null && owner != null ? owner.linkageTop : this;
        if (constraint != null && owner != null) {
            owner.isJointed = true;
            owner.rigid.rotation(owner.rotation);
        }
        tumbling = constraint == null && FreeRotation.canTumble(form.inertia) ? new FreeRotation(form.inertia) : null;
        if (tumbling != null) {
            tumbling.takeOff(rigid);
        }
        renewRegion();
    }

    /** Reads where a step has left it. */
    void follow(double seconds) {
        isAwake = rigid.isActive();
        rigid.isSettling &= ++age < SETTLING_STEPS;
        if (!isAwake) {
            rigid.motion.zero();
            pace.zero();
            return;
        }
        lastPosition.set(position);
        Vector3d motion = rigid.position(position).sub(lastPosition, rigid.motion);
        if (!(position.lengthSquared() < 4 * FARTHEST * FARTHEST)) {
            throw spec.about(
                    Refusal.invalid(
                            "Its simulation has become unstable. Bring the masses of the bodies that it touches closer together."));
        }
        boolean isFree = tumbling != null
                && pace.fma(seconds, gravity).mul(seconds).distance(motion) < 1e-12 + 8 * Math.ulp(position.length());
        motion.div(seconds, pace);
        if (tumbling != null && isFree) {
            tumbling.fly(rigid, seconds);
        } else if (tumbling != null) {
            tumbling.land();
        }
        if (pace.lengthSquared() > Velocity.FASTEST * Velocity.FASTEST) {
            Velocity capped = velocity();
            rigid.setVelocity(capped.linear().toJoml(), capped.angular().toJoml());
        }
        if (tracksRotation()) {
            lastRotation.set(rotation);
            rigid.rotation(rotation);
        }
        if (constraint != null) {
            constraint.follow();
        }
    }

    /** Every few steps. Bullet puts bodies that touch to sleep together, once none has been called awake for a while. */
    void stayAwakeIfMoved() {
        double allowed = Math.min(STRAY_SECONDS * stillSpeed, STRAY_SHARE * shape.form.radius);
        Frame now = new Frame(new Vector3d(position), rigid.rotation(new Quaterniond()));
        double strayed = position.distance(mark.position());
        if (strayed > allowed || strayed + mark.turnTo(now).length() * shape.form.radius > allowed) {
            mark = now;
            rigid.activate();
        }
    }

    /** How far gravity moves it from rest in one step, as a share of its radius. */
    double sag() {
        return gravity.length() * World.STEP * World.STEP / shape.form.radius;
    }

    /** How far a step takes it off the arc that its joint allows, as a share of the motion that is safe. */
    double drift() {
        return constraint == null
                ? 0
                : rigid.angularVelocity().cross(pace).length() * World.STEP * World.STEP / (2 * shape.safeMotion);
    }

    /** Whether its turning moves a core or a joint. */
    boolean tracksRotation() {
        return isJointed || shape.coreReach > shape.safeMotion / 10;
    }

    /** Takes back the last step's motion from a share of it on. The velocity stays. */
    void holdAt(double share) {
        lastPosition.lerp(position, share, position);
        if (tracksRotation()) {
            rotation.set(new Frame(position, lastRotation)
                    .towards(new Frame(position, rotation), share)
                    .rotation());
        } else {
            rigid.rotation(rotation);
        }
        rigid.place(new Frame(position, rotation));
        if (tumbling != null) {
            tumbling.land();
        }
        if (constraint != null) {
            constraint.follow();
        }
    }

    /** Whether it has left its region, or may within so many steps. */
    boolean nearsRegionsEnd(int steps) {
        double reach = shape.form.radius + REGION_MARGIN / 2;
        for (int axis = 0; axis < 3; axis++) {
            double now = position.get(axis);
            double next = now + steps * rigid.motion.get(axis);
            if (Math.min(now, next) - reach < region[axis] || Math.max(now, next) + reach > region[3 + axis]) {
                return true;
            }
        }
        return false;
    }

    void renewRegion() {
        double reach = 1.25 * shape.form.radius + REGION_MARGIN;
        double steps = Math.max(4, Math.min(STEPS_AHEAD, METRES_AHEAD / rigid.motion.length()));
        for (int axis = 0; axis < 3; axis++) {
            double ahead = position.get(axis) + steps * rigid.motion.get(axis);
            region[axis] = Math.min(lastPosition.get(axis), ahead) - reach;
            region[3 + axis] = Math.max(lastPosition.get(axis), ahead) + reach;
        }
    }

    /** A packed box that holds it however it is turned. */
    double[] box() {
        double reach = 1.05 * shape.form.radius;
        return new double[] {
            position.x - reach,
            position.y - reach,
            position.z - reach,
            position.x + reach,
            position.y + reach,
            position.z + reach
        };
    }

    /** How much faster it falls now than when it was placed. */
    double speedGained() {
        return pace.sub(spec.state().bodyOrDefault().velocity().linear().toJoml(), new Vector3d())
                .dot(Poses.unit(gravity));
    }

    void wake() {
        rigid.activate();
        isAwake = true;
    }

    void stop() {
        rigid.sleep();
        pace.zero();
        isAwake = false;
    }

    @Nullable
    Motion resolve() {
        Velocity velocity = isAwake ? velocity() : Velocity.ZERO;
        double speed = velocity.linear().toJoml().length()
                + velocity.angular().toJoml().length() * shape.form.radius;
        return resolver.resolve(rigid.frame(), constraint, velocity, speed < 2 * stillSpeed);
    }

    private Velocity velocity() {
        return new Velocity(
                capped(rigid.linearVelocity(), Velocity.FASTEST),
                capped(rigid.angularVelocity(), Velocity.FASTEST_SPIN));
    }

    private static Vec3 capped(Vector3d velocity, double limit) {
        double largest = Math.abs(velocity.get(velocity.maxComponent()));
        if (!velocity.isFinite()) {
            return Vec3.ZERO;
        }
        // Adding zero turns a negative zero into a plain one.
        return Vec3.of((largest > limit ? velocity.div(largest).mul(limit) : velocity).add(0, 0, 0));
    }

    void remove() {
        if (constraint != null) {
            constraint.remove();
        }
        space.removeCollisionObject(rigid);
    }
}
