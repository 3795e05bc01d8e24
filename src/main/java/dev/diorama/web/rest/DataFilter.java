package dev.diorama.web.rest;

import dev.diorama.edit.DataPath;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.JsonTrees;
import dev.diorama.json.Value;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** A listing's conditions on the nodes' data. It remembers its verdicts, so that they can be reached with no lock held. */
final class DataFilter {
    private static final Pattern CONDITION =
            Pattern.compile("data(?:\\.([^=!<>]+))?((?>!=|<=|>=|=|<|>))(?![=<>])(.*)", Pattern.DOTALL);
    private static final int MOST_CONDITIONS = 32;
    private static final int BYTES_PER_VERDICT = 24;

    private record Condition(DataPath path, String operator, JsonNode value) {
        /** A node that lacks the field meets no condition on it. */
        boolean holdsFor(JsonNode data) {
            JsonNode own = path.in(data);
            Integer order = compare(own, value);
            boolean isEqual = order != null ? order == 0 : own.equals(value);
            return !own.isMissingNode()
                    && switch (operator) {
                        case "=" -> isEqual;
                        case "!=" -> !isEqual;
                        default ->
                            order != null
                                    && (order == 0
                                            ? operator.endsWith("=")
                                            : operator.startsWith(order < 0 ? "<" : ">"));
                    };
        }
    }

    private final List<Condition> conditions;
    private final IdentityHashMap<String, Boolean> verdicts = new IdentityHashMap<>();

    DataFilter(List<Value> given) {
        if (given.size() > MOST_CONDITIONS) {
            throw Refusal.invalid("A listing takes " + MOST_CONDITIONS + " conditions in 'where' at most.");
        }
        conditions = given.stream().map(DataFilter::condition).toList();
    }

    boolean isEmpty() {
        return conditions.isEmpty();
    }

    void prepare(List<String> data) {
        Memory.reserve((long) data.size() * BYTES_PER_VERDICT, "Filtering the nodes");
        for (String each : data) {
            Caller.current().requirePresent();
            matches(each);
        }
    }

    boolean matches(@Nullable String data) {
        return isEmpty()
                || (data != null
                        && verdicts.computeIfAbsent(data, unseen -> {
                            JsonNode tree = JsonTrees.readData(unseen);
                            return conditions.stream().allMatch(condition -> condition.holdsFor(tree));
                        }));
    }

    private static Condition condition(Value where) {
        Matcher parts = CONDITION.matcher(where.text());
        if (!parts.matches()) {
            throw Refusal.invalid("The condition " + Refusal.quote(where.text())
                    + " is not of the form data.floor=2, with =, !=, <, <=, > or >=.");
        }
        JsonNode value = value(parts.group(3));
        if (parts.group(2).matches("[<>]=?") && compare(value, value) == null) {
            throw Refusal.invalid(
                    "The condition " + Refusal.quote(where.text()) + " needs a number or a text to compare with.");
        }
        return new Condition(
                new DataPath(Objects.requireNonNullElse(parts.group(1), "").strip()), parts.group(2), value);
    }

    /** What is not JSON is a text, so that a name needs no quotes. */
    private static JsonNode value(String text) {
        try (JsonParser parser = JsonOutput.MAPPER.createParser(text)) {
            JsonNode value = parser.nextToken() == null ? null : JsonTrees.readData(parser);
            return value != null && parser.nextToken() == null ? value : JsonNodeFactory.instance.stringNode(text);
        } catch (JacksonException notJson) {
            return JsonNodeFactory.instance.stringNode(text);
        }
    }

    /** Null unless both are numbers or both are texts. */
    private static @Nullable Integer compare(JsonNode a, JsonNode b) {
        if (a.isString() && b.isString()) {
            return a.stringValue().compareTo(b.stringValue());
        }
        BigDecimal x = JsonTrees.number(a);
        BigDecimal y = JsonTrees.number(b);
        return x == null || y == null ? null : x.compareTo(y);
    }
}
