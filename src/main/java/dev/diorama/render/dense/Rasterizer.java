package dev.diorama.render.dense;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.render.gpu.DrawState;
import dev.diorama.render.gpu.Tile;
import dev.diorama.view.camera.ViewCamera;
import java.nio.DoubleBuffer;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * Finds the samples that triangles cover. Corners move to Mesa's grid and edges follow its rule, so that an item meets
 * its neighbour without a crack if GL draws that. Depths are those of the corners as they were. It is for one thread.
 *
 * <p>A cluster goes through each step as a whole, and what passes a test is listed without a branch: with triangles this
 * small, no branch could be predicted.
 */
final class Rasterizer {
    private static final int CORNERS = 3 * Clusters.LENGTH;
    private static final int BOX = 5;

    /** A number plus this has the nearest whole number in its low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private final Tile band;
    private final Samples[] targets;
    private final Matrix4dc toPixels;
    private final Triangles.ItemCursor item;
    private final int leastDepthBits;
    private final int mostDepthBits;
    private final Matrix4d meshToPixels = new Matrix4d();

    // For each corner: its vertex and position; x and y in steps, and the inverse of its depth; and its place on the
    // grid.
    private final int[] vertices = new int[CORNERS];
    private final double[] meshXs = new double[CORNERS];
    private final double[] meshYs = new double[CORNERS];
    private final double[] meshZs = new double[CORNERS];
    private final double[] xs = new double[CORNERS];
    private final double[] ys = new double[CORNERS];
    private final double[] zs = new double[CORNERS];
    private final int[] gridXs = new int[CORNERS];
    private final int[] gridYs = new int[CORNERS];

    /** For each triangle that shows: its first corner, and its least x, least y, greatest x and greatest y on the grid. */
    private final int[] shown = new int[BOX * Clusters.LENGTH];

    /** The same for each whose box has a sample, with the columns and rows of those samples' pixels. */
    private final int[] candidates = new int[BOX * Clusters.LENGTH];

    /** For each covered sample: its triangle's first corner, and its x and y on the grid. */
    private final int[] covered = new int[3 * 1024];

    private int firstTriangle;

    /** The targets share one band. {@code toPixels} takes positions from the eye to homogeneous pixels, whose w is the depth. */
    Rasterizer(Triangles triangles, Matrix4dc toPixels, ViewCamera camera, List<Samples> targets) {
        this.targets = targets.toArray(Samples[]::new);
        this.toPixels = toPixels;
        band = targets.get(0).band;
        item = triangles.new ItemCursor();

        leastDepthBits = Math.max(bits(1 / camera.far()), 1);
        mostDepthBits = bits(1 / camera.near());
    }

    void draw(int from, int to) {
        for (int triangle = from; triangle < to; ) {
            if (item.moveTo(triangle)) {
                toPixels.mulAffineR(item.matrix, meshToPixels);
            }
            int cluster = (triangle - item.first) / Clusters.LENGTH;
            int end = Math.min(Math.min(to, item.end), item.first + (cluster + 1) * Clusters.LENGTH);
            if (meetsBand(item.source.clusters.boxes, cluster * Boxes.STRIDE)) {
                drawRun(triangle, end);
            }
            triangle = end;
        }
    }

    private void drawRun(int from, int to) {
        firstTriangle = from;
        project(3 * (from - item.first), 3 * (to - from));
        int shownEnd = listShown(3 * (to - from));
        for (Samples target : targets) {
            for (int sample = 0; sample < target.perPixel; sample++) {
                fill(
                        listCandidates(shownEnd, target.pattern[2 * sample], target.pattern[2 * sample + 1]),
                        target,
                        sample);
            }
        }
    }

    private boolean meetsBand(double[] boxes, int at) {
        return reaches(boxes, at, 1, 0, 1)
                && reaches(boxes, at, -1, 0, band.width() + 1)
                && reaches(boxes, at, 0, 1, 1 - band.y())
                && reaches(boxes, at, 0, -1, band.y() + band.height() + 1);
    }

