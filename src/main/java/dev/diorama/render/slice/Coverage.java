package dev.diorama.render.slice;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Primitive;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector4d;

/** Estimates, from above, how many pixels of a viewport the primitives of one item cover. */
final class Coverage {
    /** A rasteriser works in blocks of pixels, so even the thinnest primitive is this wide. */
    private static final int BLOCK = 4;

    private final Matrix4d worldToClip = new Matrix4d();
    private final Matrix4d meshToClip = new Matrix4d();
    private final Vector4d clip = new Vector4d();
    private final double[] xs = new double[3];
    private final double[] ys = new double[3];
    private double width;
    private double height;

    // The most that clip x, y and w change over a unit of length in the mesh.
    private double xRate;
    private double yRate;
    private double wRate;

    void setView(Matrix4dc toClip, int viewportWidth, int viewportHeight) {
        worldToClip.set(toClip);
        width = viewportWidth;
        height = viewportHeight;
    }

    /** The three rows of the item's matrix start {@code at}. They apply to positions relative to {@code origin}. */
    void setItem(FloatBuffer rows, int at, Vec3 origin) {
        Matrix4d m = Matrices.loadRows(rows, at, meshToClip);
        worldToClip.mulAffineR(m.translate(-origin.x(), -origin.y(), -origin.z()), m);
        xRate = Vector3d.length(m.m00(), m.m10(), m.m20());
        yRate = Vector3d.length(m.m01(), m.m11(), m.m21());
        wRate = Vector3d.length(m.m03(), m.m13(), m.m23());
    }

    /**
     * For any one primitive in a sphere.
     *
     * @param sphere from {@code at}, as a run of {@link Runs} has it
     * @param stroke the size of a point or line, in pixels
     */
    double inSphere(Primitive drawnAs, double[] sphere, int at, double stroke) {
        meshToClip.transform(sphere[at], sphere[at + 1], sphere[at + 2], 1, clip);
        double radius = sphere[at + 3];
        double farthest = clip.w + radius * wRate;
        if (Math.abs(clip.x) - radius * xRate > farthest * (1 + stroke / width)
                || Math.abs(clip.y) - radius * yRate > farthest * (1 + stroke / height)
                || farthest < 0) {
            return 0;
        }
        double nearest = Math.max(clip.w - radius * wRate, Double.MIN_NORMAL);
        double across = width * Math.min(1, sphere[at + 4] * (xRate + wRate) / 2 / nearest);
        double down = height * Math.min(1, sphere[at + 4] * (yRate + wRate) / 2 / nearest);
        double thickness = stroke + BLOCK;
        return atMostAll(
                drawnAs == Primitive.LINES
                        ? (across + down + thickness) * thickness
                        : (across + thickness) * (down + thickness));
    }

    double ofTriangle(DoubleBuffer positions, int a, int b, int c) {
        int outsideOfAll = project(positions, a, 0) & project(positions, b, 1) & project(positions, c, 2);
        if (outsideOfAll != 0) {
            return 0;
        }
        double across = span(xs) * width / 2;
        double down = span(ys) * height / 2;
        double area =
                Math.abs((xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0])) * width * height / 8;
        return atMostAll(Math.min(across * down, area) + BLOCK * (across + down));
    }

    /** Returns a bit for each side of the view that the vertex is beyond. One behind the eye gets NaN as its place. */
    private int project(DoubleBuffer positions, int vertex, int corner) {
        meshToClip.transform(
                positions.get(3 * vertex), positions.get(3 * vertex + 1), positions.get(3 * vertex + 2), 1, clip);
        double inverse = clip.w > 0 ? 1 / clip.w : Double.NaN;
        xs[corner] = clip.x * inverse;
        ys[corner] = clip.y * inverse;
        return (clip.x > clip.w ? 1 : 0)
                | (clip.x < -clip.w ? 2 : 0)
                | (clip.y > clip.w ? 4 : 0)
                | (clip.y < -clip.w ? 8 : 0)
                | (clip.w <= 0 ? 16 : 0);
    }

    private static double span(double[] places) {
        return Math.min(1, Math.max(places[0], Math.max(places[1], places[2])))
                - Math.max(-1, Math.min(places[0], Math.min(places[1], places[2])));
    }

    /** NaN counts as the whole viewport. */
    private double atMostAll(double pixels) {
        return pixels < width * height ? pixels : width * height;
    }
}
