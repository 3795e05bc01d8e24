package dev.diorama.render.dense;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Vector3d;

/**
 * Lists what is to be shaded: one fragment for each triangle that shows in each pixel, as dense-shade.frag reads them.
 * It is for one thread.
 */
final class Fragments {
    static final int FLOATS = 12;

    private final Samples samples;
    private final Triangles.ItemCursor item;

    /** From homogeneous pixels to positions relative to the eye. */
    private final Matrix3dc toRay;

    private final Matrix3d normalMatrix = new Matrix3d();
    private final int[] vertices = new int[3];
    private final Vector3d[] corners = vectors();
    private final Vector3d[] normals = vectors();

    /** A ray's product with each is that corner's weight where it meets the triangle, but for a common factor. */
    private final Vector3d[] weighers = vectors();

    private final Vector3d face = new Vector3d();
    private final Vector3d ray = new Vector3d();
    private final Vector3d weights = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d change = new Vector3d();
    private final Vector3d spare = new Vector3d();
    private final int[] hitWords;
    private final float[] fragmentFloats;
    private int triangle = -1;

    /** 1 if the triangle shows its front, and −1 if its back. */
    private double side;

    Fragments(Triangles triangles, Matrix3dc toRay, Samples samples) {
        this.samples = samples;
        this.toRay = toRay;
        item = triangles.new ItemCursor();
        hitWords = new int[2 * samples.perBlock()];
        fragmentFloats = new float[FLOATS * samples.perBlock()];
    }

    private static Vector3d[] vectors() {
        return new Vector3d[] {new Vector3d(), new Vector3d(), new Vector3d()};
    }

    static int countIn(long[] hits, int perPixel) {
        int count = 0;
        for (int at = 0; at < hits.length; at++) {
            count += hits[at] != 0 && firstAlike(hits, at, perPixel) == at ? 1 : 0;
        }
        return count;
    }

    /** The first sample of the same pixel that has the same triangle. */
    private static int firstAlike(long[] hits, int at, int perPixel) {
        int other = at & -perPixel;
        while (other < at && (hits[other] == 0 || Samples.triangleOf(hits[other]) != Samples.triangleOf(hits[at]))) {
            other++;
        }
        return other;
    }

    /** Writes a block's samples as dense-blocks.frag reads them, with the numbers of their instances. */
    void writeInstances(int block, int place, IntBuffer hitsOut) {
        long[] hits = samples.hits(block);
        for (int at = 0; at < hits.length; at++) {
            if (hits[at] != 0) {
                item.moveTo(Samples.triangleOf(hits[at]));
            }
            hitWords[2 * at] = Float.floatToRawIntBits(Samples.inverseDepthOf(hits[at]));
            hitWords[2 * at + 1] = hits[at] == 0 ? 0 : item.instance + 1;
        }
        hitsOut.put(place * hitWords.length, hitWords);
    }

    /** The same with the numbers of their fragments, which it writes from {@code first} on. */
    void write(int block, int place, IntBuffer hitsOut, int first, FloatBuffer fragmentsOut) {
        long[] hits = samples.hits(block);
        int left = samples.left(block);
        int bottom = samples.bottom(block);
        int sampleBits = Integer.numberOfTrailingZeros(samples.perPixel);
        int count = 0;
        for (int at = 0; at < hits.length; at++) {
            int alike = firstAlike(hits, at, samples.perPixel);
            hitWords[2 * at] = Float.floatToRawIntBits(Samples.inverseDepthOf(hits[at]));
            hitWords[2 * at + 1] = hits[at] == 0 ? 0 : alike < at ? hitWords[2 * alike + 1] : first + count + 1;
            if (hits[at] != 0 && alike == at) {
                int pixel = at >> sampleBits;
                describe(hits[at], left + pixel % Samples.SIDE, bottom + pixel / Samples.SIDE, FLOATS * count++);
            }
        }
        hitsOut.put(place * hitWords.length, hitWords);
        fragmentsOut.put(FLOATS * first, fragmentFloats, 0, FLOATS * count);
    }

