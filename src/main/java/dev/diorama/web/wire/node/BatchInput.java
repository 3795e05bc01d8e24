package dev.diorama.web.wire.node;

import dev.diorama.edit.Edit;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.NodeEditor;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.web.wire.body.JsonCursor;
import dev.diorama.web.wire.mesh.MeshInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads the operations of a batch into one edit. */
public final class BatchInput {
    private static final List<String> OP_FIELDS = List.of("op", "id", "node", "mesh", "binary");

    private final NodeInput nodes;
    private final List<Consumer<SceneEditor>> steps = new ArrayList<>();
    private final List<String> writtenIds = new ArrayList<>();
    private final List<Edit.MeshWrite> meshWrites = new ArrayList<>();
    private boolean hasOps;

    private BatchInput(NodeInput nodes) {
        this.nodes = nodes;
    }

    public static Edit read(JsonCursor json, NodeInput nodes) {
        BatchInput batch = new BatchInput(nodes);
        json.forEachField(List.of("ops"), field -> {
            batch.hasOps = true;
            json.forEachElement(() -> batch.readOp(json));
        });
        if (!batch.hasOps) {
            throw Refusal.invalid("The body needs the field 'ops'.").at("");
        }
        return Edit.writingMeshes(batch.meshWrites, scene -> {
            batch.steps.forEach(step -> step.accept(scene));
            return new Edit.Outcome(false, batch.writtenIds);
        });
    }

    /** A mesh goes straight to its arrays, and the other fields into a tree. */
    private void readOp(JsonCursor json) {
        String pointer = json.pointer();
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        Map<String, MeshSource> meshes = new LinkedHashMap<>();
        json.forEachField(OP_FIELDS, field -> {
            if (field.equals("mesh") && !json.isNull()) {
                meshes.put(field, MeshInput.nested(json));
            } else if (field.equals("binary") && !json.isNull()) {
                meshes.put(field, MeshInput.encoded(json));
            } else {
                fields.set(field, json.value().json());
            }
        });
        Value op = Value.inBody(fields, pointer);
        String kind = op.required("op").choice("create", "put", "patch", "delete", "putMesh", "deleteMesh");
        if (kind.equals("putMesh") && meshes.size() != 1) {
            throw Refusal.invalid("A putMesh needs either 'mesh' or 'binary'.").at(pointer);
        }
        if (!kind.equals("putMesh") && !meshes.isEmpty()) {
            String field = meshes.keySet().iterator().next();
            throw Refusal.invalid("'" + field + "' has its place only in a putMesh.")
                    .at(pointer + "/" + field);
        }
        if (kind.endsWith("Mesh")) {
            add(op, onMesh(op, meshes.values().stream().findFirst().orElse(null)));
        } else {
            Consumer<NodeEditor> step = onNode(op, kind);
            add(op, scene -> step.accept(scene.nodes()));
        }
    }

    /** With no mesh, it deletes. */
    private Consumer<SceneEditor> onMesh(Value op, @Nullable MeshSource mesh) {
        if (op.get("node") != null) {
            throw op.required("node").invalid("has no place in an operation on a mesh");
        }
        String id = mesh == null ? op.required("id").text() : op.required("id").id();
        if (mesh != null) {
            meshWrites.add(new Edit.MeshWrite(id, mesh));
        }
        return mesh == null ? scene -> scene.deleteMesh(id) : scene -> scene.putMesh(id, mesh);
    }

    private Consumer<NodeEditor> onNode(Value op, String kind) {
        return switch (kind) {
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
    }

    private void add(Value op, Consumer<SceneEditor> step) {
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
            return refusal.withoutPointer().at(op + "/id");
        }
        return refusal.pointer() == null ? refusal.at(op) : refusal;
    }

    /** The id stands beside the operation, or else in its node. */
    private static String target(Value op) {
        Value id = op.get("id") != null ? op.get("id") : op.required("node").get("id");
        return (id != null ? id : op.required("id")).text();
    }
}