    /** Whether a box has a point at whose pixel a·x + b·y + c is not negative. */
    private boolean reaches(double[] boxes, int at, double a, double b, double c) {
        Matrix4d m = meshToPixels;
        double x = a * m.m00() + b * m.m01() + c * m.m03();
        double y = a * m.m10() + b * m.m11() + c * m.m13();
        double z = a * m.m20() + b * m.m21() + c * m.m23();
        double w = a * m.m30() + b * m.m31() + c * m.m33();
        return x * boxes[at + (x > 0 ? 3 : 0)] + y * boxes[at + (y > 0 ? 4 : 1)] + z * boxes[at + (z > 0 ? 5 : 2)] + w
                >= 0;
    }

    /** In several loops, since the compiler turns only short ones into vector instructions. */
    private void project(int firstCorner, int corners) {
        item.source.indices.get(firstCorner, vertices, 0, corners);
        DoubleBuffer positions = item.source.positions;
        for (int i = 0; i < corners; i++) {
            int at = 3 * vertices[i];
            meshXs[i] = positions.get(at);
            meshYs[i] = positions.get(at + 1);
            meshZs[i] = positions.get(at + 2);
        }
        Matrix4d m = meshToPixels;
        transform(m.m00(), m.m10(), m.m20(), m.m30(), xs, corners);
        transform(m.m01(), m.m11(), m.m21(), m.m31(), ys, corners);
        transform(m.m03(), m.m13(), m.m23(), m.m33(), zs, corners);
        for (int i = 0; i < corners; i++) {
            zs[i] = 1 / zs[i];
        }
        divide(xs, gridXs, corners);
        divide(ys, gridYs, corners);
    }

    private void transform(double x, double y, double z, double w, double[] dest, int corners) {
        for (int i = 0; i < corners; i++) {
            dest[i] = x * meshXs[i] + y * meshYs[i] + z * meshZs[i] + w;
        }
    }

    private void divide(double[] places, int[] onGrid, int corners) {
        for (int i = 0; i < corners; i++) {
            places[i] *= Samples.STEPS * zs[i];
        }
        for (int i = 0; i < corners; i++) {
            onGrid[i] = (int) Double.doubleToRawLongBits(places[i] + ROUNDER);
        }
    }

    /** Returns where the list ends, as does the next. */
    private int listShown(int corners) {
        DrawState state = item.source.batch.state();
        long shownTurn = !state.cullsBackFaces() ? 0 : state.clockwise() ? -1 : 1;
        int[] x = gridXs;
        int[] y = gridYs;
        int end = 0;
        for (int i = 0; i < corners; i += 3) {
            shown[end] = i;
            shown[end + 1] = Math.min(x[i], Math.min(x[i + 1], x[i + 2]));
            shown[end + 2] = Math.min(y[i], Math.min(y[i + 1], y[i + 2]));
            shown[end + 3] = Math.max(x[i], Math.max(x[i + 1], x[i + 2]));
            shown[end + 4] = Math.max(y[i], Math.max(y[i + 1], y[i + 2]));
            end += BOX & (int) ~((shownTurn * area(i)) >> 63);
        }
        return end;
    }

    private int listCandidates(int shownEnd, int sampleX, int sampleY) {
        int lastColumn = band.width() - 1;
        int firstRow = band.y();
        int lastRow = firstRow + band.height() - 1;
        int end = 0;
        for (int at = 0; at < shownEnd; at += BOX) {
            int left = Math.max((shown[at + 1] - sampleX + Samples.STEPS - 1) >> Samples.STEP_BITS, 0);
            int bottom = Math.max((shown[at + 2] - sampleY + Samples.STEPS - 1) >> Samples.STEP_BITS, firstRow);
            int right = Math.min((shown[at + 3] - sampleX) >> Samples.STEP_BITS, lastColumn);
            int top = Math.min((shown[at + 4] - sampleY) >> Samples.STEP_BITS, lastRow);
            candidates[end] = shown[at];
            candidates[end + 1] = left;
            candidates[end + 2] = bottom;
            candidates[end + 3] = right;
            candidates[end + 4] = top;
            end += BOX & ~(((right - left) | (top - bottom)) >> 31);
        }
        return end;
    }

