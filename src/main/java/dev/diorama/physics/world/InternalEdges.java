package dev.diorama.physics.world;

import com.jme3.bullet.collision.ManifoldPoints;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.math.Vector3f;
import com.simsilica.mathd.Vec3d;
import dev.diorama.geometry.math.ClosestPoints;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Deadline;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.form.Frame;
import java.time.temporal.ChronoUnit;
import org.joml.Vector3d;

/**
 * Smooths the seams between an obstacle's triangles. Bullet meets each triangle alone, so a body that slides over a flat floor
 * would strike the edges within it. A contact whose normal leans over a neighbouring triangle is given its own face's.
 */
final class InternalEdges {
    /** The sine of the angle by which a normal may lean. */
    private static final double LEAN = 0.005;

    private final MeshBvh tree;
    private final double[] matrix;
    private final int[] items;
    private final KinematicMover mover;
    private final double reach;
    private final double[] corners = new double[9];
    private final Vector3f vector = new Vector3f();

    /**
     * For one patch.
     *
     * @param matrix from the mesh to the frame of {@code mover}
     * @param items the mesh's number for each of the triangles that Bullet has
     * @param size of those together, which their floats' rounding follows
     */
    InternalEdges(MeshBvh tree, double[] matrix, int[] items, double size, KinematicMover mover) {
        this.tree = tree;
        this.matrix = matrix;
        this.items = items;
        this.mover = mover;
        this.reach = 2 * BulletShapes.TRIANGLE_MARGIN + size * 1e-7;
    }

    /** For a point of a manifold, whose second object Bullet always makes the triangles. */
    static void smooth(long point, PhysicsCollisionObject a, PhysicsCollisionObject b) {
        InternalEdges edges = ((BulletBody) b).edges;
        if (edges != null) {
            edges.smooth(point, (BulletBody) a, (BulletBody) b);
        }
    }

    private void smooth(long point, BulletBody body, BulletBody patch) {
        int triangle = ManifoldPoints.getIndex1(point);
        if (triangle < 0 || triangle >= items.length) {
            return;
        }
        Frame frame = mover.frame();
        ManifoldPoints.getNormalWorldOnB(point, vector);
        Vector3d normal = frame.rotation().transformInverse(new Vector3d(vector.x, vector.y, vector.z));
        tree.corners(items[triangle], matrix, corners);
        Vector3d origin = corner(corners, 0);
        Vector3d face = Poses.unit(
                corner(corners, 1).sub(origin).cross(corner(corners, 2).sub(origin)));
        if (Math.abs(face.dot(normal)) > 1 - LEAN * LEAN / 2) {
            return;
        }
        Vec3d position = new Vec3d();
        ManifoldPoints.getPositionWorldOnBDp(point, position);
        Vector3d onSurface = frame.inside(Jme.joml(position));
        if (!risesTowards(onSurface.fma(-BulletShapes.TRIANGLE_MARGIN, normal, new Vector3d()), normal)) {
            return;
        }
        Vector3d onBody = onSurface.fma(ManifoldPoints.getDistance1(point), normal);
        if (frame.inside(body.position(new Vector3d())).sub(origin).dot(face) < 0) {
            face.negate();
        }
        double distance = onBody.sub(origin, new Vector3d()).dot(face) - BulletShapes.TRIANGLE_MARGIN;
        // Bullet works the point's places in the world out again from those in the two objects.
        ManifoldPoints.setLocalPointB(
                point, Jme.floats(patch.frame().inside(frame.place(onBody.fma(-distance, face)))));
        ManifoldPoints.setNormalWorldOnB(point, Jme.floats(frame.rotation().transform(face)));
        ManifoldPoints.setDistance1(point, (float) distance);
    }

    /** Whether any triangle at a point of the surface reaches out along a normal there. At a true edge none does. */
    private boolean risesTowards(Vector3d point, Vector3d normal) {
        double[] at = {point.x, point.y, point.z, point.x, point.y, point.z, point.x, point.y, point.z};
        double[] region = {
            point.x - reach, point.y - reach, point.z - reach, point.x + reach, point.y + reach, point.z + reach
        };
        ClosestPoints closest = new ClosestPoints();
        // Nothing may be thrown through Bullet, so this search has no caller and no time limit.
        Deadline none = Caller.NONE.serve(() -> new Deadline(ChronoUnit.FOREVER.getDuration()));
        return tree.anyNear(region, matrix, none, other -> {
            boolean rises = false;
            for (int i = 0; i < 3; i++) {
                Vector3d towards = corner(other, i).sub(point);
                rises |= towards.dot(normal) > LEAN * towards.length() + reach;
            }
            return rises && closest.squaredDistance(at, other, reach * reach) < reach * reach;
        });
    }

    private static Vector3d corner(double[] triangle, int index) {
        return new Vector3d(triangle[3 * index], triangle[3 * index + 1], triangle[3 * index + 2]);
    }
}
