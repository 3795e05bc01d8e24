package dev.diorama.scene;

import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import java.util.function.UnaryOperator;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Takes points, vectors, normals and planes from one node's space to another's. The root's space is the world. */
public final class Spaces {
    private final SpatialIndex index;
    private final int from;
    private final int to;
    private final Matrix4d matrix;

    /** Refuses if nothing can be told in {@code to}'s space. */
    public Spaces(SpatialIndex index, int from, int to) {
        this.index = index;
        this.from = from;
        this.to = to;
        this.matrix = Poses.relative(index.worldMatrix(from), invertible(to));
    }

    public Matrix4d matrix() {
        return new Matrix4d(matrix);
    }

    public WorldPose pose() {
        return WorldPose.of(
                matrix,
                Quat.of(index.worldRotation(to)
                        .toJoml()
                        .conjugate()
                        .mul(index.worldRotation(from).toJoml())));
    }

    public Vec3 point(Vec3 point) {
        return Vec3.of(matrix.transformPosition(point.toJoml()));
    }

    public Vec3 vector(Vec3 vector) {
        return Vec3.of(matrix.transformDirection(vector.toJoml()));
    }

    /** The function that gives a plane's image, with a unit normal. What was on its positive side still is. */
    public UnaryOperator<Plane> planes() {
        // A plane's equation holds of x, so its image's holds of M⁻¹x.
        Matrix4d back = Poses.relative(index.worldMatrix(to), invertible(from));
        Matrix3d transposed = back.transpose3x3(new Matrix3d());
        Vector3d shift = back.getTranslation(new Vector3d());
        return plane -> {
            Vector3d normal = transposed.transform(plane.normal().toJoml());
            return Plane.normalized(
                    normal.x,
                    normal.y,
                    normal.z,
                    plane.offset() - shift.dot(plane.normal().toJoml()));
        };
    }

    private Matrix4d invertible(int node) {
        Matrix4d world = index.worldMatrix(node);
        if (Poses.isSingular(world)) {
            throw Refusal.conflict("The space of node " + Refusal.quote(index.id(node))
                    + " is collapsed by a scale of zero, so it cannot be undone.");
        }
        return world;
    }
}
