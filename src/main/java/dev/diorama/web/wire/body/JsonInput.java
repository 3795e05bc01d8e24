package dev.diorama.web.wire.body;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.service.runtime.SpooledBody;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Parses JSON bodies within the limits, and turns the parser's complaints into ones that a caller can act on. */
@Component
public final class JsonInput {
    /** The parser's advice on its own options, which a caller cannot change. */
    private static final Pattern ADVICE = Pattern.compile(
            "(?s)(: enable `.*| \\(not recognized as one since.*| \\(for \\w+ starting at.*| \\(start marker at.*"
                    + "|, from `.*| \\(consider enabling.*)");

    private static final int LEVELS_ABOVE_A_DOCUMENTS_NODES = 2;

    private final Limits limits;
    private final JsonMapper mapper;
    private final JsonMapper documentMapper;

    JsonInput(Limits limits) {
        this.limits = limits;
        this.mapper = mapper(limits.jsonDepth());
        this.documentMapper = mapper(limits.jsonDepth() + LEVELS_ABOVE_A_DOCUMENTS_NODES);
    }

    private static JsonMapper mapper(int depth) {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(depth)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        return JsonMapper.builder(factory)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    /** Reads a body that is taken in whole. */
    public Value value(byte[] body) {
        return read(body, JsonCursor::value);
    }

    /** Reads a body piece by piece, for those that can be large. */
    public <T> T read(byte[] body, Function<JsonCursor, T> reader) {
        return parse(body, parser -> readWhole(parser, reader));
    }

    /** Reads no more of a body than {@code reader} takes in, to find out how the whole is to be read. */
    public <T> T peek(byte[] body, Function<JsonCursor, T> reader) {
        return parse(body, parser -> readStart(parser, reader));
    }

    /** Reads a scene's document, which may be of any size. */
    public <T> T readDocument(SpooledBody file, Function<JsonCursor, T> reader) {
        return parse(() -> documentMapper.createParser(file.read()), parser -> readWhole(parser, reader), offset -> "");
    }

    private <T> T parse(byte[] body, Function<JsonParser, T> reader) {
        limits.checkJsonBytes(body.length);

        return parse(() -> mapper.createParser(body), reader, offset -> JsonSlips.hint(body, offset));
    }

    private <T> T parse(Supplier<JsonParser> source, Function<JsonParser, T> reader, LongFunction<String> hintAt) {
        try (JsonParser parser = source.get()) {
            try {
                return reader.apply(parser);
            } catch (JacksonException e) {
                throw refusal(e, hintAt)
                        .at(parser.streamReadContext().pathAsPointer().toString());
            }
        } catch (JacksonException e) {
            throw refusal(e, hintAt);
        }
    }

    private <T> T readWhole(JsonParser parser, Function<JsonCursor, T> reader) {
        T result = readStart(parser, reader);
        if (parser.nextToken() != null) {
            throw Refusal.unparseable("The body goes on after its JSON value" + place(parser.currentTokenLocation())
                    + ". Put several values in one array.");
        }
        return result;
    }

    private <T> T readStart(JsonParser parser, Function<JsonCursor, T> reader) {
        if (parser.nextToken() == null) {
            throw Refusal.unparseable("The body is empty, and this route needs JSON.");
        }
        try {
            return reader.apply(new JsonCursor(parser));
        } catch (Refusal refusal) {
            // Broken JSON is the first thing to mend, wherever it stands.
            while (!parser.streamReadContext().inRoot()) {
                parser.nextToken();
            }
            throw refusal;
        }
    }

    private Refusal refusal(JacksonException e, LongFunction<String> hintAt) {
        String message = ADVICE.matcher(e.getOriginalMessage()).replaceAll("");
        if (e instanceof StreamConstraintsException && message.contains("nesting depth")) {
            return limits.jsonTooDeep();
        }
        TokenStreamLocation location = e.getLocation();
        String hint = hintAt.apply(location == null ? 0 : location.getByteOffset());
        return Refusal.unparseable("The body is not valid JSON" + place(location) + ": " + message
                + (message.endsWith("?") ? "" : ".") + hint);
    }

    private static String place(@Nullable TokenStreamLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }
}
