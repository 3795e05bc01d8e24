package dev.diorama.geometry.intersect;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.Primitive;

/** Finds where a ray meets a mesh under any matrix. One serves one thread, and allocates nothing. */
public final class MeshCaster {
    /** The volume between a matrix's columns, as a share of their lengths' product, below which no inverse is trusted. */
    private static final double FLATTEST = 1e-3;

    private static final double ROUNDING = 0x1p-44;

    /** Which parts of triangles can be hit. */
    public enum Faces {
        BOTH,
        FRONT,
        EDGES
    }

    /** Takes the hits, which come in no particular order. */
    public interface Sink {
        /** Hits beyond this are not wanted. */
        double far();

        /** {@code front} is whether the ray meets the side that the normal points to, which a mirror does not change */
        void face(int triangle, double distance, boolean front);

        /** The ray passes near the point at {@code share} of the way from one of an item's corners to the next. */
        void near(int item, double distance, int corner, double share);
    }

    private final Ray ray;
    private final Sink sink;
    private final Slabs slabs = new Slabs();
    private final double[] toRay = new double[Matrices.STRIDE];
    private final double[] inverse = new double[9];
    private final double[] box = new double[Boxes.STRIDE];
    private final double[] corners = new double[9];
    private final int[] waiting = new int[Bvh.DEEPEST + 2];
    private final double[] entries = new double[Bvh.DEEPEST + 2];

    // The cast under way.
    private Faces faces = Faces.BOTH;
    private double radius;
    private double halfScale;
    private boolean mirrored;
    private boolean usesSlabs;

    public MeshCaster(Ray ray, Sink sink) {
        this.ray = ray;
        this.sink = sink;
    }

    /** {@code reach} is how near, in the ray's widths, it must pass to a point or a line */
    public void cast(MeshBvh mesh, double[] matrix, Faces hittable, double reach) {
        boolean solid = mesh.primitive == Primitive.TRIANGLES && hittable != Faces.EDGES;
        double determinant = Affine.determinant(matrix);
        faces = hittable;
        radius = solid ? 0 : reach;
        mirrored = determinant < 0;
        halfScale = mesh.sizes == null ? 0 : particleScale(matrix) / 2;
        usesSlabs = solid && aimSlabs(matrix, determinant);
        Affine.relative(ray.axes, ray.origin, matrix, toRay);

        Bvh branches = mesh.branches;
        int count = push(0, Bvh.ROOT, entry(mesh, Bvh.ROOT));
        while (count > 0) {
            int branch = waiting[--count];
            if (entries[count] > sink.far()) {
                continue;
            }
            int first = branches.first(branch);
            if (branches.isLeaf(branch)) {
                for (int i = first; i < branches.end(branch); i++) {
                    test(mesh, branches.item(i), solid);
                }
            } else {
                double left = entry(mesh, first);
                double right = entry(mesh, first + 1);
                count = left < right
                        ? push(push(count, first + 1, right), first, left)
                        : push(push(count, first, left), first + 1, right);
            }
        }
    }

    /** By how much a matrix enlarges particles. */
    public static double particleScale(double[] m) {
        return Math.sqrt(
                Math.max(Affine.squaredLength(m, 0), Math.max(Affine.squaredLength(m, 1), Affine.squaredLength(m, 2))));
    }

    private int push(int count, int branch, double entry) {
        waiting[count] = branch;
        entries[count] = entry;
        return Double.isNaN(entry) ? count : count + 1;
    }

    /** Takes the ray into the mesh's space, where the boxes are tightest, unless the matrix is too flat for that. */
    private boolean aimSlabs(double[] m, double determinant) {
        if (!hasTrustedInverse(m, determinant)) {
            return false;
        }
        Affine.invertAxes(m, determinant, inverse);
        double x = ray.origin[0] - m[9];
        double y = ray.origin[1] - m[10];
        double z = ray.origin[2] - m[11];
        double largest = 0;
        for (int i = 0; i < 9; i++) {
            largest += Math.abs(inverse[i]);
        }
        double[] d = ray.direction;
        slabs.aim(
                local(0, x, y, z),
                local(1, x, y, z),
                local(2, x, y, z),
                local(0, d[0], d[1], d[2]),
                local(1, d[0], d[1], d[2]),
                local(2, d[0], d[1], d[2]),
                ROUNDING * largest * (Math.abs(x) + Math.abs(y) + Math.abs(z)));
        return true;
    }

