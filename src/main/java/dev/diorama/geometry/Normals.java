package dev.diorama.geometry;

import dev.diorama.guard.Memory;
import org.joml.Vector3d;

/** Unit vertex normals. A vertex that has no direction gets +Y, since a zero normal is NaN in a shader. */
final class Normals {
    private static final double FLOAT_ROUNDING = 1e-6;

    private Normals() {}

    /** Sums each vertex's faces, weighted by their angle there, so that it does not matter how a surface is cut up. */
    static float[] smooth(double[] positions, int[] triangles) {
        double[] sums = new double[positions.length];
        Vector3d a = new Vector3d();
        Vector3d ab = new Vector3d();
        Vector3d ac = new Vector3d();
        Vector3d face = new Vector3d();
        for (int i = 0; i < triangles.length; i += 3) {
            load(positions, triangles[i], a);
            load(positions, triangles[i + 1], ab).sub(a);
            load(positions, triangles[i + 2], ac).sub(a);
            double twiceArea = ab.cross(ac, face).length();
            if (twiceArea > 0) {
                double atA = StrictMath.atan2(twiceArea, ab.dot(ac));
                double atB = StrictMath.atan2(twiceArea, ab.dot(ab) - ab.dot(ac));
                add(sums, triangles[i], face, atA / twiceArea);
                add(sums, triangles[i + 1], face, atB / twiceArea);
                add(sums, triangles[i + 2], face, (Math.PI - atA - atB) / twiceArea);
            }
        }
        float[] normals = new float[sums.length];
        for (int at = 0; at < sums.length; at += 3) {
            store(sums[at], sums[at + 1], sums[at + 2], normals, at);
        }
        return normals;
    }

    /** The given normals at unit length: the same array if they already are. */
    static float[] unit(float[] given) {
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
    static float[] unit(float[] given, double[] positions, int[] triangles) {
        float[] normals = unit(given);
        float[] computed = null;
        for (int at = 0; at < given.length; at += 3) {
            if (squaredLength(given, at) == 0) {
                if (computed == null) {
                    Memory.require((long) given.length * (Double.BYTES + Float.BYTES), "Computing normals");
                    computed = smooth(positions, triangles);
                }
                System.arraycopy(computed, at, normals, at, 3);
            }
        }
        return normals;
    }

    /** Writes a direction at unit length, with no negative zero. */
    static void store(double x, double y, double z, float[] normals, int at) {
        double length = Math.sqrt(x * x + y * y + z * z);
        normals[at] = length > 0 ? (float) (x / length) + 0f : 0;
        normals[at + 1] = length > 0 ? (float) (y / length) + 0f : 1;
        normals[at + 2] = length > 0 ? (float) (z / length) + 0f : 0;
    }

    static Vector3d load(double[] positions, int vertex, Vector3d dest) {
        return dest.set(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }

    private static double squaredLength(float[] normals, int at) {
        return Vector3d.lengthSquared(normals[at], normals[at + 1], normals[at + 2]);
    }

    private static void add(double[] sums, int vertex, Vector3d face, double weight) {
        sums[3 * vertex] += face.x * weight;
        sums[3 * vertex + 1] += face.y * weight;
        sums[3 * vertex + 2] += face.z * weight;
    }
}
