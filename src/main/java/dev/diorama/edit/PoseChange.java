package dev.diorama.edit;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a local pose that a write gives.
 *
 * @param dropsMatrix whether a matrix that the node has is removed, and not decomposed
 */
public record PoseChange(
        @Nullable Vec3 position,
        @Nullable Rotation rotation,
        @Nullable Vec3 scale,
        Pose.@Nullable Affine matrix,
        boolean dropsMatrix) {

    /** A rotation as it was spelled. The default order of Euler angles depends on the scene. */
    public interface Rotation {
        Quat in(UpAxis up);
    }

    static PoseChange to(Pose.Trs pose) {
        return new PoseChange(pose.position(), up -> pose.rotation(), pose.scale(), null, false);
    }

    Pose applyTo(Pose current, UpAxis up) {
        if (matrix != null) {
            return matrix;
        }
        boolean replacesAll = position != null && rotation != null && scale != null;
        Pose base = replacesAll || (dropsMatrix && current instanceof Pose.Affine) ? Pose.IDENTITY : current;
        if (position == null && rotation == null && scale == null) {
            return base;
        }
        Pose.Trs trs = decomposed(base);
        return new Pose.Trs(
                requireNonNullElse(position, trs.position()),
                rotation == null ? trs.rotation() : rotation.in(up),
                requireNonNullElse(scale, trs.scale()));
    }

    static Pose.Trs decomposed(Pose pose) {
        Pose.Trs trs = pose instanceof Pose.Trs given ? given : Poses.decompose(pose.toMatrix(), Poses.FLOAT_TOLERANCE);
        if (trs == null) {
            throw Refusal.conflict("Its matrix holds shear, so position, rotation and scale cannot be written one by"
                    + " one. Write a matrix, or all three.");
        }
        return trs;
    }
}
