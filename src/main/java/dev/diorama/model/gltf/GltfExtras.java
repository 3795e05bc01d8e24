package dev.diorama.model.gltf;

import dev.diorama.json.JsonOutput;
import dev.diorama.json.JsonTrees;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.gltf.data.GltfJson;
import dev.diorama.model.gltf.data.GltfValue;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads what a glTF notes on its nodes. The extras are taken from the text, since a tree would respell their numbers. */
final class GltfExtras {
    static final String VISIBILITY = "KHR_node_visibility";

    /** The extras of a node that Diorama has exported. */
    private static final Set<String> EXPORTED = Set.of("id", "tags", "data");

    private final List<@Nullable String> byNode;
    private final boolean isExport;

    GltfExtras(GltfValue gltf, ByteBuffer json, Loading loading) {
        boolean hasAny = gltf.get("nodes").items().stream()
                .anyMatch(node -> node.get("extras").isPresent());
        byNode = hasAny ? GltfJson.nodeExtras(json, loading.limits()) : List.of();
        byNode.stream().filter(Objects::nonNull).forEach(extras -> loading.reserve(2L * extras.length()));
        isExport = gltf.get("asset").get("generator").isText("Diorama");
    }

    Model.Notes of(GltfValue node) {
        GltfValue shown = node.extension(VISIBILITY).get("visible");
        boolean visible = !shown.isPresent() || shown.flag();
        String extras = node.index() < byNode.size() ? byNode.get(node.index()) : null;
        JsonNode exported = isExport && extras != null ? JsonTrees.readData(extras) : MissingNode.getInstance();
        if (exported.path("id").isString() && EXPORTED.containsAll(exported.propertyNames())) {
            return new Model.Notes(
                    visible,
                    exported.path("tags")
                            .valueStream()
                            .filter(JsonNode::isString)
                            .map(JsonNode::stringValue)
                            .toList(),
                    exported.has("data") ? JsonOutput.toText(exported.get("data")) : null);
        }
        return new Model.Notes(visible, List.of(), "{}".equals(extras) || "null".equals(extras) ? null : extras);
    }
}
