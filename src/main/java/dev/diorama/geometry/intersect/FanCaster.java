package dev.diorama.geometry.intersect;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.mesh.MeshBvh;
/**
 * Finds the nearest triangle of one mesh along many rays from one point. All that does not depend on a ray's direction
 * is done once, which makes it several times as fast as {@link MeshCaster}. One serves one thread, and allocates nothing.
 */
public final class FanCaster {
    private static final double ROUNDING = 0x1p-44;

    /** Stands in for a zero, so that a ray along a box's side multiplies no zero by infinity. */
    private static final double LEAST_STEP = 1e-200;

    private final double[] inverse = new double[9];
    private final int[] waiting = new int[Bvh.DEEPEST + 2];
    private final double[] entries = new double[Bvh.DEEPEST + 2];

    // In the mesh's space.
    private final double[] origin = new double[3];
    private final double[] step = new double[3];
    private double margin;

    /** Readies it for a mesh under a packed matrix. Returns false if that is too flat to be undone. */
    public boolean place(MeshBvh mesh, double[] m, double[] from) {
        double determinant = Affine.determinant(m);
        if (!MeshCaster.hasTrustedInverse(m, determinant)) {
            return false;
        }
        Affine.invertAxes(m, determinant, inverse);
        toMesh(from[0] - m[9], from[1] - m[10], from[2] - m[11], origin);
        double reach = 0;
        for (int side = 0; side < Boxes.STRIDE; side++) {
            reach += Math.abs(mesh.branches.boxes[side]) + Math.abs(origin[side % 3]);
        }
        margin = ROUNDING * reach;
        return true;
    }

    /** The distance to the nearest triangle from {@code near} to {@code far} along a unit direction, or infinity. */
    public double cast(MeshBvh mesh, double[] direction, double near, double far) {
        toMesh(direction[0], direction[1], direction[2], step);
        double perX = reciprocal(step[0]);
        double perY = reciprocal(step[1]);
        double perZ = reciprocal(step[2]);
        // The sides by which the ray enters and leaves any box, each moved outwards by the margin.
        int inX = perX < 0 ? 3 : 0;
        int inY = perY < 0 ? 4 : 1;
        int inZ = perZ < 0 ? 5 : 2;
        double beforeX = origin[0] + Math.copySign(margin, perX);
        double beforeY = origin[1] + Math.copySign(margin, perY);
        double beforeZ = origin[2] + Math.copySign(margin, perZ);
        double afterX = origin[0] - Math.copySign(margin, perX);
        double afterY = origin[1] - Math.copySign(margin, perY);
        double afterZ = origin[2] - Math.copySign(margin, perZ);

        Bvh branches = mesh.branches;
        double[] boxes = branches.boxes;
        double nearest = Double.POSITIVE_INFINITY;
        double limit = far;
        waiting[0] = Bvh.ROOT;
        entries[0] = near;
        for (int count = 1; count > 0; ) {
            int branch = waiting[--count];
            if (entries[count] > limit) {
                continue;
            }
            int first = branches.first(branch);
            if (branches.isLeaf(branch)) {
                nearest = Math.min(nearest, nearestInLeaf(mesh, first, branches.end(branch), near, limit));
                limit = Math.min(limit, nearest);
                continue;
            }
            int before = count;
            for (int child = first; child < first + 2; child++) {
                int at = child * Boxes.STRIDE;
                double in = larger(
                        larger((boxes[at + inX] - beforeX) * perX, (boxes[at + inY] - beforeY) * perY),
                        larger((boxes[at + inZ] - beforeZ) * perZ, near));
                double out = smaller(
                        smaller((boxes[at + 3 - inX] - afterX) * perX, (boxes[at + 5 - inY] - afterY) * perY),
                        smaller((boxes[at + 7 - inZ] - afterZ) * perZ, limit));
                if (in <= out) {
                    waiting[count] = child;
                    entries[count++] = in;
                }
            }
            // The nearer child goes on top.
            if (count == before + 2 && entries[before] < entries[before + 1]) {
                double entry = entries[before];
                entries[before] = entries[before + 1];
                entries[before + 1] = entry;
                waiting[before] = first + 1;
                waiting[before + 1] = first;
            }
        }
        return nearest;
    }

    /**
     * Slides the corners along the ray onto a plane through its origin. Two triangles then compute the same number for
     * the edge between them, with opposite signs, so no ray slips through.
     */
    private double nearestInLeaf(MeshBvh mesh, int from, int to, double near, double far) {
        int z = Math.abs(step[0]) > Math.abs(step[1]) ? 0 : 1;
        z = Math.abs(step[2]) > Math.abs(step[z]) ? 2 : z;
        int x = z == 0 ? 1 : 0;
        int y = z == 2 ? 1 : 2;
        double perZ = 1 / step[z];
        double slopeX = step[x] * perZ;
        double slopeY = step[y] * perZ;
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = from; i < to; i++) {
            int triangle = mesh.branches.item(i);
            double az = mesh.coordinate(triangle, 0, z) - origin[z];
            double bz = mesh.coordinate(triangle, 1, z) - origin[z];
            double cz = mesh.coordinate(triangle, 2, z) - origin[z];
            double ax = mesh.coordinate(triangle, 0, x) - origin[x] - slopeX * az;
            double ay = mesh.coordinate(triangle, 0, y) - origin[y] - slopeY * az;
            double bx = mesh.coordinate(triangle, 1, x) - origin[x] - slopeX * bz;
            double by = mesh.coordinate(triangle, 1, y) - origin[y] - slopeY * bz;
            double cx = mesh.coordinate(triangle, 2, x) - origin[x] - slopeX * cz;
            double cy = mesh.coordinate(triangle, 2, y) - origin[y] - slopeY * cz;
            double u = bx * cy - by * cx;
            double v = cx * ay - cy * ax;
            double w = ax * by - ay * bx;
            double area = u + v + w;
            if (((u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0)) && area != 0) {
                double distance = (az + (v * (bz - az) + w * (cz - az)) / area) * perZ;
                nearest = distance >= near && distance <= far ? Math.min(nearest, distance) : nearest;
            }
        }
        return nearest;
    }

    private void toMesh(double x, double y, double z, double[] dest) {
        for (int row = 0; row < 3; row++) {
            dest[row] = inverse[row] * x + inverse[3 + row] * y + inverse[6 + row] * z;
        }
    }

    private static double reciprocal(double step) {
        return 1 / (Math.abs(step) < LEAST_STEP ? LEAST_STEP : step);
    }

    /** {@link Math#max} also sorts out NaN and −0, and takes several times as long. */
    private static double larger(double a, double b) {
        return a > b ? a : b;
    }

    private static double smaller(double a, double b) {
        return a < b ? a : b;
    }
}
