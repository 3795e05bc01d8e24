package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.JsonTrees;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Metadata;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** A node's {@code data}. */
final class DataCodec implements ComponentCodec<String> {

    @Override
    public ComponentType<String> type() {
        return Metadata.DATA;
    }

    @Override
    public String fromJson(Value given, @Nullable String current) {
        return JsonOutput.toText(mergePatch(current == null ? null : JsonTrees.readData(current), given.json()));
    }

    @Override
    public Object toJson(String value) {
        return new RawValue(value);
    }

    @Override
    public int tag() {
        return 3;
    }

    @Override
    public void write(String value, RecordWriter out) {
        out.text(value);
    }

    @Override
    public String read(RecordReader in) {
        return in.text();
    }

    /** It keeps its nulls, which in a patch would remove fields. */
    @Override
    public String fromWholeJson(Value given) {
        return JsonOutput.toText(given.json());
    }

    /** RFC 7396. */
    private static JsonNode mergePatch(@Nullable JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode result = target instanceof ObjectNode object ? object : JsonOutput.MAPPER.createObjectNode();
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            if (field.getValue().isNull()) {
                result.remove(field.getKey());
            } else {
                result.set(field.getKey(), mergePatch(result.get(field.getKey()), field.getValue()));
            }
        }
        return result;
    }
}
