package dev.diorama.geometry.intersect;

import dev.diorama.geometry.convex.ConvexSolid;
import dev.diorama.geometry.convex.Cores;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.ClosestPoints;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.guard.Deadline;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A solid box or ball under any matrix, which may stretch and shear it. Meshes are tested in its own space. */
public final class Solid {
    private final double[] axes = new double[9];
    private final double[] center;
    private final double[] matrix;
    private final Vec3 half;
    private final boolean round;
    private final double[] worldBox = new double[Boxes.STRIDE];

    private Solid(double[] matrix, Vec3 halfSize, boolean round) {
        this.round = round;
        this.matrix = matrix.clone();
        this.center = Arrays.copyOfRange(matrix, 9, Matrices.STRIDE);
        Affine.invertAxes(matrix, Affine.determinant(matrix), axes);
        double[] centered = Boxes.of(Vec3.ZERO, halfSize);
        Boxes.transform(centered, 0, matrix, 0, worldBox, 0);
        // What touches the surface counts, whichever way its coordinates were rounded.
        double slack = Boxes.slack(worldBox);
        double[] own = new double[3];
        for (int row = 0; row < 3; row++) {
            own[row] = centered[3 + row]
                    + slack * (Math.abs(axes[row]) + Math.abs(axes[3 + row]) + Math.abs(axes[6 + row]));
            worldBox[row] -= 2 * slack;
            worldBox[3 + row] += 2 * slack;
        }
        this.half = new Vec3(own[0], own[1], own[2]);
    }

    public static Solid box(Aabb box) {
        return new Solid(Affine.translation(box.center()), box.halfSize(), false);
    }

    public static Solid ball(Vec3 center, double radius) {
        return new Solid(Affine.translation(center), new Vec3(radius, radius, radius), true);
    }

    /** A box or ball around the origin of a packed matrix; null if the matrix presses it flat. */
    public static @Nullable Solid placed(double[] matrix, Vec3 halfSize, boolean round) {
        return Math.abs(Affine.determinant(matrix)) < 1e-100 ? null : new Solid(matrix, halfSize, round);
    }

    public ConvexSolid asConvex() {
        return round
                ? new ConvexSolid(List.of(new Cores.Frustum(0, 0, 0, 0)), half.x(), matrix)
                : new ConvexSolid(
                        List.of(Cores.box(Boxes.of(Vec3.of(half.toJoml().negate()), half))), 0, matrix);
    }

    /** Whether a packed world box touches the box around the volume. */
    public boolean mayTouch(double[] box) {
        return Boxes.squaredGap(box, 0, worldBox, 0) == 0;
    }

    /** Whether a world point is in the volume. */
    public boolean contains(double x, double y, double z) {
        double a = x - center[0];
        double b = y - center[1];
        double c = z - center[2];
        return holds(
                axes[0] * a + axes[3] * b + axes[6] * c,
                axes[1] * a + axes[4] * b + axes[7] * c,
                axes[2] * a + axes[5] * b + axes[8] * c);
    }

    /** Whether all of a packed world box is in the volume, which is convex. */
    public boolean encloses(double[] box) {
        for (int corner = 0; corner < 8; corner++) {
            if (!contains(box[corner % 2 * 3], box[1 + corner / 2 % 2 * 3], box[2 + corner / 4 * 3])) {
                return false;
            }
        }
        return true;
    }

    /** Whether any of a mesh's points, lines or triangles touches the volume or lies within it. */
    public boolean touches(MeshBvh mesh, double[] matrix, Deadline deadline) {
        double[] m = new double[Matrices.STRIDE];
        Affine.relative(axes, center, matrix, m);
        double[] region = Boxes.of(Vec3.of(half.toJoml().negate()), half);
        if (!round) {
            return mesh.anyNear(region, m, deadline, this::meetsBox);
        }
        ClosestPoints closest = new ClosestPoints();
        double[] middle = new double[9];
        double beyond = Math.nextUp(half.x() * half.x());
        return mesh.anyNear(region, m, deadline, corners -> closest.squaredDistance(middle, corners, beyond) < beyond);
    }

    private boolean holds(double x, double y, double z) {
        return round
                ? x * x + y * y + z * z <= half.x() * half.x()
                : Math.abs(x) <= half.x() && Math.abs(y) <= half.y() && Math.abs(z) <= half.z();
    }

    /** Two convex things are apart only if that shows along a face's normal, or across an edge of each. */
    private boolean meetsBox(double[] p) {
        if (holds(p[0], p[1], p[2])) {
            return true;
        }
        if (separates(p, 1, 0, 0) || separates(p, 0, 1, 0) || separates(p, 0, 0, 1)) {
            return false;
        }
        for (int at = 0; at < 9; at += 3) {
            int next = (at + 3) % 9;
            double x = p[next] - p[at];
            double y = p[next + 1] - p[at + 1];
            double z = p[next + 2] - p[at + 2];
            if (separates(p, 0, -z, y) || separates(p, z, 0, -x) || separates(p, -y, x, 0)) {
                return false;
            }
        }
        Vector3d normal =
                new Vector3d(p[3] - p[0], p[4] - p[1], p[5] - p[2]).cross(p[6] - p[0], p[7] - p[1], p[8] - p[2]);
        return !separates(p, normal.x, normal.y, normal.z);
    }

    private boolean separates(double[] p, double x, double y, double z) {
        double a = p[0] * x + p[1] * y + p[2] * z;
        double b = p[3] * x + p[4] * y + p[5] * z;
        double c = p[6] * x + p[7] * y + p[8] * z;
        double reach = half.x() * Math.abs(x) + half.y() * Math.abs(y) + half.z() * Math.abs(z);
        return Math.min(a, Math.min(b, c)) > reach || Math.max(a, Math.max(b, c)) < -reach;
    }
}
