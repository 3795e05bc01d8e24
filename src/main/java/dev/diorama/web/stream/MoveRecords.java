package dev.diorama.web.stream;

import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import java.nio.ByteBuffer;
import org.joml.Matrix3d;

/** The short record for an item that has only moved and turned. Matrices here are packed, as the core has them. */
final class MoveRecords {
    static final int BYTES = 28;

    /** Within this a float holds a position to a millimetre. */
    private static final double FARTHEST = 16_384;

    private static final double SAME_SCALE = 1e-9;

    private final Matrix3d axes = new Matrix3d();

    /** A row for each part of the quaternion: four times its product with itself, and then with the other three. */
    private final double[] multiples = new double[16];

    /** Whether the client can make {@code now} from its scale in {@code before}, a position and a rotation. */
    boolean fits(double[] before, double[] now, Vec3 origin) {
        if (Math.abs(now[9] - origin.x()) > FARTHEST
                || Math.abs(now[10] - origin.y()) > FARTHEST
                || Math.abs(now[11] - origin.z()) > FARTHEST) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3;
            double squared = dot(now, axis, axis);
            double slant = dot(now, axis, next);
            double square = Poses.FLOAT_TOLERANCE * Poses.FLOAT_TOLERANCE * squared * dot(now, next, next);
            if (squared < 1e-60
                    || Math.abs(squared - dot(before, axis, axis)) > SAME_SCALE * squared
                    || slant * slant > square) {
                return false;
            }
        }
        // The sign of a nearly flat matrix's determinant could come out otherwise in the client's floats.
        return determinant(before) / determinant(now) > 0.5;
    }

    void write(int handle, double[] now, Vec3 origin, ByteBuffer out) {
        findMultiples(now);
        int largest = largestPart();
        int row = 4 * largest;
        double unit = 1
                / Math.sqrt(multiples[row] * multiples[row]
                        + multiples[row + 1] * multiples[row + 1]
                        + multiples[row + 2] * multiples[row + 2]
                        + multiples[row + 3] * multiples[row + 3]);
        out.putInt(handle | largest << 30)
                .putFloat((float) (now[9] - origin.x()))
                .putFloat((float) (now[10] - origin.y()))
                .putFloat((float) (now[11] - origin.z()))
                .putFloat((float) (multiples[row + 1] * unit))
                .putFloat((float) (multiples[row + 2] * unit))
                .putFloat((float) (multiples[row + 3] * unit));
    }

    /** Shepperd's method with all four of its cases, since JOML's branch on the case is a coin toss for each item. */
    private void findMultiples(double[] m) {
        double x = Math.copySign(1 / Math.sqrt(dot(m, 0, 0)), determinant(m));
        double y = 1 / Math.sqrt(dot(m, 1, 1));
        double z = 1 / Math.sqrt(dot(m, 2, 2));
        double xy = m[1] * x + m[3] * y;
        double xz = m[2] * x + m[6] * z;
        double yz = m[5] * y + m[7] * z;
        double xw = m[5] * y - m[7] * z;
        double yw = m[6] * z - m[2] * x;
        double zw = m[1] * x - m[3] * y;
        setRow(0, 1 + m[0] * x - m[4] * y - m[8] * z, xy, xz, xw);
        setRow(1, 1 - m[0] * x + m[4] * y - m[8] * z, xy, yz, yw);
        setRow(2, 1 - m[0] * x - m[4] * y + m[8] * z, xz, yz, zw);
        setRow(3, 1 + m[0] * x + m[4] * y + m[8] * z, xw, yw, zw);
    }

    private void setRow(int part, double own, double first, double second, double third) {
        multiples[4 * part] = own;
        multiples[4 * part + 1] = first;
        multiples[4 * part + 2] = second;
        multiples[4 * part + 3] = third;
    }

    /** Positive floats sort as their bits do, so the part's number can ride in the lowest two. */
    private int largestPart() {
        int largest = 0;
        for (int part = 0; part < 4; part++) {
            largest = Math.max(largest, (Float.floatToRawIntBits((float) multiples[4 * part]) & ~3) | part);
        }
        return largest & 3;
    }

    private double determinant(double[] m) {
        return axes.set(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]).determinant();
    }

    private static double dot(double[] m, int a, int b) {
        return m[a * 3] * m[b * 3] + m[a * 3 + 1] * m[b * 3 + 1] + m[a * 3 + 2] * m[b * 3 + 2];
    }
}
