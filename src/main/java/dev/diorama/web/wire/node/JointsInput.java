package dev.diorama.web.wire.node;

import dev.diorama.edit.JointBatch;
import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads values for joints: those of one robot, or an array of such. On the stream, an array is in the field {@code robots}. */
public final class JointsInput {
    private JointsInput() {}

    public static JointBatch read(Value body) {
        Value many = body.json().isArray()
                ? body
                : body.object(List.of("type", "under", "values", "robots")).get("robots");
        if (many == null) {
            return new JointBatch(List.of(group(body)));
        }
        if (!body.json().isArray()) {
            body.object(List.of("type", "robots"));
        }
        return new JointBatch(many.elements().stream()
                .map(robot -> group(robot.object(List.of("under", "values"))))
                .toList());
    }

    private static JointBatch.Group group(Value robot) {
        Value given = robot.required("values");
        given.expect(given.json().isObject(), "an object of numbers by the joints' names, such as {\"elbow\": 0.5}");
        List<String> names = new ArrayList<>(given.json().size());
        double[] values = new double[given.json().size()];
        for (Map.Entry<String, JsonNode> field : given.json().properties()) {
            JsonNode value = field.getValue();
            boolean isUsable = value.isNumber() && Limits.isUsable(value.asDouble(Double.NaN));
            values[names.size()] =
                    isUsable ? value.asDouble() : given.required(field.getKey()).number();
            names.add(field.getKey());
        }
        return new JointBatch.Group(robot.optional("under", Value::text), names, values, robot.pointer());
    }
}
