package dev.diorama.geometry.math;

import java.nio.FloatBuffer;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** Affine matrices packed in arrays: twelve doubles each, the columns x, y, z and the translation. */
public final class Matrices {
    public static final int STRIDE = 12;

    private Matrices() {}

    public static Matrix4d load(double[] m, int at, Matrix4d dest) {
        return dest.set(
                m[at],
                m[at + 1],
                m[at + 2],
                0,
                m[at + 3],
                m[at + 4],
                m[at + 5],
                0,
                m[at + 6],
                m[at + 7],
                m[at + 8],
                0,
                m[at + 9],
                m[at + 10],
                m[at + 11],
                1);
    }

    public static void store(Matrix4dc matrix, double[] m, int at) {
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 3; row++) {
                m[at + column * 3 + row] = matrix.get(column, row);
            }
        }
    }

    /** In two halves: the JIT compiler turns a copy of up to eight numbers into plain moves, and calls out for more. */
    public static void copy(double[] from, int fromAt, double[] to, int toAt) {
        System.arraycopy(from, fromAt, to, toAt, STRIDE / 2);
        System.arraycopy(from, fromAt + STRIDE / 2, to, toAt + STRIDE / 2, STRIDE / 2);
    }

    public static double[] pack(Matrix4dc matrix) {
        double[] packed = new double[STRIDE];
        store(matrix, packed, 0);
        return packed;
    }

    /** From the three rows of four floats in which a shader gets it. */
    public static Matrix4d loadRows(FloatBuffer rows, int at, Matrix4d dest) {
        return dest.set(
                rows.get(at),
                rows.get(at + 4),
                rows.get(at + 8),
                0,
                rows.get(at + 1),
                rows.get(at + 5),
                rows.get(at + 9),
                0,
                rows.get(at + 2),
                rows.get(at + 6),
                rows.get(at + 10),
                0,
                rows.get(at + 3),
                rows.get(at + 7),
                rows.get(at + 11),
                1);
    }
}
