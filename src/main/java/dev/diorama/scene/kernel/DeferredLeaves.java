package dev.diorama.scene.kernel;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.guard.Limits;

/**
 * While most of a scene moves again and again, few of its leaves are read between two moves. A sweep then gives a plain leaf
 * no matrix, and only the box around a sphere at its origin. Whoever reads one composes its matrix anew, with the
 * arithmetic of a sweep, and stores nothing in the graph, so readers need no more than the read lock.
 */
public final class DeferredLeaves {
    /** Far more than a matrix's rounding can add to a box. */
    private static final double MARGIN = 1 + 1e-9;

    /** A box, and after it a matrix. */
    private static final ThreadLocal<double[]> SCRATCH =
            ThreadLocal.withInitial(() -> new double[Boxes.STRIDE + Matrices.STRIDE]);

    private DeferredLeaves() {}

    /** Boxes usual siblings in a row of slots. False if the numbers are so large that a matrix might overflow. */
    static boolean boundRun(NodeTable nodes, int fromNode, int toNode, int parent, double[] radii) {
        double[] m = nodes.worlds;
        double[] poses = nodes.poses;
        double[] boxes = nodes.boxes;
        int above = parent * Matrices.STRIDE;
        double tz = m[above + 11];
        double xx = m[above];
        double xy = m[above + 1];
        double xz = m[above + 2];
        double yx = m[above + 3];
        double yy = m[above + 4];
        double yz = m[above + 5];
        double zx = m[above + 6];
        double zy = m[above + 7];
        double zz = m[above + 8];
        double tx = m[above + 9];
        double ty = m[above + 10];
        // How far a unit sphere reaches along each axis of the world.
        double reachX = MARGIN * Math.sqrt(xx * xx + yx * yx + zx * zx);
        double reachY = MARGIN * Math.sqrt(xy * xy + yy * yy + zy * zy);
        double reachZ = MARGIN * Math.sqrt(xz * xz + yz * yz + zz * zz);
        double size = 1;
        for (int node = fromNode; node < toNode; node++) {
            int from = node * NodeTable.POSE_STRIDE;
            double z = poses[from + 2];
            double x = poses[from];
            double y = poses[from + 1];
            double radius = radii[nodes.appearance(node)];
            size += Math.abs(x) + Math.abs(y) + Math.abs(z);
            if (nodes.has(node, NodeTable.SCALED)) {
                double scale = nodes.scales.largest(node);
                radius *= scale;
                size += scale;
            }
            int at = node * Boxes.STRIDE;
            store(boxes, at + 2, xz * x + yz * y + zz * z + tz, radius * reachZ);
            store(boxes, at, xx * x + yx * y + zx * z + tx, radius * reachX);
            store(boxes, at + 1, xy * x + yy * y + zy * z + ty, radius * reachY);
        }
        return (reachX + reachY + reachZ) * size + Math.abs(tx) + Math.abs(ty) + Math.abs(tz)
                <= Limits.LARGEST_NUMBER / 2;
    }

    private static void store(double[] boxes, int at, double center, double half) {
        boxes[at + 3] = center + half;
        boxes[at] = center - half;
    }

    /** Copies any node's world matrix at rest. */
    public static void world(NodeTable nodes, int node, double[] dest, int at) {
        if (nodes.isDeferred(node)) {
            WorldMatrices.world(nodes, node, dest, at);
        } else {
            Matrices.copy(nodes.worlds, node * Matrices.STRIDE, dest, at);
        }
    }

    /** A deferred leaf's tight box, at the start of an array that is good until the thread's next call. */
    public static double[] box(NodeTable nodes, Appearances appearances, int node) {
        double[] scratch = SCRATCH.get();
        WorldMatrices.world(nodes, node, scratch, Boxes.STRIDE);
        Boxes.transform(
                appearances.centeredBoxes, nodes.appearance(node) * Boxes.STRIDE, scratch, Boxes.STRIDE, scratch, 0);
        return scratch;
    }
}
