package dev.diorama.web.stream;

import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import java.nio.ByteBuffer;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The short record for an item that has only moved and turned. Matrices here are packed, as the core has them. */
final class MoveRecords {
    static final int BYTES = 28;

    /** Within this a float holds a position to a millimetre. */
    private static final double FARTHEST = 16_384;

    private static final double SAME_SCALE = 1e-9;

    private final Matrix3d rotation = new Matrix3d();
    private final Vector3d lengths = new Vector3d();
    private final Quaterniond turn = new Quaterniond();
    private final double[] parts = new double[4];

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
        return load(before).determinant() / load(now).determinant() > 0.5;
    }

    void write(int handle, double[] now, Vec3 origin, ByteBuffer out) {
        load(now).getScale(lengths);
        rotation.scale(Math.copySign(1 / lengths.x, rotation.determinant()), 1 / lengths.y, 1 / lengths.z);
        turn.setFromNormalized(rotation).normalize();
        parts[0] = turn.x;
        parts[1] = turn.y;
        parts[2] = turn.z;
        parts[3] = turn.w;
        int largest = 0;
        for (int part = 1; part < parts.length; part++) {
            largest = Math.abs(parts[part]) > Math.abs(parts[largest]) ? part : largest;
        }
        out.putInt(handle | largest << 30)
                .putFloat((float) (now[9] - origin.x()))
                .putFloat((float) (now[10] - origin.y()))
                .putFloat((float) (now[11] - origin.z()));
        for (int part = 0; part < parts.length; part++) {
            if (part != largest) {
                out.putFloat((float) (parts[part] * Math.signum(parts[largest])));
            }
        }
    }

    private Matrix3d load(double[] m) {
        return rotation.set(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
    }

    private static double dot(double[] m, int a, int b) {
        return m[a * 3] * m[b * 3] + m[a * 3 + 1] * m[b * 3 + 1] + m[a * 3 + 2] * m[b * 3 + 2];
    }
}