    static boolean hasTrustedInverse(double[] m, double determinant) {
        double lengths = Affine.squaredLength(m, 0) * Affine.squaredLength(m, 1) * Affine.squaredLength(m, 2);
        return lengths > Double.MIN_NORMAL && determinant * determinant > FLATTEST * FLATTEST * lengths;
    }

    private double local(int row, double x, double y, double z) {
        return inverse[row] * x + inverse[3 + row] * y + inverse[6 + row] * z;
    }

    private double entry(MeshBvh mesh, int branch) {
        if (usesSlabs) {
            return mesh.branches.entry(branch, slabs, ray.near(), sink.far());
        }
        mesh.box(branch, toRay, box);
        double reach = Math.max(radius * ray.unitAt(box[5]), halfScale * mesh.largestSize);
        boolean meets =
                box[0] <= reach && box[1] <= reach && box[3] >= -reach && box[4] >= -reach && box[5] >= ray.near();
        return meets ? box[2] : Slabs.MISS;
    }

    private void test(MeshBvh mesh, int item, boolean solid) {
        mesh.corners(item, toRay, corners);
        if (solid) {
            testTriangle(item);
        } else if (mesh.primitive == Primitive.POINTS) {
            testPoint(item, halfScale * mesh.size(item));
        } else {
            for (int corner = mesh.primitive == Primitive.LINES ? 0 : 2; corner >= 0; corner--) {
                testSegment(item, corner);
            }
        }
    }

    /** Two triangles compute the same number for the edge between them, with opposite signs, so no ray slips through. */
    private void testTriangle(int item) {
        double[] p = corners;
        double u = p[3] * p[7] - p[4] * p[6];
        double v = p[6] * p[1] - p[7] * p[0];
        double w = p[0] * p[4] - p[1] * p[3];
        double area = u + v + w;
        if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || area == 0) {
            return;
        }
        boolean front = (area < 0) != mirrored;
        double distance = p[2] + (v * (p[5] - p[2]) + w * (p[8] - p[2])) / area;
        if (isWanted(distance) && (front || faces == Faces.BOTH)) {
            sink.face(item, distance, front);
        }
    }

    private void testPoint(int item, double halfSize) {
        double x = Math.abs(corners[0]);
        double y = Math.abs(corners[1]);
        double offset = ray.isPixel ? Math.max(x, y) : Math.sqrt(x * x + y * y);
        if (isWanted(corners[2]) && offset <= Math.max(radius * ray.unitAt(corners[2]), halfSize)) {
            sink.near(item, corners[2], 0, 0);
        }
    }

    /** Cuts the segment to the ray's length, and finds its point that looks nearest to the ray. */
    private void testSegment(int item, int corner) {
        int a = corner * 3;
        int b = (a + 3) % 9;
        double rise = corners[b + 2] - corners[a + 2];
        double atNear = (ray.near() - corners[a + 2]) / rise;
        double atFar = (ray.far() - corners[a + 2]) / rise;
        // From the end nearer the origin, which is then the hit if the segment runs along the ray.
        double from = rise == 0 ? 0 : rise > 0 ? Math.max(0, atNear) : Math.min(1, atNear);
        double to = rise == 0 ? 1 : rise > 0 ? Math.min(1, atFar) : Math.max(0, atFar);
        if (rise < 0 ? from < to : from > to) {
            return;
        }
        double fromUnit = ray.unitAt(between(a + 2, b + 2, from));
        double toUnit = ray.unitAt(between(a + 2, b + 2, to));
        double x = between(a, b, from) / fromUnit;
        double y = between(a + 1, b + 1, from) / fromUnit;
        double runX = between(a, b, to) / toUnit - x;
        double runY = between(a + 1, b + 1, to) / toUnit - y;
        double run = runX * runX + runY * runY;
        double seen = run == 0 ? 0 : Math.max(0, Math.min(1, -(x * runX + y * runY) / run));
        double share = from + (to - from) * seen * fromUnit / (seen * fromUnit + (1 - seen) * toUnit);
        double distance = between(a + 2, b + 2, share);
        if (rise != 0) {
            distance = Math.max(ray.near(), Math.min(ray.far(), distance));
        }
        if (isWanted(distance) && Math.hypot(x + seen * runX, y + seen * runY) <= radius) {
            sink.near(item, distance, corner, share);
        }
    }

    private double between(int from, int to, double share) {
        return corners[from] + share * (corners[to] - corners[from]);
    }

    private boolean isWanted(double distance) {
        return distance >= ray.near() && distance <= sink.far();
    }
}
