package dev.diorama.web.wire.node;

import dev.diorama.edit.Edit;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.NodeEditor;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.web.wire.body.JsonCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads the operations of a batch into one edit. */
public final class BatchInput {
    private static final List<String> OP_FIELDS = List.of("op", "id", "node");

    private final NodeInput nodes;
    private final List<Consumer<NodeEditor>> steps = new ArrayList<>();
    private final List<String> writtenIds = new ArrayList<>();
    private boolean hasOps;

    private BatchInput(NodeInput nodes) {
        this.nodes = nodes;
    }

    public static Edit read(JsonCursor json, NodeInput nodes) {
        BatchInput batch = new BatchInput(nodes);
        json.forEachField(List.of("ops"), field -> {
            batch.hasOps = true;
            json.forEachElement(() -> batch.add(json.value().object(OP_FIELDS)));
        });
        if (!batch.hasOps) {
            throw Refusal.invalid("The body needs the field 'ops'.").at("");
        }
        return scene -> {
            batch.steps.forEach(step -> step.accept(scene.nodes()));
            return new Edit.Outcome(false, batch.writtenIds);
        };
    }

    private void add(Value op) {
        String kind = op.required("op").choice("create", "put", "patch", "delete");
        Consumer<NodeEditor> step = switch (kind) {
            case "create" -> {
                List<NodeChange> changes = nodes.whole(op.required("node"), op.optional("id", Value::id));
                changes.forEach(change -> writtenIds.add(change.id()));
                yield editor -> editor.create(changes);
            }
            case "put" -> {
                List<NodeChange> changes = nodes.whole(op.required("node"), target(op));
                changes.forEach(change -> writtenIds.add(change.id()));
                yield editor -> changes.forEach(editor::put);
            }
            case "patch" -> {
                NodeChange change = nodes.patch(op.required("node"), target(op));
                yield editor -> editor.patch(change);
            }
            default -> {
                if (op.get("node") != null) {
                    throw op.required("node").invalid("has no place in a delete, which takes only an 'id'");
                }
                String id = op.required("id").text();
                yield editor -> editor.delete(id);
            }
        };
        String pointer = op.pointer();
        boolean hasOwnId = op.get("id") != null;
        steps.add(editor -> {
            try {
                step.accept(editor);
            } catch (Refusal refusal) {
                throw located(refusal, pointer, hasOwnId);
            }
        });
    }

    /** The editor does not know whether the id stood beside the operation or in its node. */
    private static Refusal located(Refusal refusal, String op, boolean hasOwnId) {
        if (hasOwnId && (refusal.pointer() == null || refusal.pointer().equals(op + "/node/id"))) {
            return new Refusal(refusal.kind(), refusal.detail()).at(op + "/id");
        }
        return refusal.pointer() == null ? refusal.at(op) : refusal;
    }

    /** The id stands beside the operation, or else in its node. */
    private static String target(Value op) {
        Value id = op.get("id") != null ? op.get("id") : op.required("node").get("id");
        return (id != null ? id : op.required("id")).text();
    }
}
