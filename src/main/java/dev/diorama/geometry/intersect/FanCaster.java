package dev.diorama.geometry.intersect;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.guard.Deadline;
import java.util.Arrays;

/**
 * Finds the nearest triangle of one mesh along many rays from one point. The rays go down the mesh's tree together, and
 * each branch sifts those that reached its parent. So a box or a triangle is loaded once for all of them. One
 * serves one thread.
 */
public final class FanCaster {
    /** More rays share more of the tree, but no longer fit in the cache. */
    public static final int MOST_RAYS = 2048;

    private static final double ROUNDING = 0x1p-44;

    /** Stands in for a zero, so that a ray along a box's side multiplies no zero by infinity. */
    private static final double LEAST_STEP = 1e-200;

    private final double[] inverse = new double[9];
    private final double[] corners = new double[9 * MeshBvh.LEAF_SIZE];

    // In the mesh's space.
    private final double[] origin = new double[3];
    private double margin;

    // Of each ray: its direction, the inverses of that, the axis on which it is quickest, and how far it goes.
    private final double[] steps = new double[3 * MOST_RAYS];
    private final double[][] perStep = new double[3][MOST_RAYS];
    private final int[] mainAxes = new int[MOST_RAYS];
    private final double[] fars = new double[MOST_RAYS];
    private final boolean[] hit = new boolean[MOST_RAYS];
    private int count;

    // An octant has a bit for each axis along which a ray goes backwards. Rays of one enter a box by the same sides.
    private final int[] octants = new int[MOST_RAYS];
    private int octantsInUse;
    private int octant;

    /** The rays that have reached each branch on the way down, one list after another. */
    private int[] lists = new int[4 * MOST_RAYS];

    /** Readies it for a mesh under a packed matrix. Returns false if that is too flat to be undone. */
    public boolean place(MeshBvh mesh, double[] m, double[] from) {
        double determinant = Affine.determinant(m);
        if (!MeshCaster.hasTrustedInverse(m, determinant)) {
            return false;
        }
        Affine.invertAxes(m, determinant, inverse);
        toMesh(from[0] - m[9], from[1] - m[10], from[2] - m[11], origin, 0);
        double reach = 0;
        for (int side = 0; side < Boxes.STRIDE; side++) {
            reach += Math.abs(mesh.branches.boxes[side]) + Math.abs(origin[side % 3]);
        }
        margin = ROUNDING * reach;
        return true;
    }

    /** Adds a ray with a unit direction to the next cast, and returns its number there. */
    public int add(double[] direction, double far) {
        int at = 3 * count;
        toMesh(direction[0], direction[1], direction[2], steps, at);
        int main = 0;
        int signs = 0;
        for (int axis = 0; axis < 3; axis++) {
            double length = Math.abs(steps[at + axis]);
            perStep[axis][count] = 1 / (length < LEAST_STEP ? LEAST_STEP : steps[at + axis]);
            main = length > Math.abs(steps[at + main]) ? axis : main;
            signs |= perStep[axis][count] < 0 ? 1 << axis : 0;
        }
        mainAxes[count] = main;
        fars[count] = far;
        hit[count] = false;
        octants[count] = signs;
        octantsInUse |= 1 << signs;
        return count++;
    }

    /** Casts the rays that were added since the last cast, from {@code near} on. Returns how many. */
    public int cast(MeshBvh mesh, double near, Deadline deadline) {
        int cast = count;
        count = 0;
        for (octant = 0; octant < 8; octant++) {
            int end = 0;
            for (int ray = 0; (octantsInUse >> octant & 1) != 0 && ray < cast; ray++) {
                if (octants[ray] == octant) {
                    lists[end++] = ray;
                }
            }
            if (end > 0) {
                descend(mesh, Bvh.ROOT, 0, end, near, deadline);
            }
        }
        octantsInUse = 0;
        return cast;
    }

    /** Of a ray of the last cast; infinite if it met nothing. */
    public double distance(int ray) {
        return hit[ray] ? fars[ray] : Double.POSITIVE_INFINITY;
    }

    private void descend(MeshBvh mesh, int branch, int from, int to, double near, Deadline deadline) {
        Bvh branches = mesh.branches;
        int end = sift(branches.boxes, branch * Boxes.STRIDE, from, to);
        if (end == to) {
            return;
        }
        int first = branches.first(branch);
        if (branches.isLeaf(branch)) {
            deadline.step();
            int triangles = branches.end(branch) - first;
            // All are fetched first, so that the waits for memory overlap.
            for (int i = 0; i < triangles; i++) {
                mesh.cornersFrom(branches.item(first + i), origin, corners, 9 * i);
            }
            for (int place = to; place < end; place++) {
                test(lists[place], triangles, near);
            }
            return;
        }
        int nearer = squaredDistance(branches.boxes, first + 1) < squaredDistance(branches.boxes, first) ? 1 : 0;
        descend(mesh, first + nearer, to, end, near, deadline);
        descend(mesh, first + 1 - nearer, to, end, near, deadline);
    }

