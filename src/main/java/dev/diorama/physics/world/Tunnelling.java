package dev.diorama.physics.world;

import com.jme3.bullet.collision.PhysicsRayTestResult;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.bullet.Space;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/**
 * Keeps fast bodies from passing through what is thin. After a step, a ray follows the centre of each piece. If that has
 * come near a surface or crossed it, the body is put back to where it just touches, and the next step finds the contact.
 * Bullet's own remedy leaves out bodies of several pieces, and all motion under 4 cm.
 */
final class Tunnelling {
    /** A core is held so much of its radius short of a surface, and so overlaps it a little. */
    private static final double STANDOFF = 0.9;

    /** One that is nearer than that already may still go so much of the way, or it could be held for ever. */
    private static final double LEAST_PROGRESS = 0.3;

    private final Space space;
    private final List<PhysicsRayTestResult> hits = new ArrayList<>();

    Tunnelling(Space space) {
        this.space = space;
    }

    void prevent(Dynamic body) {
        Mould mould = body.mould;
        // Two unit quaternions lie about half of the angle between them apart.
        double swing = body.hasOuterCores()
                ? mould.coreReach * Math.sqrt(8 * Math.max(0, 1 - Math.abs(body.rotation.dot(body.lastRotation))))
                : 0;
        if (body.hinge != null || body.rigid.motion.length() + swing <= mould.safeMotion) {
            return;
        }
        double share = 1;
        for (Mould.Core core : mould.cores) {
            Vector3d from = new Vector3d(body.lastPosition);
            Vector3d to = new Vector3d(body.position);
            if (body.hasOuterCores()) {
                from.add(body.lastRotation.transform(core.center(), new Vector3d()));
                to.add(body.rotation.transform(core.center(), new Vector3d()));
            }
            share = Math.min(share, freeShare(body.rigid, from, to.sub(from), core.radius(), mould.safeMotion));
        }
        if (share < 1) {
            body.holdAt(share);
        }
    }

    private double freeShare(Rigid rigid, Vector3d from, Vector3d motion, double radius, double safeMotion) {
        double length = motion.length();
        if (length <= Math.min(radius / 2, safeMotion) || length < 1e-6) {
            return 1;
        }
        double reach = length + STANDOFF * radius;
        space.rayTestDp(Jme.doubles(from), Jme.doubles(new Vector3d(from).fma(reach / length, motion)), hits);
        for (PhysicsRayTestResult hit : hits) {
            Rigid other = (Rigid) hit.getCollisionObject();
            // What moves along with the body is on its way only because that has moved too.
            if (!other.equals(rigid)
                    && other.tag.hangsOn() != rigid.tag.link()
                    && other.motion.dot(motion) < length * length / 2) {
                double distance = hit.getHitFraction() * reach;
                return Math.max(distance - STANDOFF * radius, LEAST_PROGRESS * distance) / length;
            }
        }
        return 1;
    }
}
