package dev.diorama.physics.world;

import com.jme3.bullet.collision.PhysicsCollisionObject;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.bullet.Space;
import java.util.Locale;
import java.util.function.BiPredicate;

/**
 * Decides which pairs may collide, and counts them. A step cannot be interrupted, and a heap of bodies in one place has
 * contacts by the square of their number, so past a limit further pairs are turned away and the simulation is refused.
 */
final class PairFilter implements BiPredicate<PhysicsCollisionObject, PhysicsCollisionObject> {
    /** What Bullet holds for two convex pieces that are near each other. */
    static final int BYTES_PER_PAIR = 1536;

    private static final long MOST_PAIRS = Math.min(1_000_000, Budget.HEAP.largeLimit() / BYTES_PER_PAIR);

    private double pairs;
    private int bodyCount;
    private long bodyPieces;
    private boolean hasJoints;
    private boolean isAsked = true;

    /** Before these bodies are added. */
    void expect(int count, long pieces, boolean anyJoint) {
        bodyCount = count;
        bodyPieces = pieces;
        hasJoints = anyJoint;
    }

    @Override
    public boolean test(PhysicsCollisionObject one, PhysicsCollisionObject other) {
        BulletBody.Tag a = ((BulletBody) one).tag;
        BulletBody.Tag b = ((BulletBody) other).tag;
        pairs += Math.min(a.pieces() * b.crowding(), b.pieces() * a.crowding());
        return pairs <= MOST_PAIRS
                && a.collidesWith(b)
                && (((BulletBody) one).hasMass() || ((BulletBody) other).hasMass());
    }

    /**
     * Refuses if there were too many since the last {@link #reset}. To be asked about each pair takes a quarter of a step's
     * time, so it also has Bullet ask only if there are joints, or so many objects that their pairs could pass the limit.
     */
    void check(Space space) {
        if (pairs > MOST_PAIRS) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "More than %,d pairs of bodies or their parts overlap at once. Spread the bodies out, or give them the collider 'hull'.",
                    MOST_PAIRS));
        }
        boolean isNeeded = hasJoints
                || bodyPieces * (bodyPieces / 2 + Math.max(0, space.countRigidBodies() - bodyCount)) > MOST_PAIRS;
        if (isNeeded != isAsked) {
            isAsked = isNeeded;
            space.setOverlapFilterEnabled(isNeeded);
        }
    }

    void reset() {
        pairs = 0;
    }
}
