package dev.diorama.geometry.mesh;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Cached;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.HeapSizes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.FloatBuffer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A mesh with a tree of boxes over its points, lines or triangles, in the mesh's own space. All its users share it. */
public final class MeshBvh {
    /** The most items in a leaf. */
    public static final int LEAF_SIZE = 4;

    private record Posed(MeshPose pose, MeshBvh tree) {}

    public final Bvh branches;
    public final Primitive primitive;
    public final @Nullable FloatBuffer sizes;
    public final double largestSize;

    private final double[] positions;
    private final int[] indices;
    private final int corners;
    private final Cached<Posed> lastPosed = new Cached<>();

    /** {@code layout} is that of an earlier tree of the mesh, in any pose. */
    MeshBvh(VertexData mesh, Bvh.@Nullable Layout layout) {
        this.primitive = mesh.primitive;
        this.corners = primitive.corners();
        this.positions = mesh.positions;
        this.indices = mesh.indices;
        this.sizes = primitive == Primitive.POINTS ? mesh.extras.sizes() : null;
        int count = indices.length / corners;
        Bvh.requireRoom(count);
        double[] boxes = new double[count * Boxes.STRIDE];
        double largest = 0;
        for (int item = 0; item < count; item++) {
            Boxes.clear(boxes, item * Boxes.STRIDE);
            for (int corner = 0; corner < corners; corner++) {
                int at = indices[item * corners + corner] * 3;
                Boxes.includePoint(boxes, item * Boxes.STRIDE, positions[at], positions[at + 1], positions[at + 2]);
            }
            largest = Math.max(largest, size(item));
        }
        this.largestSize = largest;
        this.branches = layout == null ? Bvh.over(boxes, count, LEAF_SIZE) : layout.around(boxes);
    }

    /** The tree of a mesh as a pose deforms it. The last one is kept, for the queries that follow at the same time. */
    public static MeshBvh of(Mesh mesh, @Nullable MeshPose pose) {
        MeshBvh atRest = mesh.tree();
        if (pose == null || !mesh.has(Attribute.RIG)) {
            return atRest;
        }
        Posed last = atRest.lastPosed.get();
        if (last == null || !last.pose().equals(pose)) {
            Bvh.requireRoom(mesh.vertexCount());
            last = new Posed(pose, new MeshBvh(mesh.deformed(pose).data(), atRest.branches.layout()));
            atRest.lastPosed.set(last, mesh.deformedBytes() + HeapSizes.of(atRest.branches.boxes));
        }
        return last.tree();
    }

    /** A particle's side, in the mesh's units; 0 for anything else. */
    public double size(int item) {
        return sizes == null ? 0 : sizes.get(indices[item]);
    }

    /** Writes an item's three corners under a packed matrix. A line or a point repeats its last. */
    public void corners(int item, double[] m, double[] dest) {
        for (int corner = 0; corner < 3; corner++) {
            int at = indices[item * corners + Math.min(corner, corners - 1)] * 3;
            double x = positions[at];
            double y = positions[at + 1];
            double z = positions[at + 2];
            dest[corner * 3] = m[0] * x + m[3] * y + m[6] * z + m[9];
            dest[corner * 3 + 1] = m[1] * x + m[4] * y + m[7] * z + m[10];
            dest[corner * 3 + 2] = m[2] * x + m[5] * y + m[8] * z + m[11];
        }
    }

    /** Writes a triangle's three corners in the mesh's own space, less an origin. */
    public void cornersFrom(int triangle, double[] origin, double[] dest, int destAt) {
        for (int corner = 0; corner < 3; corner++) {
            int at = indices[triangle * 3 + corner] * 3;
            dest[destAt + corner * 3] = positions[at] - origin[0];
            dest[destAt + corner * 3 + 1] = positions[at + 1] - origin[1];
            dest[destAt + corner * 3 + 2] = positions[at + 2] - origin[2];
        }
    }

    /** Writes the box around a branch's box under a packed matrix. */
    public void box(int branch, double[] m, double[] dest) {
        double[] boxes = branches.boxes;
        int at = branch * Boxes.STRIDE;
        for (int row = 0; row < 3; row++) {
            double low = 0;
            double high = 0;
            // Summed in the order of a corner's terms, so that rounding cannot put a corner outside.
            for (int axis = 0; axis < 3; axis++) {
                double factor = m[axis * 3 + row];
                low += factor * boxes[at + axis + (factor < 0 ? 3 : 0)];
                high += factor * boxes[at + axis + (factor < 0 ? 0 : 3)];
            }
            dest[row] = low + m[9 + row];
            dest[row + 3] = high + m[9 + row];
        }
    }

    /** Whether an item passes a test of its corners. Branches whose boxes do not touch {@code region} are left out. */
    public boolean anyNear(double[] region, double[] m, Deadline deadline, Predicate<double[]> test) {
        double[] box = new double[Boxes.STRIDE];
        double[] placed = new double[9];
        IntArrayList waiting = IntArrayList.of(Bvh.ROOT);
        while (!waiting.isEmpty()) {
            deadline.step();
            int branch = waiting.popInt();
            box(branch, m, box);
            if (Boxes.squaredGap(box, 0, region, 0) > 0) {
                continue;
            }
            if (!branches.isLeaf(branch)) {
                waiting.add(branches.first(branch));
                waiting.add(branches.first(branch) + 1);
                continue;
            }
            for (int i = branches.first(branch); i < branches.end(branch); i++) {
                corners(branches.item(i), m, placed);
                if (test.test(placed)) {
                    return true;
                }
            }
        }
        return false;
    }
}
