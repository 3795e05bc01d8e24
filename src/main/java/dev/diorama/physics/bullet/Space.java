package dev.diorama.physics.bullet;

import com.jme3.bullet.CollisionConfiguration;
import com.jme3.bullet.CollisionSpace;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.SolverMode;
import com.jme3.bullet.SolverType;
import com.jme3.bullet.StepFlag;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.math.Vector3f;
import java.lang.reflect.Method;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One Bullet world. Only the thread that opened it may use it. */
public final class Space extends PhysicsSpace implements AutoCloseable {
    /** Further ones are allocated as they are needed. */
    private static final int POOLED_MANIFOLDS = 4096;

    private static final int EPA = 1;

    private final BiPredicate<PhysicsCollisionObject, PhysicsCollisionObject> mayCollide;

    private @Nullable ContactCheck check;

    /** Hears of a contact point before Bullet keeps it, and may change it. It must not throw. */
    @FunctionalInterface
    public interface ContactCheck {
        void check(long point, PhysicsCollisionObject a, PhysicsCollisionObject b);
    }

    private Space(BiPredicate<PhysicsCollisionObject, PhysicsCollisionObject> mayCollide) {
        // This broadphase has no bounds, and ignores the two corners.
        super(
                new Vector3f(-1, -1, -1),
                new Vector3f(1, 1, 1),
                BroadphaseType.DBVT,
                SolverType.SI,
                new CollisionConfiguration(POOLED_MANIFOLDS, EPA));
        this.mayCollide = mayCollide;
        setForceUpdateAllAabbs(false);
        // By default friction acts along one direction at each contact, and what lies in a heap slips along the other.
        getSolverInfo().setMode(getSolverInfo().mode() | SolverMode.Use2Directions);
    }

    /** {@code mayCollide} is asked about pairs whose AABBs overlap. It must not throw. */
    public static Space open(BiPredicate<PhysicsCollisionObject, PhysicsCollisionObject> mayCollide) {
        BulletLibrary.load();
        return new Space(mayCollide);
    }

    @Override
    public boolean needsCollision(PhysicsCollisionObject a, PhysicsCollisionObject b) {
        return mayCollide.test(a, b);
    }

    /** {@code eachPoint} is null where no point needs a check, which spares the calls. */
    public void step(float seconds, @Nullable ContactCheck eachPoint) {
        check = eachPoint;
        update(seconds, 0, eachPoint == null ? 0 : StepFlag.contactConceived);
    }

    @Override
    public boolean onContactConceived(long point, long manifold, PhysicsCollisionObject a, PhysicsCollisionObject b) {
        if (check != null) {
            check.check(point, a, b);
        }
        return true;
    }

    /** The binding frees an object once the collector finds it. A world is small on the heap and large outside it, so that is too late. */
    @Override
    protected void setNativeId(long id) {
        setNativeIdNotTracked(id);
    }

    @Override
    public void close() {
        destroy();
        setLocalThreadPhysicsSpace(null);
        try {
            Method free = CollisionSpace.class.getDeclaredMethod("freeNativeObject", long.class);
            free.setAccessible(true);
            free.invoke(null, nativeId());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Bullet's binding has changed", e);
        }
        unassignNativeObject();
    }
}
