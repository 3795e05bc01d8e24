package dev.diorama.render.hidden;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.render.gpu.Batches;
import dev.diorama.view.camera.ViewCamera;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.BitSet;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** Puts one instance's primitives on the screen, as triangles.vert and quads.vert do. */
final class Item {
    // The most that a corner moves, in pixels, as it is rounded to the grid of quads.vert or to Mesa's.
    private static final double GRID_OF_QUADS = 1.0 / 32;
    private static final double GRID = 1.0 / 256;

    /** The share of their size by which GL's numbers may be off, after a few operations on floats. */
    private static final double ROUNDING = 0x1p-21;

    /** In pixels. A primitive whose place is less sure takes no part. */
    private static final double LARGEST_ERROR = 0.125;

    final int instance;
    final int primitives;

    /** A bit for each primitive that is sure not to show. */
    final long[] hidden;

    private final Primitive kind;
    private final DoubleBuffer positions;
    private final IntBuffer indices;
    private final Matrix4d toEye;
    private final Matrix4d toPixels;
    private final double radius;
    private final double focalPixels;
    private final double leastDepth;
    private final int width;
    private final int height;

    /** No position that GL works with is further from the eye. */
    private final double magnitude;

    /** {@code eyeToPixels} takes positions from the eye to homogeneous pixels, whose w is the depth. */
    Item(Mesh mesh, Batches batches, int instance, ViewCamera camera, Matrix4dc eyeToPixels, int width, int height) {
        this.instance = instance;
        this.width = width;
        this.height = height;
        mesh.hold();
        kind = mesh.primitive();
        primitives = mesh.primitiveCount();
        hidden = new long[(primitives + Long.SIZE - 1) / Long.SIZE];
        positions = mesh.positions();
        indices = mesh.indices();
        Aabb bounds = requireNonNull(mesh.bounds());
        toEye = Batches.matrix(batches.instances(), instance, new Matrix4d());
        magnitude = toEye.getTranslation(new Vector3d()).length() + extent(bounds, toEye);
        toEye.translate(bounds.center().toJoml().negate());
        toPixels = eyeToPixels.mulAffineR(toEye, new Matrix4d());
        radius = kind == Primitive.TRIANGLES ? 0 : batches.stroke(instance) * camera.pixelRatio() / 2;
        focalPixels = focalPixels(camera);
        leastDepth = 1.2 * camera.near();
    }

    BitSet shown() {
        BitSet shown = BitSet.valueOf(hidden);
        shown.flip(0, primitives);
        return shown;
    }

    static double focalPixels(ViewCamera camera) {
        return camera.projection().m11() * camera.drawnHeight() / 2;
    }

    /** The radius of a sphere around a box, under a matrix. */
    static double extent(Aabb bounds, Matrix4dc matrix) {
        return matrix.getScale(new Vector3d()).dot(bounds.halfSize().toJoml());
    }

    /** Returns false if it is not sure enough where GL puts the primitive. */
    boolean project(int primitive, Patch patch) {
        Matrix4d m = toPixels;
        int corners = kind.corners();
        double[] inverses = patch.inverses;
        for (int i = 0; i < corners; i++) {
            int at = 3 * indices.get(corners * primitive + i);
            double x = positions.get(at);
            double y = positions.get(at + 1);
            double z = positions.get(at + 2);
            double depth = m.m03() * x + m.m13() * y + m.m23() * z + m.m33();
            if (!(depth > leastDepth)) {
                return false;
            }
            double inverse = 1 / depth;
            patch.xs[i] = (m.m00() * x + m.m10() * y + m.m20() * z + m.m30()) * inverse;
            patch.ys[i] = (m.m01() * x + m.m11() * y + m.m21() * z + m.m31()) * inverse;
            inverses[i] = kind == Primitive.TRIANGLES ? inverse : 1 / lifted(depth, x, y, z);
        }
        double nearest = Math.max(inverses[0], Math.max(inverses[corners / 2], inverses[corners - 1]));
        double farthest = Math.min(inverses[0], Math.min(inverses[corners / 2], inverses[corners - 1]));
        double rounding = ROUNDING * magnitude * nearest;
        double error = rounding * magnitude * nearest * focalPixels;
        patch.error = error + GRID;
        patch.corners = corners;
        patch.isSquare = kind == Primitive.POINTS;
        patch.isLine = kind == Primitive.LINES;
        patch.atOrigin = (nearest + farthest) / 2;
        patch.perX = 0;
        patch.perY = 0;
        patch.depthError = (nearest - farthest) / 2;
        switch (kind) {
            case TRIANGLES -> tiltTriangle(patch);
            case LINES -> widenLine(patch, error);
            case POINTS -> widenPoint(patch, error);
        }
        // A driver's own plane is less sure the steeper it is.
        patch.depthError += 2 * rounding * nearest + (nearest - farthest) / 32;
        return patch.error < LARGEST_ERROR;
    }

