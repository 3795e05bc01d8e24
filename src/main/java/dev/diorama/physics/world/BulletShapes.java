package dev.diorama.physics.world;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.CapsuleCollisionShape;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.CompoundCollisionShape;
import com.jme3.bullet.collision.shapes.ConeCollisionShape;
import com.jme3.bullet.collision.shapes.CylinderCollisionShape;
import com.jme3.bullet.collision.shapes.HullCollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.collision.shapes.infos.IndexedMesh;
import com.jme3.math.Vector3f;
import com.jme3.util.BufferUtils;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.form.Frame;
import dev.diorama.physics.form.Piece;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Makes Bullet's shapes. Its margins, 4 cm by default, are fitted to each. */
final class BulletShapes {
    /** A box or a cylinder has its margin inside, where it rounds the edges. */
    private static final double INNER_MARGIN_SHARE = 0.02;

    private static final double LARGEST_INNER_MARGIN = 4e-3;

    /** The others have theirs outside, where it shows as a gap. */
    private static final double OUTER_MARGIN_SHARE = 0.01;

    private static final double LARGEST_OUTER_MARGIN = 2e-4;
    private static final double SMALLEST_MARGIN = 1e-9;
    static final float TRIANGLE_MARGIN = 1e-4f;

    private BulletShapes() {}

    /** The pieces as one shape, whose origin is {@code center}. */
    static CollisionShape of(List<Piece> pieces, Frame center) {
        Piece first = pieces.get(0);
        if (pieces.size() == 1 && first instanceof Piece.Hull) {
            return hull(first, center.relative(first.frame()));
        }
        if (pieces.size() == 1 && first.frame().equals(center) && shift(first) == 0) {
            return convex(first);
        }
        CompoundCollisionShape compound = new CompoundCollisionShape(pieces.size());
        for (Piece piece : pieces) {
            Frame frame = center.relative(piece.frame());
            compound.addChildShape(
                    convex(piece),
                    Jme.floats(frame.place(new Vector3d(0, shift(piece), 0))),
                    Jme.floats(frame.rotation()));
        }
        compound.setMargin(TRIANGLE_MARGIN);
        return compound;
    }

    /** Nine floats for each triangle. */
    static CollisionShape triangles(float[] corners) {
        IndexedMesh mesh = new IndexedMesh(
                BufferUtils.createFloatBuffer(corners),
                BufferUtils.createIntBuffer(
                        IntStream.range(0, corners.length / 3).toArray()));
        CollisionShape shape = new MeshCollisionShape(false, mesh);
        shape.setMargin(TRIANGLE_MARGIN);
        // The binding's own filter of contacts at seams drops them, and with a thin margin misses most. See
        // InternalEdges.
        shape.setContactFilterEnabled(false);
        return shape;
    }

    /** Bullet's cone has its origin halfway up, above its centre of mass. */
    private static double shift(Piece piece) {
        return piece instanceof Piece.Round round && round.profile() == Piece.Round.Profile.CONE
                ? round.halfLength() / 2
                : 0;
    }

    private static CollisionShape convex(Piece piece) {
        if (piece instanceof Piece.Box box) {
            return inner(new BoxCollisionShape(Jme.floats(box.half())), piece);
        }
        if (!(piece instanceof Piece.Round round)) {
            return hull(piece, Frame.IDENTITY);
        }
        float radius = (float) round.radius();
        float length = (float) (2 * round.halfLength());
        return switch (round.profile()) {
            case CAPSULE -> length == 0 ? new SphereCollisionShape(radius) : new CapsuleCollisionShape(radius, length);
            case CYLINDER -> inner(new CylinderCollisionShape(radius, length, PhysicsSpace.AXIS_Y), piece);
            case CONE -> outer(new ConeCollisionShape(radius, length), piece);
        };
    }

    private static CollisionShape hull(Piece piece, Frame frame) {
        double[] points = piece.points();
        List<Vector3f> placed = IntStream.range(0, points.length / 3)
                .mapToObj(i ->
                        Jme.floats(frame.place(new Vector3d(points[3 * i], points[3 * i + 1], points[3 * i + 2]))))
                .toList();
        HullCollisionShape hull = new HullCollisionShape(placed);
        outer(hull, piece);
        // The AABB that a hull keeps was made with the default margin. Scaling makes it anew.
        hull.setScale(1);
        return hull;
    }

    private static CollisionShape inner(CollisionShape shape, Piece piece) {
        shape.setMargin((float)
                Math.max(Float.MIN_NORMAL, Math.min(LARGEST_INNER_MARGIN, INNER_MARGIN_SHARE * piece.innerRadius())));
        return shape;
    }

    private static CollisionShape outer(CollisionShape shape, Piece piece) {
        shape.setMargin((float)
                Math.max(SMALLEST_MARGIN, Math.min(LARGEST_OUTER_MARGIN, OUTER_MARGIN_SHARE * piece.innerRadius())));
        return shape;
    }
}
