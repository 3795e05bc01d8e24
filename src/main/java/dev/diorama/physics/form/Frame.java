package dev.diorama.physics.form;

import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A position and a rotation. Nobody changes its parts. */
public record Frame(Vector3dc position, Quaterniondc rotation) {
    public static final Frame IDENTITY = new Frame(new Vector3d(), new Quaterniond());

    /** Stretches that differ by rounding come out equal, so that what is built for one serves the other. */
    private static final int STRETCH_BITS = 40;

    /** The rigid part of a matrix. */
    public static Frame of(Matrix4dc matrix) {
        return new Frame(
                matrix.getTranslation(new Vector3d()),
                Poses.polarRotation(matrix).toJoml());
    }

    /** The scale, shear and mirroring that are left of a matrix whose rigid part this is. */
    public Pose.Affine stretchOf(Matrix4dc matrix) {
        double[] stretch = Matrices.pack(new Matrix4d()
                .rotation(rotation.conjugate(new Quaterniond()))
                .mulAffine(new Matrix4d(matrix).setTranslation(0, 0, 0)));
        // A tenth more, since the usual scale of 1 lies just where the exponent changes.
        double grid = Math.scalb(1.0, Math.getExponent(1.1 * Affine.largestStretch(stretch) + 1e-100) - STRETCH_BITS);
        Arrays.setAll(stretch, i -> Math.rint(stretch[i] / grid) * grid + 0.0);
        return Pose.Affine.of(Matrices.load(stretch, 0, new Matrix4d()));
    }

    public Vector3d place(Vector3dc point) {
        return rotation.transform(point, new Vector3d()).add(position);
    }

    /** A point in the terms of this frame. */
    public Vector3d inside(Vector3dc point) {
        return rotation.transformInverse(point.sub(position, new Vector3d()));
    }

    /** A frame that is given in this one. */
    public Frame place(Frame inner) {
        return new Frame(
                place(inner.position),
                rotation.mul(inner.rotation, new Quaterniond()).normalize());
    }

    /** Another frame in the terms of this one. */
    public Frame relative(Frame other) {
        Quaterniond back = rotation.conjugate(new Quaterniond());
        return new Frame(
                back.transform(other.position.sub(position, new Vector3d())),
                back.mul(other.rotation).normalize());
    }

    /** A share of the way to another frame. */
    public Frame towards(Frame other, double share) {
        return new Frame(
                position.lerp(other.position, share, new Vector3d()),
                turnedBy(turnTo(other).mul(share)).mul(rotation).normalize());
    }

    /** The shortest turn to another frame's rotation, as its axis times its angle. */
    public Vector3d turnTo(Frame other) {
        Quaterniond turn = other.rotation.mul(rotation.conjugate(new Quaterniond()), new Quaterniond());
        Vector3d axis = new Vector3d(turn.x, turn.y, turn.z);
        double sine = axis.length();
        return sine == 0 ? axis : axis.mul(Math.copySign(2 * Math.atan2(sine, Math.abs(turn.w)) / sine, turn.w));
    }

    /** The rotation about a vector by its length. */
    public static Quaterniond turnedBy(Vector3dc turn) {
        double angle = turn.length();
        double share = angle == 0 ? 0 : Math.sin(angle / 2) / angle;
        return new Quaterniond(turn.x() * share, turn.y() * share, turn.z() * share, Math.cos(angle / 2));
    }

    public Matrix4d toMatrix() {
        return new Matrix4d().rotation(rotation).setTranslation(position);
    }
}