    private static void tiltTriangle(Patch patch) {
        double[] x = patch.xs;
        double[] y = patch.ys;
        double[] z = patch.inverses;
        double inverse = 1 / ((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]));
        tilt(
                patch,
                z[0],
                ((z[1] - z[0]) * (y[2] - y[0]) - (z[2] - z[0]) * (y[1] - y[0])) * inverse,
                ((z[2] - z[0]) * (x[1] - x[0]) - (z[1] - z[0]) * (x[2] - x[0])) * inverse);
    }

    /** Takes a plane through the first corner, unless that is less sure than the range of the corners' depths. */
    private static void tilt(Patch patch, double atFirstCorner, double perX, double perY) {
        double depthError = (Math.abs(perX) + Math.abs(perY)) * patch.error;
        if (depthError < patch.depthError) {
            patch.atOrigin = atFirstCorner - perX * patch.xs[0] - perY * patch.ys[0];
            patch.perX = perX;
            patch.perY = perY;
            patch.depthError = depthError;
        }
    }

    /** quads.vert brings a quad nearer by about its width. */
    private double lifted(double depth, double x, double y, double z) {
        Matrix4d m = toEye;
        double distance = Vector3d.length(
                m.m00() * x + m.m10() * y + m.m20() * z + m.m30(),
                m.m01() * x + m.m11() * y + m.m21() * z + m.m31(),
                m.m02() * x + m.m12() * y + m.m22() * z + m.m32());
        return depth - Math.min((2 * radius + 1) / focalPixels, 0.1) * depth * depth / distance;
    }

    /** Unless a side lies about halfway between two lines of the grid, it is known exactly. */
    private void widenPoint(Patch patch, double error) {
        patch.corners = 2;
        patch.error = 0;
        double x = patch.xs[0];
        double y = patch.ys[0];
        patch.xs[0] = onGrid(x - radius, error, patch);
        patch.xs[1] = onGrid(x + radius, error, patch);
        patch.ys[0] = onGrid(y - radius, error, patch);
        patch.ys[1] = onGrid(y + radius, error, patch);
    }

    /** A little before the line, since Mesa gives a sample on an edge to what lies to the right, or above. */
    private static double onGrid(double place, double error, Patch patch) {
        double rounded = Math.rint(16 * place) / 16;
        if (Math.abs(place - rounded) + error > GRID_OF_QUADS) {
            patch.error = 2 * GRID_OF_QUADS + error;
        }
        return rounded - GRID;
    }

    private void widenLine(Patch patch, double errorOfEnds) {
        double x = patch.xs[0];
        double y = patch.ys[0];
        double endX = patch.xs[1];
        double endY = patch.ys[1];
        double length = Math.sqrt((endX - x) * (endX - x) + (endY - y) * (endY - y));
        double inverse = 1 / length;
        patch.startX = x;
        patch.startY = y;
        patch.alongX = (endX - x) * inverse;
        patch.alongY = (endY - y) * inverse;
        patch.length = length;
        patch.radius = radius;
        // quads.vert cuts a line at the sides of the screen. The shorter it is, the less sure is its direction.
        patch.error = isOnScreen(x, y) && isOnScreen(endX, endY)
                ? GRID_OF_QUADS + errorOfEnds * (1 + 2 * radius * inverse)
                : LARGEST_ERROR;
        double alongX = radius * patch.alongX;
        double alongY = radius * patch.alongY;
        patch.corners = 4;
        patch.xs[0] = x - alongX + alongY;
        patch.ys[0] = y - alongY - alongX;
        patch.xs[1] = endX + alongX + alongY;
        patch.ys[1] = endY + alongY - alongX;
        patch.xs[2] = endX + alongX - alongY;
        patch.ys[2] = endY + alongY + alongX;
        patch.xs[3] = x - alongX - alongY;
        patch.ys[3] = y - alongY + alongX;
        double slope = (patch.inverses[1] - patch.inverses[0]) / (length + 2 * radius);
        tilt(patch, patch.inverses[0], slope * patch.alongX, slope * patch.alongY);
    }

    private boolean isOnScreen(double x, double y) {
        return x >= 0 && y >= 0 && x <= width && y <= height;
    }
}
