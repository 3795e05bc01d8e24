package dev.diorama.physics.world;

import com.jme3.bullet.collision.PhysicsRayTestResult;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.bullet.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/**
 * Keeps fast bodies from passing through what is thin. After a step, a ray follows the centre of each piece. If that has
 * come near a surface or crossed it, the body is put back to where it just touches, and the next step finds the contact.
 * Bullet's own remedy leaves out bodies of several pieces, and all motion under 4 cm.
 */
final class TunnellingGuard {
    /** A core is held so much of its radius short of a surface, and so overlaps it a little. */
    private static final double STANDOFF = 0.9;

    /** One that is nearer than that already may still go so much of the way, or it could be held for ever. */
    private static final double LEAST_PROGRESS = 0.3;

    private final Space space;
    private final List<PhysicsRayTestResult> hits = new ArrayList<>();
    private final Map<DynamicBody, Double> shares = new HashMap<>();

    TunnellingGuard(Space space) {
        this.space = space;
    }

    /** Bodies that joints link are put back together, or the joints would be torn. Each comes after its owner. */
    void prevent(List<DynamicBody> bodies) {
        shares.clear();
        for (DynamicBody body : bodies) {
            double share = body.isAwake ? freeShare(body) : 1;
            if (share < 1) {
                shares.merge(body.linkageTop, share, Math::min);
            }
        }
        for (int i = 0; !shares.isEmpty() && i < bodies.size(); i++) {
            DynamicBody body = bodies.get(i);
            Double share = shares.get(body.linkageTop);
            if (share != null && body.isAwake) {
                body.holdAt(share);
            }
        }
    }

    /** How much of its last step's motion it may keep. */
    private double freeShare(DynamicBody body) {
        SharedShape shape = body.shape;
        // Two unit quaternions lie about half of the angle between them apart.
        double swing = body.tracksRotation()
                ? shape.coreReach * Math.sqrt(8 * Math.max(0, 1 - Math.abs(body.rotation.dot(body.lastRotation))))
                : 0;
        if (body.rigid.motion.length() + swing <= shape.safeMotion) {
            return 1;
        }
        double share = 1;
        for (SharedShape.Core core : shape.cores) {
            Vector3d from = new Vector3d(body.lastPosition);
            Vector3d to = new Vector3d(body.position);
            if (body.tracksRotation()) {
                from.add(body.lastRotation.transform(core.center(), new Vector3d()));
                to.add(body.rotation.transform(core.center(), new Vector3d()));
            }
            share = Math.min(share, freeShare(body.rigid, from, to.sub(from), core.radius(), shape.safeMotion));
        }
        return share;
    }

    private double freeShare(BulletBody rigid, Vector3d from, Vector3d motion, double radius, double safeMotion) {
        double length = motion.length();
        if (length <= Math.min(radius / 2, safeMotion) || length < 1e-6) {
            return 1;
        }
        double reach = length + STANDOFF * radius;
        space.rayTestDp(Jme.doubles(from), Jme.doubles(new Vector3d(from).fma(reach / length, motion)), hits);
        for (PhysicsRayTestResult hit : hits) {
            BulletBody other = (BulletBody) hit.getCollisionObject();
            // What moves along with the body is on its way only because that has moved too.
            if (!other.equals(rigid)
                    && other.tag.collidesWith(rigid.tag)
                    && other.motion.dot(motion) < length * length / 2) {
                double distance = hit.getHitFraction() * reach;
                return Math.max(distance - STANDOFF * radius, LEAST_PROGRESS * distance) / length;
            }
        }
        return 1;
    }
}
