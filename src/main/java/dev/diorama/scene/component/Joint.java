package dev.diorama.scene.component;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A hinge or a slider between a node and its parent. The node's local matrix is its pose times the joint's motion.
 *
 * @param name null for the node's id
 * @param axis of length 1, in the node's own space
 * @param value in radians or metres. It changes at frame rate, so a graph takes it out and keeps it in a column. Null stands for
 *     whatever is there
 */
public record Joint(
        Type type,
        @Nullable String name,
        Vec3 axis,
        @Nullable Double min,
        @Nullable Double max,
        @Nullable Mimic mimic,
        @Nullable Double value) {
    /** The key under which mimic joints are indexed. */
    public static final String MIMICS = "mimics";

    public static final ComponentType<Joint> TYPE = ComponentType.<Joint>of("joint", ComponentType.Trait.INDEXED)
            .indexedBy(joint -> joint.mimic == null ? List.of() : List.of(MIMICS));

    public enum Type {
        REVOLUTE,
        CONTINUOUS,
        PRISMATIC
    }

    /** The value follows that of the nearest joint with this name. */
    public record Mimic(String joint, double multiplier, double offset) {}

    public String nameOr(String id) {
        return name == null ? id : name;
    }

    public Joint withValue(@Nullable Double other) {
        return new Joint(type, name, axis, min, max, mimic, other);
    }

    /** The node's components, with this value in its joint, if it has one. */
    public static Components withValue(Components node, @Nullable Double value) {
        Joint joint = node.get(TYPE);
        return joint == null || Objects.equals(joint.value, value)
                ? node
                : node.toBuilder().set(TYPE, joint.withValue(value)).build();
    }

    public boolean allows(double at) {
        return (min == null || at >= min) && (max == null || at <= max);
    }

    /** How the joint turns its node at a value. */
    private Quaterniond turn(double at) {
        // StrictMath, so that every instance gets the same matrices from the same log.
        double sine = type == Type.PRISMATIC ? 0 : StrictMath.sin(at / 2);
        return new Quaterniond(
                axis.x() * sine, axis.y() * sine, axis.z() * sine, type == Type.PRISMATIC ? 1 : StrictMath.cos(at / 2));
    }

    /** Multiplies a matrix by the joint's motion. */
    public Matrix4d move(Matrix4d pose, double at) {
        return type == Type.PRISMATIC
                ? pose.translate(axis.x() * at, axis.y() * at, axis.z() * at)
                : pose.rotateAffine(turn(at));
    }

    /** The pose times the joint's motion. It stays a position, a rotation and a scale unless the turn shears it. */
    public Pose move(Pose pose, double at) {
        Matrix4d moved = move(pose.toMatrix(), at);
        if (pose instanceof Pose.Trs trs) {
            Vec3 scale = trs.scale();
            if (type == Type.PRISMATIC) {
                return Poses.withPosition(trs, Vec3.of(moved.getTranslation(new Vector3d())));
            }
            if (scale.x() == scale.y() && scale.y() == scale.z()) {
                return Poses.withRotation(trs, Quat.of(trs.rotation().toJoml().mul(turn(at))));
            }
        }
        return at == 0 ? pose : Pose.Affine.of(moved);
    }
}
