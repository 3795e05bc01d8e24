package dev.diorama.json;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.util.RawValue;

/**
 * Reads JSON into a tree in which each number under a {@code data} field stays the text that it was. A double would
 * round it, and a BigDecimal would respell {@code 1e3} and {@code -0.0}.
 */
public final class JsonTrees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JsonTrees() {}

    /** The value that the parser stands on. */
    public static JsonNode read(JsonParser parser) {
        return read(parser, false);
    }

    /** A node's stored {@code data}. */
    public static JsonNode readData(String json) {
        try (JsonParser parser = JsonOutput.MAPPER.createParser(json)) {
            parser.nextToken();
            return read(parser, true);
        }
    }

    /** The value that the parser stands on, as a node's {@code data}. */
    public static JsonNode readData(JsonParser parser) {
        return read(parser, true);
    }

    /** A number in a tree of data; null for anything else, and for one whose exponent no number can hold. */
    public static @Nullable BigDecimal number(JsonNode value) {
        try {
            return value instanceof POJONode raw && raw.getPojo() instanceof RawValue text
                    ? new BigDecimal(text.rawValue().toString())
                    : null;
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    private static JsonNode read(JsonParser parser, boolean inData) {
        if (inData && parser.currentToken().isNumeric()) {
            // Only a model file can hold NaN or Infinity.
            String text = parser.getString();
            return Character.isDigit(text.charAt(text.length() - 1))
                    ? NODES.rawValueNode(new RawValue(text))
                    : NODES.nullNode();
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, inData);
            case START_ARRAY -> array(parser, inData);
            case VALUE_STRING -> NODES.stringNode(parser.getString());
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> NODES.numberNode(parser.getIntValue());
                    case LONG -> NODES.numberNode(parser.getLongValue());
                    default -> NODES.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
    }

    private static ObjectNode object(JsonParser parser, boolean inData) {
        ObjectNode object = NODES.objectNode();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            object.set(name, read(parser, inData || name.equals("data")));
        }
        return object;
    }

    private static ArrayNode array(JsonParser parser, boolean inData) {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(read(parser, inData));
        }
        return array;
    }
}
