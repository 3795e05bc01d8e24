package dev.diorama.store.format;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.body.Velocity;
import org.jspecify.annotations.Nullable;

/** A matrix, or any of position, rotation and scale; a joint's value; and a body's velocity. What is null stays as it was. */
record StoredPose(
        @Nullable Vec3 position,
        @Nullable Quat rotation,
        @Nullable Vec3 scale,
        Pose.@Nullable Affine matrix,
        @Nullable Double joint,
        @Nullable Velocity velocity) {

    static final int POSITION = 1;
    static final int ROTATION = 2;
    static final int SCALE = 4;
    static final int MATRIX = 8;
    /** Format 1: the position and the scale are floats, as a binary request gave them. */
    static final int FLOATS = 16;

    static final int JOINT = 32;
    static final int VELOCITY = 64;

    static final StoredPose UNCHANGED = new StoredPose(null, null, null, null, null);

    StoredPose(
            @Nullable Vec3 position,
            @Nullable Quat rotation,
            @Nullable Vec3 scale,
            Pose.@Nullable Affine matrix,
            @Nullable Double joint) {
        this(position, rotation, scale, matrix, joint, null);
    }

    static StoredPose of(Pose pose) {
        return pose instanceof Pose.Trs trs
                ? new StoredPose(trs.position(), trs.rotation(), trs.scale(), null, null)
                : new StoredPose(null, null, null, (Pose.Affine) pose, null);
    }

    /** For a new node, which starts at the identity. */
    static StoredPose fromIdentity(Pose pose) {
        if (!(pose instanceof Pose.Trs trs)) {
            return of(pose);
        }
        return new StoredPose(
                trs.position().equals(Vec3.ZERO) ? null : trs.position(),
                trs.rotation().equals(Quat.IDENTITY) ? null : trs.rotation(),
                trs.scale().equals(Vec3.ONE) ? null : trs.scale(),
                null,
                null);
    }

    StoredPose withJoint(@Nullable Double value) {
        return new StoredPose(position, rotation, scale, matrix, value, velocity);
    }

    StoredPose withVelocity(@Nullable Velocity other) {
        return new StoredPose(position, rotation, scale, matrix, joint, other);
    }

    private boolean hasNoParts() {
        return position == null && rotation == null && scale == null;
    }

    /** A node with a matrix is always given all three parts before it is given some. */
    Pose applyTo(Pose before) {
        if (matrix != null || hasNoParts()) {
            return requireNonNullElse(matrix, before);
        }
        Pose.Trs trs = before instanceof Pose.Trs parts ? parts : Pose.IDENTITY;
        return new Pose.Trs(
                requireNonNullElse(position, trs.position()),
                requireNonNullElse(rotation, trs.rotation()),
                requireNonNullElse(scale, trs.scale()));
    }

    /** The one change that does what this and then {@code later} do. */
    StoredPose then(StoredPose later) {
        Double value = later.joint != null ? later.joint : joint;
        Velocity newest = later.velocity != null ? later.velocity : velocity;
        if (later.matrix != null || later.hasNoParts()) {
            return (later.matrix != null ? later : this).withJoint(value).withVelocity(newest);
        }
        return new StoredPose(
                later.position != null ? later.position : position,
                later.rotation != null ? later.rotation : rotation,
                later.scale != null ? later.scale : scale,
                null,
                value,
                newest);
    }

    void write(RecordWriter out) {
        out.u8((position == null ? 0 : POSITION)
                | (rotation == null ? 0 : ROTATION)
                | (scale == null ? 0 : SCALE)
                | (matrix == null ? 0 : MATRIX)
                | (joint == null ? 0 : JOINT)
                | (velocity == null ? 0 : VELOCITY));
        if (position != null) {
            Values.write(position, out);
        }
        if (rotation != null) {
            out.f64(rotation.x()).f64(rotation.y()).f64(rotation.z()).f64(rotation.w());
        }
        if (scale != null) {
            Values.write(scale, out);
        }
        if (matrix != null) {
            Values.write(matrix.xAxis(), out);
            Values.write(matrix.yAxis(), out);
            Values.write(matrix.zAxis(), out);
            Values.write(matrix.position(), out);
        }
        if (joint != null) {
            out.f64(joint);
        }
        if (velocity != null) {
            Values.write(velocity, out);
        }
    }

    static StoredPose read(RecordReader in) {
        int parts = in.u8();
        return new StoredPose(
                (parts & POSITION) == 0 ? null : vector(in, parts),
                (parts & ROTATION) == 0 ? null : new Quat(in.f64(), in.f64(), in.f64(), in.f64()),
                (parts & SCALE) == 0 ? null : vector(in, parts),
                (parts & MATRIX) == 0
                        ? null
                        : new Pose.Affine(Values.vector(in), Values.vector(in), Values.vector(in), Values.vector(in)),
                (parts & JOINT) == 0 ? null : in.f64(),
                (parts & VELOCITY) == 0 ? null : Values.velocity(in));
    }

    private static Vec3 vector(RecordReader in, int parts) {
        return (parts & FLOATS) == 0 ? Values.vector(in) : new Vec3(in.f32(), in.f32(), in.f32());
    }
}
