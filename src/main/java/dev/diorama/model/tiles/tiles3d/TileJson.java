package dev.diorama.model.tiles.tiles3d;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The JSON in a tileset's files. */
final class TileJson {
    /** An upper bound of what a tree of Jackson's nodes takes. */
    private static final int BYTES_PER_CHARACTER = 24;

    private TileJson() {}

    /** An empty text counts as an empty object. */
    static Value parse(ByteBuffer text) {
        Memory.reserve((long) BYTES_PER_CHARACTER * text.remaining(), "Reading the tileset's JSON");
        String json = UTF_8.decode(text).toString().replace("\uFEFF", "").trim();
        try {
            JsonNode root = JsonMapper.shared().readTree(json.isEmpty() ? "{}" : json);
            if (!root.isObject()) {
                throw Refusal.invalid("The JSON is not an object.");
            }
            return Value.inBody(root, "");
        } catch (JacksonException e) {
            throw Refusal.invalid("The JSON cannot be parsed: " + Refusal.quote(e.getOriginalMessage()) + ".");
        }
    }

    static List<Value> list(Value owner, String field) {
        return requireNonNullElse(owner.optional(field, Value::elements), List.of());
    }

    static int count(Value value) {
        return (int) value.whole(0, Integer.MAX_VALUE);
    }

    /** Names the innermost file that a refusal is about, in place of a pointer into a request's body. */
    static <T> T inFile(String path, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            if (refusal.is(Refusal.Reason.IN_TILESET_FILE)
                    || refusal.is(Refusal.Reason.SHORT_OF_MEMORY)
                    || refusal.kind() == Refusal.Kind.UNAVAILABLE) {
                throw refusal;
            }
            String place = refusal.pointer() == null || refusal.pointer().isEmpty()
                    ? ""
                    : " at " + Refusal.quote(refusal.pointer());
            throw refusal.saying(refusal.detail().replaceFirst("^The body", "The JSON"))
                    .about("In " + Refusal.quote(path) + place)
                    .because(Refusal.Reason.IN_TILESET_FILE);
        }
    }

    /** A part of a binary file, as little-endian. */
    static ByteBuffer range(ByteBuffer file, long start, long length) {
        if (start < 0 || length < 0 || length > file.limit() - start) {
            throw Refusal.invalid("The file is damaged: it is shorter than its header or its tables say.");
        }
        return file.slice((int) start, (int) length).order(LITTLE_ENDIAN);
    }
}
