package dev.diorama.geometry.polygon;

import dev.diorama.geometry.array.Span;
import dev.diorama.guard.Memory;
import java.util.Arrays;
import java.util.BitSet;
import org.joml.Vector3d;

/** Unit vertex normals. A vertex that has no direction gets +Y, since a zero normal is NaN in a shader. */
public final class Normals {
    private static final double FLOAT_ROUNDING = 1e-6;

    private Normals() {}

    /** Sums each vertex's faces, weighted by their angle there, so that it does not matter how a surface is cut up. */
    public static float[] smooth(double[] positions, int[] triangles) {
        BitSet all = new BitSet();
        all.set(0, positions.length / 3);
        return smooth(positions, triangles, all, new float[positions.length]);
    }

    /** The same to the bit, from the normals as they were before some numbers changed and triangles were added. */
    public static float[] smoothAgain(
            double[] positions, int[] triangles, float[] before, Span changed, int firstNewCorner) {
        int from = changed.from() / 3;
        int to = (changed.to() + 2) / 3;
        BitSet stale = new BitSet();
        stale.set(from, to);
        for (int i = 0; i < triangles.length; i++) {
            if (i >= firstNewCorner || (triangles[i] >= from && triangles[i] < to)) {
                for (int corner = 0; corner < 3; corner++) {
                    stale.set(triangles[i - i % 3 + corner]);
                }
            }
        }
        return smooth(positions, triangles, stale, Arrays.copyOf(before, positions.length));
    }

    /** Writes the normals of the {@code wanted} vertices. */
    private static float[] smooth(double[] positions, int[] triangles, BitSet wanted, float[] normals) {
        int first = Math.max(0, wanted.nextSetBit(0));
        double[] sums = new double[3 * (wanted.length() - first)];
        Vector3d a = new Vector3d();
        Vector3d ab = new Vector3d();
        Vector3d ac = new Vector3d();
        Vector3d face = new Vector3d();
        for (int i = 0; i < triangles.length; i += 3) {
            if (!(wanted.get(triangles[i]) || wanted.get(triangles[i + 1]) || wanted.get(triangles[i + 2]))) {
                continue;
            }
            load(positions, triangles[i], a);
            load(positions, triangles[i + 1], ab).sub(a);
            load(positions, triangles[i + 2], ac).sub(a);
            double twiceArea = ab.cross(ac, face).length();
            if (twiceArea > 0) {
                double atA = StrictMath.atan2(twiceArea, ab.dot(ac));
                double atB = StrictMath.atan2(twiceArea, ab.dot(ab) - ab.dot(ac));
                add(sums, triangles[i] - first, face, atA / twiceArea);
                add(sums, triangles[i + 1] - first, face, atB / twiceArea);
                add(sums, triangles[i + 2] - first, face, (Math.PI - atA - atB) / twiceArea);
            }
        }
        for (int vertex = wanted.nextSetBit(0); vertex >= 0; vertex = wanted.nextSetBit(vertex + 1)) {
            int at = 3 * (vertex - first);
            store(sums[at], sums[at + 1], sums[at + 2], normals, 3 * vertex);
        }
        return normals;
    }

    /** The given normals at unit length: the same array if they already are. */
    public static float[] unit(float[] given) {
        float[] normals = given;
        for (int at = 0; at < given.length; at += 3) {
            if (Math.abs(squaredLength(given, at) - 1) > FLOAT_ROUNDING) {
                if (normals == given) {
                    normals = given.clone();
                }
                store(given[at], given[at + 1], given[at + 2], normals, at);
            }
        }
        return normals;
    }

    /** Like {@link #unit(float[])}, but the triangles' own normals stand in for those that are zero. */
    public static float[] unit(float[] given, double[] positions, int[] triangles) {
        float[] normals = unit(given);
        float[] computed = null;
        for (int at = 0; at < given.length; at += 3) {
            if (squaredLength(given, at) == 0) {
                if (computed == null) {
                    Memory.reserve((long) given.length * (Double.BYTES + Float.BYTES), "Computing normals");
                    computed = smooth(positions, triangles);
                }
                System.arraycopy(computed, at, normals, at, 3);
            }
        }
        return normals;
    }

    /** Writes a direction at unit length, with no negative zero. */
    public static void store(double x, double y, double z, float[] normals, int at) {
        double length = Math.sqrt(x * x + y * y + z * z);
        normals[at] = length > 0 ? (float) (x / length) + 0f : 0;
        normals[at + 1] = length > 0 ? (float) (y / length) + 0f : 1;
        normals[at + 2] = length > 0 ? (float) (z / length) + 0f : 0;
    }

    public static Vector3d load(double[] positions, int vertex, Vector3d dest) {
        return dest.set(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }

    private static double squaredLength(float[] normals, int at) {
        return Vector3d.lengthSquared(normals[at], normals[at + 1], normals[at + 2]);
    }

    private static void add(double[] sums, int vertex, Vector3d face, double weight) {
        if (vertex < 0 || 3 * vertex >= sums.length) {
            return;
        }
        sums[3 * vertex] += face.x * weight;
        sums[3 * vertex + 1] += face.y * weight;
        sums[3 * vertex + 2] += face.z * weight;
    }
}