    /** Four times that of a box's centre. */
    private double squaredDistance(double[] boxes, int branch) {
        int at = branch * Boxes.STRIDE;
        double x = boxes[at] + boxes[at + 3] - 2 * origin[0];
        double y = boxes[at + 1] + boxes[at + 4] - 2 * origin[1];
        double z = boxes[at + 2] + boxes[at + 5] - 2 * origin[2];
        return x * x + y * y + z * z;
    }

    /** Lists, from {@code to} on, those of the listed rays that may meet a box. Returns where that list ends. */
    private int sift(double[] boxes, int at, int from, int to) {
        double outX = toSide(boxes, at, 0, ~octant);
        double outY = toSide(boxes, at, 1, ~octant);
        double outZ = toSide(boxes, at, 2, ~octant);
        double[] perX = perStep[0];
        double[] perY = perStep[1];
        double[] perZ = perStep[2];
        int first = lists[from];
        if (outX * perX[first] < 0 || outY * perY[first] < 0 || outZ * perZ[first] < 0) {
            return to;
        }
        double inX = toSide(boxes, at, 0, octant);
        double inY = toSide(boxes, at, 1, octant);
        double inZ = toSide(boxes, at, 2, octant);
        if (lists.length < 2 * to - from) {
            lists = Arrays.copyOf(lists, 2 * lists.length);
        }
        int end = to;
        for (int place = from; place < to; place++) {
            int ray = lists[place];
            double x0 = inX * perX[ray];
            double x1 = outX * perX[ray];
            double z0 = inZ * perZ[ray];
            double z1 = outZ * perZ[ray];
            // Neighbours mostly fare alike, so these branches are guessed well.
            if (x0 <= z1 && z0 <= x1) {
                double y0 = inY * perY[ray];
                double y1 = outY * perY[ray];
                double far = fars[ray];
                if (x0 <= y1 && z0 <= y1 && y0 <= x1 && y0 <= z1 && x0 <= far && y0 <= far && z0 <= far) {
                    lists[end++] = ray;
                }
            }
        }
        return end;
    }

    /** From the origin to a box's high side on an axis if that bit of {@code sides} is set, or else to its low side. */
    private double toSide(double[] boxes, int at, int axis, int sides) {
        int high = sides >> axis & 1;
        return boxes[at + axis + 3 * high] - origin[axis] + (2 * high - 1) * margin;
    }

    /**
     * Slides the corners along the ray onto a plane through its origin. Two triangles then compute the same number for
     * the edge between them, with opposite signs, so no ray slips through.
     */
    private void test(int ray, int triangles, double near) {
        int z = mainAxes[ray];
        int x = (z + 1) % 3;
        int y = 3 - x - z;
        double perZ = perStep[z][ray];
        double slopeX = steps[3 * ray + x] * perZ;
        double slopeY = steps[3 * ray + y] * perZ;
        double[] p = corners;
        for (int a = 0, b = 3, c = 6; a < 9 * triangles; a += 9, b += 9, c += 9) {
            double ax = p[a + x] - slopeX * p[a + z];
            double ay = p[a + y] - slopeY * p[a + z];
            double bx = p[b + x] - slopeX * p[b + z];
            double by = p[b + y] - slopeY * p[b + z];
            double cx = p[c + x] - slopeX * p[c + z];
            double cy = p[c + y] - slopeY * p[c + z];
            double u = bx * cy - by * cx;
            double v = cx * ay - cy * ax;
            double w = ax * by - ay * bx;
            if (Math.min(u, Math.min(v, w)) < 0 && Math.max(u, Math.max(v, w)) > 0) {
                continue;
            }
            // A triangle with no area gives NaN.
            double distance = (p[a + z] + (v * (p[b + z] - p[a + z]) + w * (p[c + z] - p[a + z])) / (u + v + w)) * perZ;
            if (distance >= near && distance <= fars[ray]) {
                fars[ray] = distance;
                hit[ray] = true;
            }
        }
    }

    private void toMesh(double x, double y, double z, double[] dest, int at) {
        for (int row = 0; row < 3; row++) {
            dest[at + row] = inverse[row] * x + inverse[3 + row] * y + inverse[6 + row] * z;
        }
    }
}
