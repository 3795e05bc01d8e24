package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.MATRIX;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ROOT;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.guard.Limits;
import dev.diorama.scene.AnimationOverlay;
import dev.diorama.scene.component.Joint;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.joml.Matrix4d;

/** The matrix kernel: a node's world matrix is its parent's times its own. */
public final class WorldMatrices {
    private final NodeTable nodes;
    private final IntArrayList overflowed = new IntArrayList();
    private long recomputed;

    public WorldMatrices(NodeTable nodes) {
        this.nodes = nodes;
    }

    public long recomputed() {
        return recomputed;
    }

    /** A node whose matrix is over {@link Limits#LARGEST_NUMBER}, if any. No matrix may be stale. */
    public int overflowedNode() {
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

    public void forgetOverflow() {
        overflowed.clear();
    }

    /** Takes over what another thread has counted and found. */
    void absorb(WorldMatrices other) {
        recomputed += other.recomputed;
        overflowed.addAll(other.overflowed);
    }

    /**
     * {@link #recompute} and {@link SubtreeAabbs#start} in one, with the same arithmetic, for usual nodes in a row of slots:
     * siblings, or a chain in which each is the parent of the next. The box of one with no geometry is left meaningless.
     * Keeping each matrix in registers saves loads and checks. False if the numbers are so large that those two must check
     * for overflow.
     */
    boolean recomputeWithBoxes(int fromNode, int toNode, int parent, boolean isChain, double[] centered) {
        boolean placed = placeRun(
                nodes, fromNode, toNode, nodes.poses, 0, nodes.worlds, nodes.boxes, 0, parent, isChain, centered);
        recomputed += placed ? toNode - fromNode : 0;
        return placed;
    }

    /**
     * The same for any columns, such as those of an {@link AnimationOverlay}. A node's pose is in the row {@code node +
     * poseShift}, and its results go to {@code node + shift}. {@code parent} is a row too; the root's is always the first.
     */
    public static boolean placeRun(
            NodeTable nodes,
            int fromNode,
            int toNode,
            double[] pose,
            int poseShift,
            double[] m,
            double[] boxes,
            int shift,
            int parent,
            boolean isChain,
            double[] centered) {
        double size = 0;
        for (int node = fromNode; node < toNode; node++) {
            int above = (isChain && node > fromNode ? node + shift - 1 : parent) * Matrices.STRIDE;
            int from = (node + poseShift) * NodeTable.POSE_STRIDE;
            double w = pose[from + 6];
            double tx = pose[from];
            double ty = pose[from + 1];
            double tz = pose[from + 2];
            double x = pose[from + 3];
            double y = pose[from + 4];
            double z = pose[from + 5];
            double x2 = x + x;
            double y2 = y + y;
            double z2 = z + z;
            double xx = 1 - y * y2 - z * z2;
            double xy = x * y2 + w * z2;
            double xz = x * z2 - w * y2;
            double yx = x * y2 - w * z2;
            double yy = 1 - x * x2 - z * z2;
            double yz = y * z2 + w * x2;
            double zx = x * z2 + w * y2;
            double zy = y * z2 - w * x2;
            double zz = 1 - x * x2 - y * y2;
            if (nodes.has(node, NodeTable.SCALED)) {
                double sx = nodes.scales.get(node, 0);
                double sy = nodes.scales.get(node, 1);
                double sz = nodes.scales.get(node, 2);
                xx *= sx;
                xy *= sx;
                xz *= sx;
                yx *= sy;
                yy *= sy;
                yz *= sy;
                zx *= sz;
                zy *= sz;
                zz *= sz;
            }
            int own = nodes.appearance(node) * Boxes.STRIDE;
            boolean offCenter = nodes.has(node, NodeTable.OFF_CENTER);
            int at = (node + shift) * Matrices.STRIDE;
            int box = (node + shift) * Boxes.STRIDE;
            if (above == ROOT) {
                placeRow(m, at, xx, yx, zx, tx, centered, own, offCenter, boxes, box);
                placeRow(m, at + 1, xy, yy, zy, ty, centered, own, offCenter, boxes, box + 1);
                placeRow(m, at + 2, xz, yz, zz, tz, centered, own, offCenter, boxes, box + 2);
                continue;
            }
            double a = m[above];
            double b = m[above + 3];
            double c = m[above + 6];
            size += placeRow(
                    m,
                    at,
                    a * xx + b * xy + c * xz,
                    a * yx + b * yy + c * yz,
                    a * zx + b * zy + c * zz,
                    a * tx + b * ty + c * tz + m[above + 9],
                    centered,
                    own,
                    offCenter,
                    boxes,
                    box);
            a = m[above + 1];
            b = m[above + 4];
            c = m[above + 7];
            size += placeRow(
                    m,
                    at + 1,
                    a * xx + b * xy + c * xz,
                    a * yx + b * yy + c * yz,
                    a * zx + b * zy + c * zz,
                    a * tx + b * ty + c * tz + m[above + 10],
                    centered,
                    own,
                    offCenter,
                    boxes,
                    box + 1);
            a = m[above + 2];
            b = m[above + 5];
            c = m[above + 8];
            size += placeRow(
                    m,
                    at + 2,
                    a * xx + b * xy + c * xz,
                    a * yx + b * yy + c * yz,
                    a * zx + b * zy + c * zz,
                    a * tx + b * ty + c * tz + m[above + 11],
                    centered,
                    own,
                    offCenter,
                    boxes,
                    box + 2);
        }

        return size <= Limits.LARGEST_NUMBER;
    }

    /** Writes one row of a world matrix, and the box along that axis; returns the sum of the sizes of the entries. */
    private static double placeRow(
            double[] m,
            int at,
            double x,
            double y,
            double z,
            double t,
            double[] centered,
            int own,
            boolean offCenter,
            double[] boxes,
            int box) {
        m[at + 9] = t;
        m[at] = x;
        m[at + 3] = y;
        m[at + 6] = z;
        double half =
                Math.abs(x) * centered[own + 3] + Math.abs(y) * centered[own + 4] + Math.abs(z) * centered[own + 5];
        double center = offCenter ? x * centered[own] + y * centered[own + 1] + z * centered[own + 2] + t : t;
        boxes[box] = center - half;
        boxes[box + 3] = center + half;
        return Math.abs(x) + Math.abs(y) + (Math.abs(z) + Math.abs(t));
    }

    void recompute(int node) {
        recomputed++;
        if (!world(nodes, node, nodes.worlds, node * Matrices.STRIDE)) {
            overflowed.add(node);
        }
    }

    /** Writes a node's world matrix, from its pose and its parent's matrix. False if it overflows, and is set to zero. */
    static boolean world(NodeTable nodes, int node, double[] dest, int at) {
        local(nodes, node, dest, at);
        int parent = nodes.parent(node);
        return parent == ROOT
                || nodes.has(node, NodeTable.PINNED)
                || premultiply(dest, at, nodes.worlds, parent * Matrices.STRIDE) <= Limits.LARGEST_NUMBER
                || !collapseIfTooLarge(dest, at);
    }

    /** Writes a node's stored local matrix, with its joint's motion. */
    public static void local(NodeTable nodes, int node, double[] dest, int at) {
        if (nodes.has(node, MATRIX)) {
            System.arraycopy(requireNonNull(nodes.matrices.get(node)), 0, dest, at, Matrices.STRIDE);
        } else {
            compose(nodes, node, dest, at);
        }
        if (nodes.has(node, NodeTable.JOINTED)) {
            Joint joint = requireNonNull(nodes.components[node].get(Joint.TYPE));
            Matrices.store(joint.move(Matrices.load(dest, at, new Matrix4d()), nodes.jointValues[node]), dest, at);
        }
    }

    /** Writes T·R·S. */
    private static void compose(NodeTable nodes, int node, double[] m, int at) {
        double[] pose = nodes.poses;
        int from = node * NodeTable.POSE_STRIDE;
        double x = pose[from + 3];
        double y = pose[from + 4];
        double z = pose[from + 5];
        double w = pose[from + 6];
        boolean scaled = nodes.has(node, NodeTable.SCALED);
        double sx = scaled ? nodes.scales.get(node, 0) : 1;
        double sy = scaled ? nodes.scales.get(node, 1) : 1;
        double sz = scaled ? nodes.scales.get(node, 2) : 1;
        double x2 = x + x;
        double y2 = y + y;
        double z2 = z + z;
        m[at] = (1 - y * y2 - z * z2) * sx;
        m[at + 1] = (x * y2 + w * z2) * sx;
        m[at + 2] = (x * z2 - w * y2) * sx;
        m[at + 3] = (x * y2 - w * z2) * sy;
        m[at + 4] = (1 - x * x2 - z * z2) * sy;
        m[at + 5] = (y * z2 + w * x2) * sy;
        m[at + 6] = (x * z2 + w * y2) * sz;
        m[at + 7] = (y * z2 - w * x2) * sz;
        m[at + 8] = (1 - x * x2 - y * y2) * sz;
        System.arraycopy(pose, from, m, at + 9, 3);
    }

    /** Takes a matrix from its parent's space to the world; returns the sum of the sizes of its entries. */
    public static double premultiply(double[] m, int at, double[] parent, int parentAt) {
        double xx = m[at];
        double xy = m[at + 1];
        double xz = m[at + 2];
        double yx = m[at + 3];
        double yy = m[at + 4];
        double yz = m[at + 5];
        double zx = m[at + 6];
        double zy = m[at + 7];
        double zz = m[at + 8];
        double tx = m[at + 9];
        double ty = m[at + 10];
        double tz = m[at + 11];
        double size = 0;
        for (int row = 0; row < 3; row++) {
            double a = parent[parentAt + row];
            double b = parent[parentAt + 3 + row];
            double c = parent[parentAt + 6 + row];
            double x = a * xx + b * xy + c * xz;
            double y = a * yx + b * yy + c * yz;
            double z = a * zx + b * zy + c * zz;
            double t = a * tx + b * ty + c * tz + parent[parentAt + 9 + row];
            m[at + row] = x;
            m[at + 3 + row] = y;
            m[at + 6 + row] = z;
            m[at + 9 + row] = t;
            size += Math.abs(x) + Math.abs(y) + (Math.abs(z) + Math.abs(t));
        }
        return size;
    }

    /** Scales multiply down a chain, and no infinity may reach the boxes. Returns whether the matrix was set to zero. */
    public static boolean collapseIfTooLarge(double[] m, int at) {
        boolean tooLarge = !Arrays.stream(m, at, at + Matrices.STRIDE).allMatch(Limits::isUsable);
        if (tooLarge) {
            Arrays.fill(m, at, at + Matrices.STRIDE, 0);
        }
        return tooLarge;
    }
}
