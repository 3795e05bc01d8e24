package dev.diorama.web.wire.control;

import dev.diorama.json.Names;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.control.Control;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A control as it is read. It can be sent back as it is. */
public record ControlJson(
        String id,
        String type,
        @Nullable String label,
        @Nullable String group,
        @Nullable Object value,
        @Nullable Double min,
        @Nullable Double max,
        @Nullable Double step,
        @Nullable List<Object> options) {
    public static ControlJson of(String id, Control control) {
        return new ControlJson(
                id,
                Names.of(control.type()),
                control.label(),
                control.group(),
                control.value(),
                control.min(),
                control.max(),
                control.step(),
                control.options());
    }

    public static List<ControlJson> allOf(SceneGraph graph) {
        return graph.controls().rows().stream()
                .map(row -> of(row.id(), row.control()))
                .toList();
    }
}
