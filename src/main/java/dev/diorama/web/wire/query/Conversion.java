package dev.diorama.web.wire.query;

import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Value;
import dev.diorama.scene.Spaces;
import dev.diorama.scene.WorldPose;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** A request to take things from one node's space to another's. Each list is nested or flat, and answered as it came. */
public final class Conversion {
    private static final List<String> LISTS = List.of("points", "vectors", "normals", "planes");

    /** The pose of one node in another's space. */
    public record Relative(Matrix4dc matrix, Vec3 position, Quat rotation, Vec3 scale, boolean trsExact) {
        public static Relative of(Spaces spaces) {
            WorldPose pose = spaces.pose();
            return new Relative(
                    spaces.matrix(),
                    pose.trs().position(),
                    pose.trs().rotation(),
                    pose.trs().scale(),
                    pose.exact());
        }
    }

    private final Value body;

    public Conversion(Value body) {
        this.body = body.object(
                Stream.concat(Stream.of("from", "to"), LISTS.stream()).toList());
    }

    public @Nullable String from() {
        return body.optional("from", Value::text);
    }

    public @Nullable String to() {
        return body.optional("to", Value::text);
    }

    /** Takes what it needs of the scene now, and does the work when it is asked for the answer. */
    public Supplier<Map<String, Object>> prepare(Spaces spaces) {
        UnaryOperator<Plane> planes =
                body.get("normals") != null || body.get("planes") != null ? spaces.planes() : UnaryOperator.identity();
        return () -> {
            Map<String, Object> answer = new LinkedHashMap<>();
            convert("points", 3, answer, v -> numbers(spaces.point(new Vec3(v[0], v[1], v[2]))));
            convert("vectors", 3, answer, v -> numbers(spaces.vector(new Vec3(v[0], v[1], v[2]))));
            convert(
                    "normals",
                    3,
                    answer,
                    v -> numbers(
                            planes.apply(Plane.normalized(v[0], v[1], v[2], 0)).normal()));
            convert("planes", 4, answer, v -> numbers(planes.apply(Plane.normalized(v[0], v[1], v[2], v[3]))));
            return answer;
        };
    }

    private void convert(String field, int width, Map<String, Object> answer, UnaryOperator<double[]> conversion) {
        Value list = body.get(field);
        if (list == null) {
            return;
        }
        if (!list.json().path(0).isNumber()) {
            answer.put(
                    field,
                    list.elements().stream()
                            .map(each -> {
                                double[] given = each.numbers(width);
                                return each.located(() -> conversion.apply(given));
                            })
                            .toList());
            return;
        }
        double[] flat = list.numbers();
        if (flat.length % width != 0) {
            throw list.invalid("needs " + width + " numbers for each, but has " + flat.length + " in all");
        }
        for (int at = 0; at < flat.length; at += width) {
            double[] given = Arrays.copyOfRange(flat, at, at + width);
            System.arraycopy(list.located(() -> conversion.apply(given)), 0, flat, at, width);
        }
        answer.put(field, flat);
    }

    private static double[] numbers(Vec3 v) {
        return new double[] {v.x(), v.y(), v.z()};
    }

    private static double[] numbers(Plane plane) {
        return new double[] {
            plane.normal().x(), plane.normal().y(), plane.normal().z(), plane.offset()
        };
    }
}
