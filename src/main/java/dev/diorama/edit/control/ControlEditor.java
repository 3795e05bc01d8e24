package dev.diorama.edit.control;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.control.Control;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** What one write may do to a scene's controls. */
public final class ControlEditor {
    public static final int MOST_CONTROLS = 1000;

    private final SceneGraph graph;

    public ControlEditor(SceneGraph graph) {
        this.graph = graph;
    }

    public static Control existing(SceneGraph graph, String id) {
        ControlTable.Row row = graph.controls().find(id);
        if (row == null) {
            throw Refusal.missing("There is no control " + Refusal.quote(id) + ".");
        }
        return row.control();
    }

    /** The value counts as set if it {@code wasGiven}, or has changed. Returns whether the control is new. */
    public boolean put(String id, Control control, boolean wasGiven) {
        ControlTable.Row before = graph.controls().find(id);
        if (before == null && graph.controls().count() >= MOST_CONTROLS) {
            throw Refusal.tooLarge("A scene has " + MOST_CONTROLS + " controls at most.");
        }
        // A change of the value alone is not one of the layout, and so may be thinned.
        if (before == null || !before.control().withValue(control.value()).equals(control)) {
            graph.writer().setControl(id, control);
        }
        if (control.type() != Control.Type.BUTTON
                && (wasGiven
                        || (before != null && !Objects.equals(before.control().value(), control.value())))) {
            graph.writer().setControlValue(id, control.value());
        }
        return before == null;
    }

    public void patch(String id, UnaryOperator<Control> patch, boolean givesValue) {
        put(id, patch.apply(existing(graph, id)), givesValue);
    }

    public void delete(String id) {
        existing(graph, id);
        graph.writer().setControl(id, null);
    }

    /** Takes on another scene's controls. Those that are in their order stay; the rest are made again. */
    public void become(List<ControlTable.Row> source) {
        Map<String, Control> before = new HashMap<>();
        int inOrder = 0;
        for (ControlTable.Row row : graph.controls().rows()) {
            before.put(row.id(), row.control());
            if (inOrder < source.size() && source.get(inOrder).id().equals(row.id())) {
                inOrder++;
            } else {
                delete(row.id());
            }
        }
        for (ControlTable.Row row : source) {
            Control earlier = before.get(row.id());
            put(
                    row.id(),
                    row.control(),
                    !Objects.equals(
                            earlier == null ? null : earlier.value(),
                            row.control().value()));
        }
    }
}
