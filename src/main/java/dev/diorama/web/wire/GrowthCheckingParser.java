package dev.diorama.web.wire;

import dev.diorama.guard.Memory;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;

/** What is made of JSON can take many times the room of its text. This stops a body before it outgrows the heap. */
final class GrowthCheckingParser extends JsonParserDelegate {
    private static final int TOKENS_BETWEEN_CHECKS = 1 << 16;
    private static final int BYTES_PER_TOKEN = 128;

    private int tokens;

    GrowthCheckingParser(JsonParser parser) {
        super(parser);
    }

    @Override
    public JsonToken nextToken() {
        if (++tokens % TOKENS_BETWEEN_CHECKS == 0) {
            Memory.reserve(2L * TOKENS_BETWEEN_CHECKS * BYTES_PER_TOKEN, "Reading more of the JSON body");
        }
        return super.nextToken();
    }
}
