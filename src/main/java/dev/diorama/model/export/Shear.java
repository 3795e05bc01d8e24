package dev.diorama.model.export;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector4d;

/** A glTF node cannot hold shear, but two nested ones can make it. */
final class Shear {
    private static final int MOST_SWEEPS = 30;

    private Shear() {}

    /**
     * Poses whose product, outermost first, is the given one.
     *
     * @param isDriven whether the first must have the position and rotation alone, for an animation to replace
     */
    static List<Pose.Trs> split(Pose pose, boolean isDriven) {
        Pose.Trs plain = pose instanceof Pose.Trs trs ? trs : Poses.decompose(pose.toMatrix(), Poses.FLOAT_TOLERANCE);
        if (plain != null) {
            return List.of(plain);
        }
        if (!isDriven) {
            return stretchAndTurn(pose.toMatrix());
        }
        Pose.Trs rigid = new Pose.Trs(pose.position(), Poses.rotation(pose), Vec3.ONE);
        List<Pose.Trs> rest = stretchAndTurn(Poses.relative(pose.toMatrix(), rigid.toMatrix()));
        return List.of(rigid, rest.get(0), rest.get(1));
    }

    /** The singular value decomposition by Jacobi's method: turns pairs of axes until all are square to each other. */
    private static List<Pose.Trs> stretchAndTurn(Matrix4d matrix) {
        Quaterniond undo = new Quaterniond();
        for (int step = 0; step < 3 * MOST_SWEEPS; step++) {
            Vector3d a = matrix.getColumn((step + 1) % 3, new Vector3d());
            Vector3d b = matrix.getColumn((step + 2) % 3, new Vector3d());
            if (Math.abs(a.dot(b)) > 1e-15 * a.length() * b.length()) {
                double angle = Math.atan(2 * a.dot(b) / (a.lengthSquared() - b.lengthSquared())) / 2;
                Quaterniond turn = Poses.turn(new Vector3d().setComponent(step % 3, 1), Math.toDegrees(angle));
                matrix.rotate(turn);
                undo.premul(turn.conjugate());
            }
        }
        return List.of(Poses.nearestTrs(matrix, rotationOf(matrix)), new Pose.Trs(Vec3.ZERO, Quat.of(undo), Vec3.ONE));
    }

    /** From the two longest axes, since the shortest may be nothing but rounding. */
    private static Quat rotationOf(Matrix4d square) {
        int shortest = square.getScale(new Vector3d()).minComponent();
        return Poses.polarRotation(new Matrix4d(square).setColumn(shortest, new Vector4d(0, 0, 0, 0)));
    }
}