    private void describe(long hit, int x, int y, int at) {
        moveTo(Samples.triangleOf(hit));
        // On the triangle's plane at the pixel's centre, as in GL; but the plane of one that is seen edge-on may be
        // anywhere.
        double depth = face.dot(corners[0]) / face.dot(toRay.transform(x + 0.5, y + 0.5, 1, ray));
        double ofSample = 1 / Samples.inverseDepthOf(hit);
        put(ray.mul(Math.abs(depth - ofSample) < ofSample / 4 ? depth : ofSample), item.instance, at);

        FloatBuffer colors = item.source.colors;
        if (colors == null) {
            put(spare.set(1), 0, at + 8);
        } else {
            weigh(x, y);
            for (int channel = 0; channel < 3; channel++) {
                double mixed = weights.x * colors.get(4 * vertices[0] + channel)
                        + weights.y * colors.get(4 * vertices[1] + channel)
                        + weights.z * colors.get(4 * vertices[2] + channel);
                fragmentFloats[at + 8 + channel] = (float) Math.max(0, Math.min(mixed, 1));
            }
        }

        if (item.source.normals == null) {
            put(face, 0, at + 4);
            return;
        }
        // As GL takes derivatives: towards the neighbours in a square of four pixels.
        normalAt(x, y, normal);
        normalAt(x ^ 1, y, change)
                .sub(normal)
                .absolute()
                .add(normalAt(x, y ^ 1, spare).sub(normal).absolute());
        put(normal, change.get(change.maxComponent()), at + 4);
    }

    private void moveTo(int number) {
        if (number == triangle) {
            return;
        }
        triangle = number;
        if (item.moveTo(number)) {
            normalMatrix.set(item.matrix).cofactor();
        }
        Triangles.Source source = item.source;
        for (int i = 0; i < 3; i++) {
            vertices[i] = source.indices.get(3 * (number - item.first) + i);
            int at = 3 * vertices[i];
            corners[i]
                    .set(source.positions.get(at), source.positions.get(at + 1), source.positions.get(at + 2))
                    .mulPosition(item.matrix);
        }
        corners[1].sub(corners[0], face).cross(corners[2].sub(corners[0], spare));
        // Mirroring turns the corners' order and the cofactors over alike.
        side = face.dot(corners[0]) < 0 ? 1 : -1;
        unit(face, side);
        for (int i = 0; i < 3 && (source.normals != null || source.colors != null); i++) {
            corners[(i + 1) % 3].cross(corners[(i + 2) % 3], weighers[i]);
            if (source.normals != null) {
                int at = 3 * vertices[i];
                unit(
                        normalMatrix.transform(
                                source.normals.get(at),
                                source.normals.get(at + 1),
                                source.normals.get(at + 2),
                                normals[i]),
                        side);
            }
        }
    }

    /** At a pixel's centre, which may lie outside the triangle. */
    private void weigh(int x, int y) {
        toRay.transform(x + 0.5, y + 0.5, 1, ray);
        weights.set(ray.dot(weighers[0]), ray.dot(weighers[1]), ray.dot(weighers[2]));
        if (!weights.div(weights.x + weights.y + weights.z).isFinite()) {
            weights.set(1.0 / 3);
        }
    }

    private Vector3d normalAt(int x, int y, Vector3d dest) {
        weigh(x, y);
        return unit(normals[0].mul(weights.x, dest).fma(weights.y, normals[1]).fma(weights.z, normals[2]), 1);
    }

    /** A zero vector stays as it is. */
    private static Vector3d unit(Vector3d vector, double sign) {
        return vector.mul(sign / (vector.length() + Double.MIN_NORMAL));
    }

    private void put(Vector3d vector, double fourth, int at) {
        fragmentFloats[at] = (float) vector.x;
        fragmentFloats[at + 1] = (float) vector.y;
        fragmentFloats[at + 2] = (float) vector.z;
        fragmentFloats[at + 3] = (float) fourth;
    }
}
