package dev.diorama.web.wire.body;

import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a query string as the JSON that it stands for, so that one reader serves a view in a URL and on the stream. The
 * servlet's own parameters are never asked for: that would eat a body that {@code curl -d} calls a form.
 */
public final class Query {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern BARE_HEX = Pattern.compile("[0-9a-fA-F]{6}");
    /** Parameters that stay text even if they look like a number. */
    private static final Set<String> TEXT = Set.of(
            "id",
            "node",
            "camera",
            "lidar",
            "instances",
            "frame",
            "parent",
            "under",
            "name",
            "tag",
            "cursor",
            "at",
            "where",
            "fields",
            "variant",
            "entry",
            "environment",
            "exclude");

    private static final Set<String> REPEATED = Set.of("clip", "tag", "where", "exclude");

    private Query() {}

    /** Refuses any parameter that is not known, but {@code _}, which callers use to get past caches. */
    public static Value parse(@Nullable String query, Collection<String> known) {
        ObjectNode parameters = JSON.objectNode();
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            int equals = pair.indexOf('=');
            String name = decode(equals < 0 ? pair : pair.substring(0, equals));
            if (pair.isEmpty() || name.equals("_")) {
                continue;
            }
            if (REPEATED.contains(name)) {
                parameters.withArray(name).add(typed(name, equals < 0 ? "" : decode(pair.substring(equals + 1))));
                continue;
            }
            if (parameters.has(name)) {
                throw Refusal.invalid("The query parameter " + Refusal.quote(name) + " is given twice.");
            }
            parameters.set(name, typed(name, equals < 0 ? "" : decode(pair.substring(equals + 1))));
        }
        return Value.inQuery(parameters).object(known);
    }

    private static JsonNode typed(String name, String text) {
        if (TEXT.contains(name)) {
            return JSON.stringNode(text);
        }
        if (name.equals("background") && text.isEmpty()) {
            throw Refusal.invalid(
                    "The query parameter 'background' is empty. A # ends a URL: leave it out, or write %23.");
        }
        if (name.equals("background") && BARE_HEX.matcher(text).matches()) {
            // A # would end the URL unless it is escaped, so it may be left out.
            return JSON.stringNode("#" + text);
        }
        if (text.indexOf(',') < 0) {
            return scalar(text);
        }
        ArrayNode list = JSON.arrayNode();
        for (String part : text.split(",", -1)) {
            list.add(scalar(part));
        }
        return list;
    }

    private static JsonNode scalar(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return JSON.booleanNode(Boolean.parseBoolean(text));
        }
        // An unescaped + in an exponent arrives as a space.
        String number = text.strip().replace("e ", "e+").replace("E ", "E+");
        return NUMBER.matcher(number).matches() ? JSON.numberNode(Double.parseDouble(number)) : JSON.stringNode(text);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw Refusal.unparseable("The query has a broken % escape in " + Refusal.quote(text) + ".");
        }
    }
}
