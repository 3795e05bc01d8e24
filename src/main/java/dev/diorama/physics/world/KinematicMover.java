package dev.diorama.physics.world;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.physics.form.Frame;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3d;

/** Takes objects that have no mass to where the scene has put them, at a speed, so that they push and drag what they meet. */
final class KinematicMover {
    private final Map<BulletBody, Frame> offsets = new LinkedHashMap<>();
    private Frame frame;
    private Frame target;
    private double secondsLeft;
    private boolean isMoving;

    KinematicMover(Frame frame) {
        this.frame = frame;
        this.target = frame;
    }

    Frame frame() {
        return frame;
    }

    boolean isMoving() {
        return isMoving;
    }

    /** For one that is in the world already. */
    void add(BulletBody rigid, Frame offset) {
        offsets.put(rigid, offset);
        rigid.setKinematic(isMoving);
    }

    void remove(BulletBody rigid) {
        offsets.remove(rigid);
    }

    /** One that is under way for longer keeps its time. */
    void aim(Frame next, double seconds) {
        target = next;
        secondsLeft = Math.max(secondsLeft, seconds);
        isMoving = true;
        offsets.keySet().forEach(rigid -> rigid.setKinematic(true));
    }

    /** The speed of the fastest point in a packed box. */
    double speedWithin(double[] box) {
        double[] origin = Boxes.of(Vec3.of(frame.position()), Vec3.of(frame.position()));
        return secondsLeft == 0
                ? 0
                : (frame.position().distance(target.position())
                                + frame.turnTo(target).length() * Math.sqrt(Boxes.squaredSpan(box, origin)))
                        / secondsLeft;
    }

    /** Within a step, after Bullet has guessed these velocities from the step before. */
    void setVelocities(double seconds) {
        Frame next = after(seconds);
        Vector3d spin = frame.turnTo(next).div(seconds);
        offsets.forEach((rigid, offset) -> {
            next.place(offset.position()).sub(frame.place(offset.position()), rigid.motion);
            rigid.setVelocity(rigid.motion.div(seconds, new Vector3d()), spin);
        });
    }

    /** After a step. It stands firm again one step after it has arrived, when Bullet has seen its last place. */
    void advance(double seconds) {
        if (secondsLeft == 0) {
            isMoving = false;
            for (BulletBody rigid : offsets.keySet()) {
                rigid.setKinematic(false);
                rigid.sleep();
            }
            return;
        }
        frame = after(seconds);
        secondsLeft = hasArrivedAfter(seconds) ? 0 : secondsLeft - seconds;
        offsets.forEach((rigid, offset) -> rigid.place(frame.place(offset)));
    }

    private Frame after(double seconds) {
        return hasArrivedAfter(seconds) ? target : frame.towards(target, seconds / secondsLeft);
    }

    private boolean hasArrivedAfter(double seconds) {
        return secondsLeft < seconds * (1 + 1e-4);
    }
}
