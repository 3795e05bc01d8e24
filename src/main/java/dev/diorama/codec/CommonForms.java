package dev.diorama.codec;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The JSON of values that several components have. */
public final class CommonForms {

    private CommonForms() {}

    public static List<String> tags(Value tags) {
        return tags.elements().stream().map(CommonForms::wholeText).toList();
    }

    public static String wholeText(Value value) {
        if (value.text().codePoints().anyMatch(character -> Character.getType(character) == Character.SURROGATE)) {
            throw value.invalid("holds half a surrogate pair, as text does that was cut in the middle of an emoji");
        }
        return value.text();
    }

    public static List<Double> dimension(Value value) {
        return value.json().isArray()
                ? value.elements().stream().map(Value::number).toList()
                : List.of(value.number());
    }

    public static Aabb box(Value box, @Nullable Aabb current) {
        box.object(List.of("min", "max"));
        Vec3 min = current != null && !box.mentions("min")
                ? current.min()
                : box.required("min").vector();
        Vec3 max = current != null && !box.mentions("max")
                ? current.max()
                : box.required("max").vector();
        if (min.x() > max.x() || min.y() > max.y() || min.z() > max.z()) {
            throw box.invalid("must have no number of 'min' above that of 'max'");
        }
        return new Aabb(min, max);
    }

    public static Vec3 signedAxis(Value value) {
        boolean bare = value.json().isString() && value.text().matches("[xyz]");
        String axis = bare ? "+" + value.text() : value.choice("+x", "-x", "+y", "-y", "+z", "-z");
        return Vec3.of(new Vector3d().setComponent(axis.charAt(1) - 'x', axis.charAt(0) == '+' ? 1 : -1));
    }

    /** The inverse of {@link #signedAxis}. */
    public static @Nullable String nameOf(@Nullable Vec3 axis) {
        if (axis == null) {
            return null;
        }
        int along = axis.toJoml().maxComponent();
        return (axis.toJoml().get(along) > 0 ? "+" : "-") + "xyz".charAt(along);
    }

    public static Map<String, Object> shape(Shape shape) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("shape", Names.of(shape.kind()));
        shape.dimensions().forEach((name, values) -> fields.put(name, values.size() == 1 ? values.get(0) : values));
        return fields;
    }

    public static Vec3 scale(Value value) {
        return value.json().isNumber() ? new Vec3(value.number(), value.number(), value.number()) : value.vector();
    }

    /** The ids in the field {@code exclude} of a view or a query. */
    public static List<String> excluded(Value request) {
        return request.merged(
                "exclude",
                List.of(),
                List.of(),
                ids -> ids.elements().stream().map(Value::text).toList());
    }

    /** A direction or the name of one, of length 1. */
    public static Vec3 unitAxis(Value axis) {
        Vector3d given = (axis.json().isString() ? signedAxis(axis) : axis.direction()).toJoml();
        // Already unit to rounding: keep the bits, so that a value read and written back stays the same.
        return Vec3.of(Math.abs(given.lengthSquared() - 1) < 1e-15 ? given : Poses.unit(given));
    }
}
