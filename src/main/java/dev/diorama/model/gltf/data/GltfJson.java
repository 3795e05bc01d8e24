package dev.diorama.model.gltf.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.JsonTrees;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Parses a glTF's JSON as exporters write it: also with a BOM, zeros as padding, NaN, or names that are not UTF-8. */
public final class GltfJson {
    // Upper bounds of what a tree of Jackson's nodes takes.
    private static final int BYTES_PER_CHARACTER = 8;
    private static final int BYTES_PER_VALUE = 90;
    private static final int BYTES_PER_OBJECT = 220;

    /** By the limit on nesting. Making one takes longer than parsing a small file. */
    private static final Map<Integer, JsonMapper> MAPPERS = new ConcurrentHashMap<>();

    private GltfJson() {}

    public static GltfValue parse(ByteBuffer text, Limits limits) {
        Memory.reserve(treeBytes(text), "Reading the model's JSON");
        JsonNode root;
        try {
            root = MAPPERS.computeIfAbsent(limits.jsonDepth(), GltfJson::mapper).readTree(decoded(text));
        } catch (JacksonException e) {
            if (e instanceof StreamConstraintsException
                    && e.getOriginalMessage().contains("nesting depth")) {
                throw limits.jsonTooDeep();
            }
            throw Refusal.invalid("The glTF's JSON cannot be parsed: " + Refusal.quote(e.getOriginalMessage()) + ".");
        }
        if (!root.isObject()) {
            throw Refusal.invalid("The glTF's JSON is not an object.");
        }
        return GltfValue.root(root);
    }

    /** For a text that has been parsed: each node's extras as JSON, or null. Numbers that are not finite become null. */
    public static List<@Nullable String> nodeExtras(ByteBuffer text, Limits limits) {
        List<@Nullable String> extras = new ArrayList<>();
        try (JsonParser parser =
                MAPPERS.computeIfAbsent(limits.jsonDepth(), GltfJson::mapper).createParser(decoded(text))) {
            parser.nextToken();
            inField(parser, "nodes", () -> {
                extras.clear();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    extras.add(null);
                    inField(
                            parser,
                            "extras",
                            () -> extras.set(extras.size() - 1, JsonOutput.toText(JsonTrees.readData(parser))));
                }
            });
        }
        return extras;
    }

    /** Passes over the value that the parser stands on, but for one field if it is an object. */
    private static void inField(JsonParser parser, String wanted, Runnable reader) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return;
        }
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken start = parser.nextToken();
            if (name.equals(wanted) && (start == JsonToken.START_ARRAY || !wanted.equals("nodes"))) {
                reader.run();
            } else {
                parser.skipChildren();
            }
        }
    }

    private static String decoded(ByteBuffer text) {
        int end = text.limit();
        while (end > 0 && text.get(end - 1) == 0) {
            end--;
        }
        String json = UTF_8.decode(text.slice(0, end)).toString();
        return json.startsWith("\uFEFF") ? json.substring(1) : json;
    }

    private static long treeBytes(ByteBuffer text) {
        long bytes = (long) BYTES_PER_CHARACTER * text.limit();
        for (int at = 0; at < text.limit(); at++) {
            bytes += switch (text.get(at)) {
                case '{' -> BYTES_PER_OBJECT;
                case '[', ',' -> BYTES_PER_VALUE;
                default -> 0;
            };
        }
        return bytes;
    }

    private static JsonMapper mapper(int depth) {
        StreamReadConstraints constraints = StreamReadConstraints.builder()
                .maxNestingDepth(depth)
                .maxStringLength(Integer.MAX_VALUE)
                .build();
        return new JsonMapper(JsonFactory.builder()
                .streamReadConstraints(constraints)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build());
    }
}