    /** Doubled, and positive if the corners go round anticlockwise. */
    private long area(int i) {
        return (long) (gridXs[i + 1] - gridXs[i]) * (gridYs[i + 2] - gridYs[i])
                - (long) (gridXs[i + 2] - gridXs[i]) * (gridYs[i + 1] - gridYs[i]);
    }

    private void fill(int candidatesEnd, Samples target, int sample) {
        int sampleX = target.pattern[2 * sample];
        int sampleY = target.pattern[2 * sample + 1];
        int end = 0;
        for (int at = 0; at < candidatesEnd; at += BOX) {
            int i = candidates[at];
            int left = (candidates[at + 1] << Samples.STEP_BITS) + sampleX;
            int right = (candidates[at + 3] << Samples.STEP_BITS) + sampleX;
            int top = (candidates[at + 4] << Samples.STEP_BITS) + sampleY;
            // Each edge's a·x + b·y + c is not negative inside. With no area, no point is inside all three.
            long turn = (area(i) >> 63) | 1;
            long a0 = turn * (gridYs[i] - gridYs[i + 1]);
            long b0 = turn * (gridXs[i + 1] - gridXs[i]);
            long c0 = -a0 * gridXs[i] - b0 * gridYs[i] - excludes(a0, b0);
            long a1 = turn * (gridYs[i + 1] - gridYs[i + 2]);
            long b1 = turn * (gridXs[i + 2] - gridXs[i + 1]);
            long c1 = -a1 * gridXs[i + 1] - b1 * gridYs[i + 1] - excludes(a1, b1);
            long a2 = -a0 - a1;
            long b2 = -b0 - b1;
            long c2 = -a2 * gridXs[i + 2] - b2 * gridYs[i + 2] - excludes(a2, b2);
            int x = left;
            int y = (candidates[at + 2] << Samples.STEP_BITS) + sampleY;
            do {
                covered[end] = i;
                covered[end + 1] = x;
                covered[end + 2] = y;
                end += 3 & (int) ~(((a0 * x + b0 * y + c0) | (a1 * x + b1 * y + c1) | (a2 * x + b2 * y + c2)) >> 63);
                if (end == covered.length) {
                    offer(end, target, sample);
                    end = 0;
                }
                int inRow = (x - right) >> 31;
                x = left + ((x + Samples.STEPS - left) & inRow);
                y += Samples.STEPS & ~inRow;
            } while (y <= top);
        }
        offer(end, target, sample);
    }

    /** A sample that is exactly on an edge belongs to the triangle on its right, or else above it. Returns 1 or 0. */
    private static long excludes(long a, long b) {
        return ((a << Integer.SIZE) + b - 1) >>> 63;
    }

    private void offer(int coveredEnd, Samples target, int sample) {
        for (int at = 0; at < coveredEnd; at += 3) {
            int i = covered[at];
            int x = covered[at + 1];
            int y = covered[at + 2];
            double ax = xs[i] - x;
            double ay = ys[i] - y;
            double bx = xs[i + 1] - x;
            double by = ys[i + 1] - y;
            double cx = xs[i + 2] - x;
            double cy = ys[i + 2] - y;
            double ofA = bx * cy - by * cx;
            double ofB = cx * ay - cy * ax;
            double ofC = ax * by - ay * bx;
            int inPlane = bits((ofA * zs[i] + ofB * zs[i + 1] + ofC * zs[i + 2]) / (ofA + ofB + ofC));
            // The grid can bring a sample into a sliver whose plane is far off there. Positive floats sort as their
            // bits do.
            int a = bits(zs[i]);
            int b = bits(zs[i + 1]);
            int c = bits(zs[i + 2]);
            int depthBits = Math.max(Math.min(a, Math.min(b, c)), Math.min(inPlane, Math.max(a, Math.max(b, c))));
            if (depthBits >= leastDepthBits && depthBits <= mostDepthBits) {
                target.offer(
                        x >> Samples.STEP_BITS,
                        y >> Samples.STEP_BITS,
                        sample,
                        Float.intBitsToFloat(depthBits),
                        firstTriangle + i / 3);
            }
        }
    }

    private static int bits(double value) {
        return Float.floatToRawIntBits((float) value);
    }
}
