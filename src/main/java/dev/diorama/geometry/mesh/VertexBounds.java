package dev.diorama.geometry.mesh;

import dev.diorama.geometry.array.Span;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Exact bounds of a mesh's vertices under any matrix. Neighbours in a vertex array tend to be neighbours in space, so
 * a box around each run of vertices lets most runs be skipped: they cannot reach past what has been found.
 */
final class VertexBounds {
    private static final int RUN = 64;
    private static final double[] IDENTITY = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

    private final double[] positions;
    private final int[] indices;
    private final BitSet used;
    private final double[] runBoxes;
    private final double[] centeredRuns;
    private final @Nullable Aabb whole;

    /** The runs that are as they were in {@code earlier} keep their boxes. */
    VertexBounds(double[] positions, int[] indices, @Nullable VertexBounds earlier) {
        this.positions = positions;
        this.indices = indices;
        VertexBounds base = earlier != null && new Span(0, earlier.indices.length).isAlikeIn(earlier.indices, indices)
                ? earlier
                : null;
        this.used = base == null ? new BitSet(positions.length / 3) : (BitSet) base.used.clone();
        BitSet grown = new BitSet();
        for (int i = base == null ? 0 : base.indices.length; i < indices.length; i++) {
            used.set(indices[i]);
            if (base != null) {
                grown.set(indices[i] / RUN);
            }
        }
        int runs = (used.length() + RUN - 1) / RUN;
        this.runBoxes =
                base == null ? new double[runs * Boxes.STRIDE] : Arrays.copyOf(base.runBoxes, runs * Boxes.STRIDE);
        this.centeredRuns =
                base == null ? new double[runBoxes.length] : Arrays.copyOf(base.centeredRuns, runBoxes.length);
        double[] all = Boxes.newEmpty();
        for (int run = 0; run < runs; run++) {
            if (base == null || grown.get(run) || !base.hasRun(run, positions)) {
                measure(run);
            }
            Boxes.include(all, 0, runBoxes, run * Boxes.STRIDE);
        }
        this.whole = Boxes.toAabb(all, 0);
    }

    private boolean hasRun(int run, double[] newPositions) {
        return run * Boxes.STRIDE < runBoxes.length
                && new Span(run * RUN * 3, (run + 1) * RUN * 3).isAlikeIn(positions, newPositions);
    }

    private void measure(int run) {
        double[] box = Boxes.newEmpty();
        includeRun(run, box, IDENTITY);
        Boxes.copy(box, 0, runBoxes, run * Boxes.STRIDE);
        Aabb around = Boxes.toAabb(box, 0);
        if (around != null) {
            Boxes.storeCentered(around, centeredRuns, run * Boxes.STRIDE);
        }
    }

    @Nullable
    Aabb whole() {
        return whole;
    }

    double farthestFrom(Vec3 point) {
        Vector3d from = point.toJoml();
        double squared = 0;
        for (int vertex = used.nextSetBit(0); vertex >= 0; vertex = used.nextSetBit(vertex + 1)) {
            squared = Math.max(
                    squared,
                    from.distanceSquared(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]));
        }
        return Math.sqrt(squared);
    }

    void includeIn(double[] box, double[] matrix) {
        double[] reach = new double[Boxes.STRIDE];
        for (int run = 0; run * Boxes.STRIDE < centeredRuns.length; run++) {
            Boxes.transform(centeredRuns, run * Boxes.STRIDE, matrix, 0, reach, 0);
            if (!Boxes.contains(box, 0, reach, 0)) {
                includeRun(run, box, matrix);
            }
        }
    }

    /** For particles, which may face any way: each counts as a ball as wide as its size. */
    void includeBallsIn(double[] box, double[] m, FloatBuffer sizes) {
        for (int axis = 0; axis < 3; axis++) {
            double stretch = Vector3d.length(m[axis], m[3 + axis], m[6 + axis]);
            for (int vertex = used.nextSetBit(0); vertex >= 0; vertex = used.nextSetBit(vertex + 1)) {
                double center = m[axis] * positions[vertex * 3]
                        + m[3 + axis] * positions[vertex * 3 + 1]
                        + m[6 + axis] * positions[vertex * 3 + 2]
                        + m[9 + axis];
                box[axis] = Math.min(box[axis], center - stretch * sizes.get(vertex) / 2);
                box[3 + axis] = Math.max(box[3 + axis], center + stretch * sizes.get(vertex) / 2);
            }
        }
    }

    private void includeRun(int run, double[] box, double[] m) {
        for (int vertex = run * RUN; vertex < (run + 1) * RUN; vertex++) {
            if (used.get(vertex)) {
                double x = positions[vertex * 3];
                double y = positions[vertex * 3 + 1];
                double z = positions[vertex * 3 + 2];
                Boxes.includePoint(
                        box,
                        0,
                        m[0] * x + m[3] * y + m[6] * z + m[9],
                        m[1] * x + m[4] * y + m[7] * z + m[10],
                        m[2] * x + m[5] * y + m[8] * z + m[11]);
            }
        }
    }
}
