package dev.diorama.physics.world;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.capture.BodyState;
import dev.diorama.physics.form.Frame;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.body.Velocity;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Where the scene shows a body, and the pose that would show it where Bullet has it. */
final class PoseResolver {
    private static final double EXACT = 1e-9;

    /** A body at rest trembles by less than this, which is not written. */
    private static final double TREMOR = 5e-4;

    private static final double TREMOR_SHARE = 0.02;

    private final String id;
    private final long ordinal;
    private final @Nullable PoseResolver owner;
    private final double radius;

    /** The node's matrix in the frame of the body's centre. */
    private final Matrix4d inBody;

    /** The centre in the node's space. */
    private final Vector3d center;

    /** See {@link BodySpec#frame}. */
    private Matrix4dc frame;

    private BodyState state;
    private Matrix4dc shown;

    PoseResolver(BodySpec spec, Frame body, double radius, @Nullable PoseResolver owner) {
        this.id = spec.id();
        this.ordinal = spec.ordinal();
        this.owner = owner;
        this.radius = radius;
        this.inBody = Poses.relative(spec.world(), body.toMatrix());
        this.center = inBody.invertAffine(new Matrix4d()).getTranslation(new Vector3d());
        this.frame = spec.frame();
        this.state = spec.state();
        this.shown = spec.world();
    }

    /** Whether nobody else has written the node itself. */
    boolean isWrittenAs(BodySpec spec) {
        return id.equals(spec.id()) && state.equals(spec.state());
    }

    boolean hasFrame(Matrix4dc other) {
        return frame.equals(other, 0);
    }

    void setFrame(Matrix4dc other) {
        frame = other;
    }

    /** For each body after its owner. Null if there is nothing to write. The result counts as written from now on. */
    @Nullable
    Motion resolve(Frame body, @Nullable JointConstraint constraint, Velocity velocity, boolean isSlow) {
        Matrix4dc parent = owner == null ? frame : owner.shown.mulAffine(frame, new Matrix4d());
        BodyState before = state;
        shown = parent.mulAffine(before.localMatrix(), new Matrix4d());
        if (Poses.isSingular(parent)) {
            return null;
        }
        RigidBody written = before.body() == null ? null : before.body().moving(velocity);
        BodyState after = constraint == null
                ? new BodyState(
                        poseFor(Poses.relative(body.toMatrix().mulAffine(inBody), parent)),
                        written,
                        null,
                        before.frame())
                : new BodyState(
                        before.pose(),
                        written,
                        requireNonNull(before.joint()).withValue(constraint.value()),
                        before.frame());
        Matrix4d moved = parent.mulAffine(after.localMatrix(), new Matrix4d());
        if (isSlow
                && before.bodyOrDefault().velocity().equals(Velocity.ZERO)
                && distance(shown, moved) < Math.min(TREMOR, TREMOR_SHARE * radius)) {
            return null;
        }
        state = after;
        shown = moved;
        return new Motion(id, ordinal, before, after);
    }

    /** It keeps its scale to the digit. Only a parent that is stretched unevenly makes it a matrix. */
    private Pose poseFor(Matrix4d local) {
        if (state.pose() instanceof Pose.Trs trs) {
            Vec3 scale = trs.scale();
            Quaterniond turn = new Quaterniond()
                    .setFromNormalized(local.scale(1 / scale.x(), 1 / scale.y(), 1 / scale.z(), new Matrix4d()));
            Pose.Trs kept = new Pose.Trs(
                    Vec3.of(local.getTranslation(new Vector3d())),
                    turn.isFinite() && turn.lengthSquared() > 0 ? Quat.of(turn) : Quat.IDENTITY,
                    scale);
            if (Poses.recomposes(kept, local, EXACT)) {
                return kept;
            }
        }
        Pose.Trs trs = Poses.decompose(local, EXACT);
        return trs != null ? trs : Pose.Affine.of(local);
    }

    /** About the farthest that any point of the body lies from itself under the two matrices. */
    private double distance(Matrix4dc one, Matrix4dc other) {
        double turn = 0;
        for (int axis = 0; axis < 3; axis++) {
            Vector3d column = one.getColumn(axis, new Vector3d());
            turn = Math.max(turn, column.distance(other.getColumn(axis, new Vector3d())) / column.length());
        }
        return one.transformPosition(center, new Vector3d()).distance(other.transformPosition(center, new Vector3d()))
                + turn * radius;
    }
}
