package dev.diorama.web.wire.document;

import dev.diorama.edit.Edit;
import dev.diorama.edit.ModelChange;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.Restoration;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.ModelTerms;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.service.asset.AssetLibrary;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.runtime.SpooledBody;
import dev.diorama.store.page.MeshPages;
import dev.diorama.store.page.PageBatch;
import dev.diorama.web.wire.SceneInput;
import dev.diorama.web.wire.body.JsonCursor;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.control.ControlInput;
import dev.diorama.web.wire.mesh.MeshInput;
import dev.diorama.web.wire.node.NodeInput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a scene's document into a graph of its own, with all the checks of the routes, so that the scene's writer has
 * only to copy it. It goes through the file once for each stage, since a tool may have sorted the fields.
 */
public final class DocumentInput {
    private static final List<String> FIELDS =
            List.of("format", "version", "revision", "settings", "assets", "meshes", "controls", "nodes");

    private final SceneGraph graph = new SceneGraph(Instant.EPOCH);
    private final Map<String, String> embedded = new LinkedHashMap<>();
    private final List<NodeChange> beforeTheirParents = new ArrayList<>();
    private final Assets assets;
    private final AssetLibrary library;
    private final MeshPages pages;
    private final PageBatch batch;
    private final SceneEditor editor;
    private final NodeInput nodes;
    private @Nullable Value settings;
    private @Nullable String textureHash;
    private boolean hasNodes;

    private DocumentInput(Assets assets, Limits limits) {
        this.assets = assets;
        this.pages = assets.meshPages();
        this.batch = pages.batchForDocument();
        this.library = assets.library();
        this.editor = new SceneEditor(graph, limits, library, Instant.EPOCH);
        editor.nodes().allowMissingReferences();
        this.nodes = new NodeInput((id, hash) -> library.image(id, hash != null ? hash : textureHash));
    }

    /** {@code assets} has the hashes of the files that the document brought, by their ids. */
    public record Document(Edit edit, Map<String, String> assets) {}

    public static Document read(SpooledBody file, JsonInput json, Assets assets, Limits limits) {
        return new DocumentInput(assets, limits).read(file, json);
    }

    private Document read(SpooledBody file, JsonInput json) {
        checkVersion(json.readDocument(file, document -> document.onlyField("version")));
        json.readDocument(file, this::readAllButNodes);
        batch.flush();
        if (!hasNodes) {
            throw Refusal.invalid("The body needs the field 'nodes'.").at("");
        }
        if (settings != null) {
            applySettings(settings);
        }
        json.readDocument(file, this::readNodes);
        editor.nodes().create(beforeTheirParents);
        graph.writer().commit(1);
        return new Document(new Restoration(graph), embedded);
    }

    private static void checkVersion(Value version) {
        if (version.whole(1, Integer.MAX_VALUE) > DocumentJson.VERSION) {
            throw Refusal.invalid("The document has version " + version.json() + " and was written by a newer Diorama;"
                            + " this one reads up to version " + DocumentJson.VERSION + ".")
                    .at("/version");
        }
    }

    private DocumentInput readAllButNodes(JsonCursor json) {
        json.forEachField(FIELDS, field -> {
            hasNodes |= field.equals("nodes");
            switch (field) {
                case "format" -> json.value().choice(DocumentJson.FORMAT);
                case "settings" -> settings = json.value();
                case "assets" -> json.forEachElement(() -> Memory.inScratch(() -> readAsset(json)));
                case "meshes" -> json.forEachElement(() -> Memory.inScratch(() -> readMesh(json)));
                case "controls" -> json.forEachElement(() -> readControl(json.value()));
                default -> json.skip();
            }
        });
        return this;
    }

    private void readMesh(JsonCursor json) {
        Map.Entry<String, MeshSource> named = MeshInput.named(json);
        MeshSource mesh = named.getValue();
        editor.putMesh(named.getKey(), MeshPages.suit(mesh.mesh()) ? pages.store(mesh, batch) : mesh);
    }

    /** After the assets, since the environment may be one of them. */
    private void applySettings(Value given) {
        if (given.json().path("clock") instanceof ObjectNode clock
                && clock.path("time").isNumber()) {
            clock.put("time", SceneClock.limited(clock.path("time").asDouble()));
        }
        SceneInput.read(given, library::environment).applyTo(editor);
    }

    private void readControl(Value control) {
        control.expect(control.json().isObject(), "an object");
        String id = control.required("id").id();
        if (!editor.controls().put(id, ControlInput.whole(control, id), false)) {
            throw control.required("id").invalid("is there twice");
        }
    }

    private void readAsset(JsonCursor json) {
        String pointer = json.pointer();
        Map<String, String> given = new HashMap<>();
        List<byte[]> data = new ArrayList<>();
        boolean[] isTiled = {false};
        json.forEachField(List.of("id", "hash", "tiled", "data"), field -> {
            switch (field) {
                case "data" -> data.add(json.base64());
                case "tiled" -> isTiled[0] = json.value().bool();
                default -> given.put(field, json.value().id());
            }
        });
        for (byte[] file : data) {
            given.put(
                    "data",
                    at(pointer + "/data", () -> isTiled[0] ? assets.tiled().keepEmbedded(file) : assets.keep(file)));
        }
        String id = given.get("id");
        String hash = given.get("data");
        if (id == null || (hash != null && !hash.equals(given.getOrDefault("hash", hash)))) {
            throw Refusal.invalid(
                            id == null
                                    ? "An asset needs an 'id'."
                                    : "The data of asset " + Refusal.quote(id) + " does not match its hash.")
                    .at(pointer);
        }
        if (hash != null) {
            library.supply(id, hash);
            embedded.putIfAbsent(id, hash);
        }
    }

    private DocumentInput readNodes(JsonCursor json) {
        json.forEachField(FIELDS, field -> {
            if (field.equals("nodes")) {
                json.forEachElement(() -> Memory.inScratch(() -> readNode(json.value())));
            } else {
                json.skip();
            }
        });
        return this;
    }

    private void readNode(Value node) {
        textureHash = node.optional("textureHash", Value::text);
        if (node.json() instanceof ObjectNode fields) {
            fields.remove("textureHash");
        }
        // The id of a model's node may be longer than one that a caller could choose.
        boolean ofModel = node.get("placedBy") != null;
        AsInFile asInFile = ofModel && graph.find(node.required("id").text()) != SceneGraph.NONE
                ? AsInFile.takeOutOf(node)
                : AsInFile.NOTHING;

        List<NodeChange> changes =
                nodes.whole(node, ofModel ? node.required("id").text() : null);
        ModelChange model = changes.get(0).model();
        if (model != null && model.numbering() == null) {
            // A document with a hash and no numbering is of stored format 1. Without a hash this has no effect.
            changes.set(0, changes.get(0).withModel(model.numbered(ModelTerms.NONE.numbering())));
        }
        for (NodeChange change : changes) {
            int existing = graph.find(change.id());
            if (ofModel && existing != SceneGraph.NONE) {
                editor.nodes().put(change);
                graph.writer().setComponents(existing, asInFile.putInto(graph.components(existing)));
                // Its placer made it, ahead of any sibling that comes before it here.
                graph.writer().reparent(existing, graph.parent(existing));
            } else if (change.parent() == null
                    || change.parent().id() == null
                    || graph.find(change.parent().id()) != SceneGraph.NONE) {
                editor.nodes().create(List.of(change));
            } else {
                beforeTheirParents.add(change);
            }
        }
        graph.writer().commitReplayed(1);
    }

    private static <T> T at(String pointer, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw refusal.at(pointer);
        }
    }
}
