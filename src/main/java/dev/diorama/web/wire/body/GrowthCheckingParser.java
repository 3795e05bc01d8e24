package dev.diorama.web.wire.body;

import dev.diorama.guard.Memory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;

/** A tree takes many times the room of its text. This reserves it token by token, while the tree is made. */
final class GrowthCheckingParser extends JsonParserDelegate {
    private static final int RESERVED_AT_ONCE = 4 << 10;

    /** For the values that are made of the tree, too. */
    private static final int OBJECT_BYTES = 256;

    private static final int ARRAY_BYTES = 128;
    private static final int STRING_BYTES = 64;
    private static final int SCALAR_BYTES = 40;

    private long unreserved;

    GrowthCheckingParser(JsonParser parser) {
        super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() {
        JsonToken token = super.nextToken();
        unreserved += token == null ? 0 : bytesOf(token);
        if (unreserved >= RESERVED_AT_ONCE) {
            Memory.reserve(unreserved, "Reading the JSON body");
            unreserved = 0;
        }
        return token;
    }

    @Override
    public @Nullable String nextName() {
        return nextToken() == JsonToken.PROPERTY_NAME ? currentName() : null;
    }

    private long bytesOf(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> OBJECT_BYTES;
            case START_ARRAY -> ARRAY_BYTES;
            case END_OBJECT, END_ARRAY -> 0;
            case PROPERTY_NAME, VALUE_STRING -> STRING_BYTES + 2L * getStringLength();
            default -> SCALAR_BYTES;
        };
    }
}
