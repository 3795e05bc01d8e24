package dev.diorama.web.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a person does on a page, as it is reported and as it is passed on to listeners. */
public sealed interface ActionInput {
    /** A click on nothing has no node, and says so. */
    record Click(
            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String node,

            @Nullable Vec3 point,
            @Nullable Vec3 normal) implements ActionInput {
        @Override
        public String eventName() {
            return "click";
        }
    }

    record Drag(
            String node,
            String phase,
            @Nullable Vec3 position,
            @Nullable Quat rotation,
            @Nullable Vec3 scale) implements ActionInput {
        @Override
        public String eventName() {
            return "drag";
        }
    }

    String eventName();

    static ActionInput read(Value body) {
        body.expect(body.json().isObject(), "an object");
        if (body.required("type").choice("click", "drag").equals("click")) {
            body.object(List.of("type", "node", "point", "normal"));
            return new Click(
                    body.optional("node", Value::id),
                    body.optional("point", Value::vector),
                    body.optional("normal", Value::vector));
        }
        body.object(List.of("type", "node", "phase", "position", "rotation", "scale"));
        return new Drag(
                body.required("node").id(),
                body.required("phase").choice("start", "move", "end"),
                body.optional("position", Value::vector),
                body.optional("rotation", Value::quaternion),
                body.optional("scale", Value::vector));
    }
}
