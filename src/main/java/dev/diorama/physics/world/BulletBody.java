package dev.diorama.physics.world;

import com.jme3.bullet.collision.Activation;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.simsilica.mathd.Quatd;
import com.simsilica.mathd.Vec3d;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.form.Frame;
import dev.diorama.scene.body.RigidBody;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One object in Bullet's world: a body, a piece of an obstacle, or what a joint hangs on. */
final class BulletBody extends PhysicsRigidBody {
    /**
     * Bullet multiplies the two frictions of a contact. Each is divided by this, so that a body meets an obstacle, or a
     * body with the default, at just its own friction.
     */
    private static final double FRICTION_UNIT = Math.sqrt(RigidBody.DEFAULT.friction());

    /**
     * What it stands for.
     *
     * @param link see {@link ObstacleSpec#link}; a body's own ordinal
     * @param hangsOn the link that it does not collide with
     * @param pieces how many convex pieces it has
     * @param crowding how many of them one overlaps, on average, with itself
     */
    record Tag(String name, long link, long hangsOn, int pieces, double crowding) {
        static Tag of(String name, long link, long hangsOn, Hulls hulls) {
            return new Tag(name, link, hangsOn, hulls.count(), hulls.crowding());
        }

        boolean collidesWith(Tag other) {
            return hangsOn != other.link && other.hangsOn != link;
        }
    }

    final Tag tag;

    /** How far it moved in the last step. */
    final Vector3d motion = new Vector3d();

    /** Whether it was placed at rest so lately that its contacts are no news. */
    boolean isSettling;

    /** For a patch of a mesh. */
    @Nullable
    InternalEdges edges;

    private final Vec3d vector = new Vec3d();
    private final Quatd quaternion = new Quatd();

    /** With no mass it stands firm. */
    BulletBody(Tag tag, CollisionShape shape, double mass, Frame frame) {
        super(shape, (float) mass);
        this.tag = tag;
        setSurface(RigidBody.DEFAULT.friction(), 1);
        place(frame);
    }

    void setSurface(double friction, double restitution) {
        setFriction((float) (friction / FRICTION_UNIT));
        setRestitution((float) restitution);
    }

    /** The torque against rolling and spinning, for each newton that presses it down. */
    void setRollingResistance(double metres) {
        setRollingFriction((float) (metres / FRICTION_UNIT));
        setSpinningFriction((float) (metres / FRICTION_UNIT));
    }

    boolean hasMass() {
        return mass > 0;
    }

    void place(Frame frame) {
        setPhysicsLocationDp(Jme.doubles(frame.position()));
        turn(frame.rotation());
    }

    void turn(Quaterniondc rotation) {
        setPhysicsRotationDp(quaternion.set(rotation.x(), rotation.y(), rotation.z(), rotation.w()));
    }

    Vector3d position(Vector3d dest) {
        getPhysicsLocationDp(vector);
        return dest.set(vector.x, vector.y, vector.z);
    }

    Quaterniond rotation(Quaterniond dest) {
        getPhysicsRotationDp(quaternion);
        return dest.set(quaternion.x, quaternion.y, quaternion.z, quaternion.w);
    }

    Frame frame() {
        return new Frame(position(new Vector3d()), rotation(new Quaterniond()));
    }

    Vector3d linearVelocity() {
        return Jme.joml(getLinearVelocityDp(vector));
    }

    Vector3d angularVelocity() {
        return Jme.joml(getAngularVelocityDp(vector));
    }

    void setVelocity(Vector3dc linear, Vector3dc angular) {
        setLinearVelocityDp(Jme.doubles(linear));
        setAngularVelocityDp(Jme.doubles(angular));
    }

    /** Bullet then neither moves it nor lets it wake others. */
    void sleep() {
        setVelocity(new Vector3d(), new Vector3d());
        setActivationState(nativeId(), Activation.sleeping);
    }
}
