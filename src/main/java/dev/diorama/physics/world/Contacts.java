package dev.diorama.physics.world;

import com.jme3.bullet.collision.ManifoldPoints;
import com.jme3.bullet.collision.PersistentManifolds;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.math.Vector3f;
import com.simsilica.mathd.Vec3d;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.bullet.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.joml.Vector3d;

/** Reads who touches whom from Bullet's manifolds. */
final class Contacts {
    private static final double TOUCHING_GAP = 1e-4;

    /** Two that part for fewer steps than this have only trembled. */
    private static final int STEPS_APART = 12;

    /** The solver may spread one impact over so many steps. */
    private static final int STEPS_OF_IMPACT = 3;

    /** A body that was placed at rest, and is slower than this, finds the contacts that it had before. */
    private static final double SETTLING_SPEED = 0.15;

    private record Pair(String a, String b) {}

    private static final class Touch {
        final Vector3d point = new Vector3d();
        final Vector3d normal = new Vector3d();
        double impulse;
        double time;
        long first;
        long last;
        boolean isNews;
    }

    private final Space space;
    private final Map<Pair, Touch> touches = new LinkedHashMap<>();
    private final List<Contact> begun = new ArrayList<>();
    private long step;

    Contacts(Space space) {
        this.space = space;
    }

    /** The pairs of names that touch now, sorted. A body comes before an obstacle. */
    List<List<String>> touching() {
        Set<Pair> pairs = new TreeSet<>(Comparator.comparing(Pair::a).thenComparing(Pair::b));
        for (long manifold : space.listManifoldIds()) {
            if (LongStream.of(PersistentManifolds.listPointIds(manifold))
                    .anyMatch(point -> ManifoldPoints.getDistance1(point) < TOUCHING_GAP
                            || ManifoldPoints.getAppliedImpulse(point) > 0)) {
                pairs.add(pairOf(first(manifold), second(manifold)));
            }
        }
        return pairs.stream().map(pair -> List.of(pair.a(), pair.b())).toList();
    }

    /** After each step, while the bodies still hold the motion of the one before. It is for those who want {@link #takeBegun}. */
    void follow(double time, double massUnit) {
        step++;
        for (long manifold : space.listManifoldIds()) {
            if (PersistentManifolds.countPoints(manifold) > 0) {
                follow(manifold, time);
            }
        }
        touches.forEach((pair, touch) -> {
            if (touch.isNews && step - touch.first >= STEPS_OF_IMPACT - 1) {
                touch.isNews = false;
                begun.add(new Contact(
                        pair.a(),
                        pair.b(),
                        Vec3.of(touch.point.div(touch.impulse)),
                        Vec3.of(Poses.unit(touch.normal).add(0, 0, 0)),
                        touch.impulse * massUnit,
                        touch.time));
            }
        });
        touches.values().removeIf(touch -> step - touch.last > STEPS_APART);
    }

    private void follow(long manifold, double time) {
        BulletBody a = first(manifold);
        BulletBody b = second(manifold);
        Pair pair = pairOf(a, b);
        Touch touch = touches.get(pair);
        if (touch != null && !touch.isNews) {
            touch.last = step;
            return;
        }
        for (long point : PersistentManifolds.listPointIds(manifold)) {
            double impulse = ManifoldPoints.getAppliedImpulse(point);
            if (impulse <= 0) {
                continue;
            }
            if (touch == null) {
                touch = new Touch();
                touch.first = step;
                touch.time = time;
                touch.isNews = !((a.isSettling || b.isSettling)
                        && Math.max(a.motion.length(), b.motion.length()) < SETTLING_SPEED * World.STEP);
                touches.put(pair, touch);
            }
            Vec3d position = new Vec3d();
            Vector3f normal = new Vector3f();
            ManifoldPoints.getPositionWorldOnBDp(point, position);
            ManifoldPoints.getNormalWorldOnB(point, normal);
            touch.point.fma(impulse, Jme.joml(position));
            touch.normal.fma(comesFirst(a, b) ? impulse : -impulse, new Vector3d(normal.x, normal.y, normal.z));
            touch.impulse += impulse;
            touch.last = step;
        }
    }

    /** The contacts that have begun since the last call. */
    List<Contact> takeBegun() {
        List<Contact> taken = List.copyOf(begun);
        begun.clear();
        return taken;
    }

    private static Pair pairOf(BulletBody a, BulletBody b) {
        return comesFirst(a, b) ? new Pair(a.tag.name(), b.tag.name()) : new Pair(b.tag.name(), a.tag.name());
    }

    private static boolean comesFirst(BulletBody a, BulletBody b) {
        return a.hasMass() == b.hasMass() ? a.tag.name().compareTo(b.tag.name()) < 0 : a.hasMass();
    }

    private static BulletBody first(long manifold) {
        return (BulletBody) PhysicsCollisionObject.findInstance(PersistentManifolds.getBodyAId(manifold));
    }

    private static BulletBody second(long manifold) {
        return (BulletBody) PhysicsCollisionObject.findInstance(PersistentManifolds.getBodyBId(manifold));
    }
}
