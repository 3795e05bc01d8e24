package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.MATRIX;
import static dev.diorama.scene.NodeTable.NONE;
import static dev.diorama.scene.NodeTable.ROOT;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.Matrices;
import dev.diorama.guard.Limits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The matrix kernel: a node's world matrix is its parent's times its own. */
final class WorldMatrices {
    private final NodeTable nodes;
    private final IntArrayList overflowed = new IntArrayList();
    private long recomputed;

    WorldMatrices(NodeTable nodes) {
        this.nodes = nodes;
    }

    long recomputed() {
        return recomputed;
    }

    /** A node whose matrix is over {@link Limits#LARGEST_NUMBER}, if any. No matrix may be stale. */
    int overflowedNode() {
        // A later change may have mended what a read in mid-transaction found, so each suspect is tried again.
        int suspects = overflowed.size();
        for (int i = 0; i < suspects; i++) {
            int node = overflowed.getInt(i);
            if (nodes.has(node, NodeTable.LIVE)) {
                recompute(node);
                if (overflowed.size() > suspects) {
                    return node;
                }
            }
        }
        return NONE;
    }

    void forgetOverflow() {
        overflowed.clear();
    }

    void recompute(int node) {
        recomputed++;
        if (nodes.has(node, MATRIX)) {
            double[] m = requireNonNull(nodes.matrices.get(node));
            place(node, m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11]);
            return;
        }
        double[] pose = nodes.poses;
        int at = node * NodeTable.POSE_STRIDE;
        double x = pose[at + 3];
        double y = pose[at + 4];
        double z = pose[at + 5];
        double w = pose[at + 6];
        double sx = pose[at + 7];
        double sy = pose[at + 8];
        double sz = pose[at + 9];
        double x2 = x + x;
        double y2 = y + y;
        double z2 = z + z;
        place(
                node,
                (1 - y * y2 - z * z2) * sx,
                (x * y2 + w * z2) * sx,
                (x * z2 - w * y2) * sx,
                (x * y2 - w * z2) * sy,
                (1 - x * x2 - z * z2) * sy,
                (y * z2 + w * x2) * sy,
                (x * z2 + w * y2) * sz,
                (y * z2 - w * x2) * sz,
                (1 - x * x2 - y * y2) * sz,
                pose[at],
                pose[at + 1],
                pose[at + 2]);
    }

    /** Takes the local matrix by columns, in registers. */
    private void place(
            int node,
            double xx,
            double xy,
            double xz,
            double yx,
            double yy,
            double yz,
            double zx,
            double zy,
            double zz,
            double tx,
            double ty,
            double tz) {
        double[] m = nodes.worlds;
        int at = node * Matrices.STRIDE;
        int parent = nodes.parent(node);
        if (parent == ROOT) {
            m[at] = xx;
            m[at + 1] = xy;
            m[at + 2] = xz;
            m[at + 3] = yx;
            m[at + 4] = yy;
            m[at + 5] = yz;
            m[at + 6] = zx;
            m[at + 7] = zy;
            m[at + 8] = zz;
            m[at + 9] = tx;
            m[at + 10] = ty;
            m[at + 11] = tz;
            return;
        }
        int from = parent * Matrices.STRIDE;
        double size = 0;
        for (int row = 0; row < 3; row++) {
            double a = m[from + row];
            double b = m[from + 3 + row];
            double c = m[from + 6 + row];
            double x = a * xx + b * xy + c * xz;
            double y = a * yx + b * yy + c * yz;
            double z = a * zx + b * zy + c * zz;
            double t = a * tx + b * ty + c * tz + m[from + 9 + row];
            m[at + row] = x;
            m[at + 3 + row] = y;
            m[at + 6 + row] = z;
            m[at + 9 + row] = t;
            size += Math.abs(x) + Math.abs(y) + (Math.abs(z) + Math.abs(t));
        }
        if (size > Limits.LARGEST_NUMBER) {
            checkOverflow(node);
        }
    }

    /** Scales multiply down a chain. The write will be refused, and until then no infinity may reach the boxes. */
    private void checkOverflow(int node) {
        int at = node * Matrices.STRIDE;
        if (Arrays.stream(nodes.worlds, at, at + Matrices.STRIDE).anyMatch(m -> Math.abs(m) > Limits.LARGEST_NUMBER)) {
            overflowed.add(node);
            Arrays.fill(nodes.worlds, at, at + Matrices.STRIDE, 0);
        }
    }
}
