package dev.diorama.render.dense;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Budget;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.DrawState;
import dev.diorama.render.gpu.Feature;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Tells which items of one picture are dense. What else is in view does not count, short of the limits on all. */
public final class Density implements Batches.Choice {
    /** The most that the square of a triangle's longest edge may be on average, in pixels. Past it GL is as quick, or past twice that if it must shade both faces. */
    private static final double SMALL = 40;

    /** How far from the optical axis a corner may lie, in pixels, so that its steps fit an int. */
    private static final double REACH = 1 << 20;

    /** Their numbers travel as floats. */
    private static final int MOST_ITEMS = 1 << 24;

    private static final Set<Feature> SUPPORTED = EnumSet.of(Feature.LIT, Feature.NORMALS, Feature.COLORS);

    private final ViewCamera camera;
    private final double focalPixels;
    private final Set<Mesh> meshes = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The meshes of dense items stay in the heap while they are drawn. */
    private long bytesLeft = Budget.HEAP.limit() / 8;

    private long trianglesLeft = Integer.MAX_VALUE / 2;

    private Density(ViewCamera camera) {
        this.camera = camera;
        Matrix4d projection = camera.projection();
        focalPixels = Math.max(projection.m00() * camera.drawnWidth(), projection.m11() * camera.drawnHeight()) / 2;
    }

    public static Batches.Choice in(DrawList list) {
        ViewCamera camera = list.camera();
        boolean isPlain = !camera.isOrthographic()
                && camera.lens().bending() == null
                && list.clip().isEmpty();
        return isPlain && list.items().size() <= MOST_ITEMS ? new Density(camera) : Batches.Choice.NONE;
    }

    @Override
    public boolean isDense(DrawState state, double[] matrix) {
        Mesh mesh = state.mesh();
        if (!state.has(Feature.LIT)
                || state.drawnAs() != Primitive.TRIANGLES
                || !SUPPORTED.containsAll(state.features())
                || mesh.primitiveCount() > trianglesLeft) {
            return false;
        }
        long bytes = meshes.contains(mesh) ? 0 : mesh.arrayBytes();
        if (bytes > bytesLeft || !hasSmallTriangles(mesh, matrix, state.cullsBackFaces() ? SMALL : 2 * SMALL)) {
            return false;
        }
        meshes.add(mesh);
        bytesLeft -= bytes;
        trianglesLeft -= mesh.primitiveCount();
        return true;
    }

    /** Also that all of it lies in front of the eye, so that no triangle needs cutting. */
    private boolean hasSmallTriangles(Mesh mesh, double[] m, double squaredPixels) {
        Aabb bounds = requireNonNull(mesh.bounds());
        Vec3 half = bounds.halfSize();
        Vector3d center = bounds.center().toJoml().mulPosition(Matrices.load(m, 0, new Matrix4d()));
        double x = Vector3d.length(m[0], m[1], m[2]);
        double y = Vector3d.length(m[3], m[4], m[5]);
        double z = Vector3d.length(m[6], m[7], m[8]);
        double radius = x * half.x() + y * half.y() + z * half.z();
        double depth = camera.depthOf(center.x, center.y, center.z);
        double nearest =
                depth - depthAlong(m, 0) * half.x() - depthAlong(m, 3) * half.y() - depthAlong(m, 6) * half.z();
        double distance = center.distance(camera.eye().toJoml());
        if (!(nearest > depth / 2 && focalPixels * (distance + radius) < REACH * nearest)) {
            return false;
        }
        // Away from the axis, a wide lens enlarges.
        double pixelsPerUnit = Math.max(x, Math.max(y, z)) * focalPixels * distance / (depth * depth);
        return Clusters.of(mesh).squaredSize * pixelsPerUnit * pixelsPerUnit <= squaredPixels;
    }

    private double depthAlong(double[] m, int axis) {
        Vec3 back = camera.back();
        return Math.abs(m[axis] * back.x() + m[axis + 1] * back.y() + m[axis + 2] * back.z());
    }
}
