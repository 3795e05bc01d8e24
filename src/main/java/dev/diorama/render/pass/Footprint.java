package dev.diorama.render.pass;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The square of floor under a picture's solid items, with room around them for a shadow.
 *
 * @param projection from the world to the clip space of a parallel view up from the floor, as deep as it is wide
 */
public record Footprint(Matrix4d projection) {
    /** The square's side over the longer side of what stands on it. */
    private static final double MARGIN = 1.8;

    /** Null if nothing is solid, or the camera is not above the floor. */
    public static @Nullable Footprint of(DrawList list) {
        UpAxis up = list.display().up();
        Aabb bounds = solidBounds(list.items());
        if (bounds == null) {
            return null;
        }
        Vector3d upward = up.up().toJoml();
        Vector3d size = bounds.max().toJoml().sub(bounds.min().toJoml());
        double height = size.dot(upward);
        double side =
                MARGIN * Math.max(Math.max(size.x, Math.abs(size.dot(up.front().toJoml()))), height / 2);
        // A hair lower, so that what lies flat on the floor is above it.
        Vector3d center = bounds.center().toJoml().fma(-height / 2 - side * 1e-4, upward);
        ViewCamera camera = list.camera();
        Vector3d toEye = camera.isOrthographic()
                ? camera.back().toJoml()
                : camera.eye().toJoml().sub(center);
        if (side == 0 || toEye.dot(upward) <= 0) {
            return null;
        }
        Matrix4d projection = new Matrix4d()
                .ortho(-side / 2, side / 2, -side / 2, side / 2, 0, side)
                .lookAlong(upward, up.front().toJoml())
                .translate(center.negate(new Vector3d()));
        return new Footprint(projection);
    }

    private static @Nullable Aabb solidBounds(DrawItems items) {
        double[] box = Boxes.newEmpty();
        double[] matrix = new double[Matrices.STRIDE];
        for (int item = 0; item < items.size(); item++) {
            Mesh mesh = items.part(item).geometry().mesh();
            MeshPose pose = items.pose(item);
            if (mesh.primitive() == Primitive.TRIANGLES) {
                items.meshMatrix(item, matrix, 0);
                (pose == null ? mesh : mesh.deformed(pose)).includeIn(box, matrix);
            }
        }
        return Boxes.toAabb(box, 0);
    }
}
