package dev.diorama.web.wire.node;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.edit.PoseChange;
import dev.diorama.edit.Steering;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Value;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a node that say where it is. */
public final class PoseInput {
    static final List<String> FIELDS = List.of(
            "position",
            "rotation",
            "rotationWxyz",
            "eulerDeg",
            "eulerOrder",
            "axisAngle",
            "scale",
            "matrix",
            "worldPosition",
            "worldRotation",
            "lookAt",
            "rotateBy",
            "translateBy",
            "space");

    private static final String[] ROTATIONS = {"rotation", "rotationWxyz", "eulerDeg", "axisAngle"};
    private static final double LAST_ROW_TOLERANCE = 1e-9;

    private PoseInput() {}

    static PoseChange local(Value node) {
        String spelling = node.atMostOne(ROTATIONS);
        Value order = node.get("eulerOrder");
        if (order != null && !"eulerDeg".equals(spelling)) {
            throw order.invalid("goes with 'eulerDeg'");
        }
        if (node.get("matrix") != null) {
            Stream.of("position", "scale", requireNonNullElse(spelling, "rotation"))
                    .forEach(part -> node.atMostOne("matrix", part));
            return new PoseChange(null, null, null, matrix(node.required("matrix")), false);
        }
        PoseChange.Rotation rotation = null;
        if (spelling != null) {
            rotation = rotation(spelling, node.required(spelling), order);
        } else if (Stream.of(ROTATIONS).anyMatch(node::mentions)) {
            rotation = up -> Quat.IDENTITY;
        }
        return new PoseChange(
                node.mentions("position") ? node.merged("position", Vec3.ZERO, Vec3.ZERO, Value::vector) : null,
                rotation,
                node.mentions("scale") ? node.merged("scale", Vec3.ONE, Vec3.ONE, CommonForms::scale) : null,
                null,
                node.mentions("matrix"));
    }

    static @Nullable Steering steering(Value node) {
        Vec3 worldPosition = node.optional("worldPosition", Value::vector);
        Quat worldRotation = node.optional("worldRotation", Value::quaternion);
        Steering.LookAt lookAt = node.optional("lookAt", PoseInput::lookAt);
        Quat rotateBy = node.optional("rotateBy", PoseInput::axisAngle);
        Vec3 translateBy = node.optional("translateBy", Value::vector);
        Value space = node.get("space");
        if (rotateBy == null && translateBy == null) {
            if (space != null) {
                throw space.invalid("goes with 'translateBy' or 'rotateBy'");
            }
            if (worldPosition == null && worldRotation == null && lookAt == null) {
                return null;
            }
        }
        Steering.Space axes = space == null ? Steering.Space.LOCAL : space.choice(Steering.Space.class);
        return new Steering(worldPosition, worldRotation, lookAt, rotateBy, translateBy, axes);
    }

    private static PoseChange.Rotation rotation(String spelling, Value value, @Nullable Value order) {
        if (spelling.equals("eulerDeg")) {
            double[] degrees = value.numbers(3);
            String given = order == null ? null : order.choice("XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX");
            return up -> euler(degrees, requireNonNullElse(given, up == UpAxis.Y ? "YXZ" : "ZYX"));
        }
        if (value.json().isArray() && value.json().size() == 3) {
            throw value.invalid("has 3 numbers. Give angles as 'eulerDeg', or a quaternion's 4 numbers as 'rotation'");
        }
        Quat rotation = switch (spelling) {
            case "rotation" -> value.quaternion();
            case "axisAngle" -> axisAngle(value);
            default -> {
                Quat shifted = value.quaternion();
                yield new Quat(shifted.y(), shifted.z(), shifted.w(), shifted.x());
            }
        };
        return up -> rotation;
    }

    /** The order "YXZ" means R = Ry·Rx·Rz. */
    private static Quat euler(double[] degrees, String order) {
        Quaterniond product = new Quaterniond();
        for (int i = 0; i < 3; i++) {
            int axis = order.charAt(i) - 'X';
            product.mul(Poses.turn(new Vector3d().setComponent(axis, 1), degrees[axis]));
        }
        return Quat.of(product);
    }

    private static Quat axisAngle(Value value) {
        value.object(List.of("axis", "angleDeg"));
        Vector3d axis = Poses.unit(value.required("axis").direction().toJoml());
        return Quat.of(Poses.turn(axis, value.required("angleDeg").number()));
    }

    private static Pose.Affine matrix(Value value) {
        double[] m = value.numbers(16);
        if (Math.abs(m[3]) + Math.abs(m[7]) + Math.abs(m[11]) + Math.abs(m[15] - 1) > LAST_ROW_TOLERANCE) {
            throw value.invalid("must be affine and column-major: the translation is at 12, 13 and 14, the numbers at"
                    + " 3, 7 and 11 are 0, and the last is 1");
        }
        return Pose.Affine.of(new Matrix4d().set(m));
    }

    private static Steering.LookAt lookAt(Value value) {
        value.expect(value.json().isObject(), "an object such as {\"target\": [x, y, z]}");
        Value target = value.object(List.of("target", "up", "forward")).required("target");
        boolean isNode = target.json().isString();
        return new Steering.LookAt(
                isNode ? null : target.vector(),
                isNode ? target.text() : null,
                value.optional("up", Value::direction),
                value.optional("forward", CommonForms::signedAxis));
    }
}
