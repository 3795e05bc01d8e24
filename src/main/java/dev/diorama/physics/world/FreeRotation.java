package dev.diorama.physics.world;

import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.form.Frame;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Turns a body that nothing touches. Bullet's own way drains the spin of one that tumbles. This keeps the angular momentum,
 * and splits the motion into turns that are each exact, so the energy does not drift either.
 */
final class FreeRotation {
    /** Below this many radians a second, Bullet loses less than a thousandth of the energy in a second. */
    private static final double SLOW = 0.5;

    private final Vector3dc inertia;
    private final Quaterniond rotation = new Quaterniond();
    private final Vector3d momentum = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private boolean isFlying;
    private boolean isSlow;

    FreeRotation(Vector3dc inertia) {
        this.inertia = inertia;
    }

    /** Whether a body's axis of spin can wander at all. */
    static boolean canTumble(Vector3dc inertia) {
        return inertia.get(inertia.maxComponent()) > 1.001 * inertia.get(inertia.minComponent());
    }

    void takeOff(BulletBody rigid) {
        Vector3d spin = rigid.angularVelocity();
        isFlying = true;
        isSlow = spin.length() < SLOW;
        rigid.rotation(rotation).transform(rotation.transformInverse(spin).mul(inertia), momentum);
    }

    void land() {
        isFlying = false;
    }

    /** After a step in which nothing touched the body. */
    void fly(BulletBody rigid, double seconds) {
        if (!isFlying) {
            takeOff(rigid);
        } else if (!isSlow) {
            turnAbout(0, seconds / 2);
            turnAbout(2, seconds);
            turnAbout(0, seconds / 2);
            rotation.premul(Frame.turnedBy(momentum.mul(seconds / inertia.y(), scratch)))
                    .normalize();
            rigid.turn(rotation);
            rigid.setAngularVelocityDp(Jme.doubles(rotation.transform(
                    rotation.transformInverse(momentum, scratch).div(inertia))));
        }
    }

    private void turnAbout(int axis, double seconds) {
        double rate =
                rotation.transformInverse(momentum, scratch).get(axis) * (1 / inertia.get(axis) - 1 / inertia.y());
        rotation.mul(Frame.turnedBy(scratch.zero().setComponent(axis, rate * seconds)));
    }
}
