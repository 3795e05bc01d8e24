package dev.diorama.json;

import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A piece of a request that knows where it stands, so that every complaint about it says where. */
public final class Value {
    private final JsonNode node;
    private final @Nullable Value parent;
    /** The last step of the path; for a value with no parent, the whole JSON Pointer. */
    private final String name;

    private final boolean inQuery;

    private Value(JsonNode node, @Nullable Value parent, String name, boolean inQuery) {
        this.node = node;
        this.parent = parent;
        this.name = name;
        this.inQuery = inQuery;
    }

    public static Value inBody(JsonNode node, String pointer) {
        return new Value(node, null, pointer, false);
    }

    public static Value inQuery(JsonNode parameters) {
        return new Value(parameters, null, "", true);
    }

    static String step(String name) {
        return "/" + name.replace("~", "~0").replace("/", "~1");
    }

    public String pointer() {
        return parent == null ? name : parent.pointer() + step(name);
    }

    public JsonNode json() {
        return node;
    }

    // Objects and arrays

    /** Checks that this is an object with no field but the known ones. */
    public Value object(Collection<String> known) {
        expect(node.isObject(), "an object");
        for (String field : node.propertyNames()) {
            if (!known.contains(field)) {
                Refusal unknown = Names.unknown(inQuery ? "query parameter" : "field", field, known);
                throw inQuery ? unknown : unknown.at(pointer() + step(field));
            }
        }
        return this;
    }

    /** Whether the field is there at all, if only as null. */
    public boolean mentions(String field) {
        return node.has(field);
    }

    /** The field, unless it is absent or null. */
    public @Nullable Value get(String field) {
        JsonNode value = node.get(field);
        return value == null || value.isNull() ? null : new Value(value, this, field, inQuery);
    }

    public <T> @Nullable T optional(String field, Function<Value, T> reader) {
        Value value = get(field);
        return value == null ? null : reader.apply(value);
    }

    public Value required(String field) {
        Value value = get(field);
        if (value == null) {
            throw Refusal.invalid(label() + " needs the field '" + field + "'.").at(pointer());
        }
        return value;
    }

    /** As a merge patch has it: an absent field keeps {@code current}, and null removes it. */
    public <T> @Nullable T merged(String field, @Nullable T current, Function<Value, T> reader) {
        return mentions(field) ? optional(field, reader) : current;
    }

    /** As above, for a field that has a default to fall back to. */
    public <T> T merged(String field, T current, T fallback, Function<Value, T> reader) {
        Value value = get(field);
        return value != null ? reader.apply(value) : mentions(field) ? fallback : current;
    }

    /** The one of these fields that is given, if any; it is an error to give two. */
    public @Nullable String atMostOne(String... fields) {
        String given = null;
        for (String field : fields) {
            Value value = get(field);
            if (value != null && given != null) {
                throw value.invalid("cannot be given together with '" + given + "'");
            }
            given = value != null ? field : given;
        }
        return given;
    }

    public List<Value> elements() {
        expect(node.isArray(), "an array");
        List<Value> elements = new ArrayList<>(node.size());
        for (int i = 0; i < node.size(); i++) {
            elements.add(new Value(node.get(i), this, Integer.toString(i), inQuery));
        }
        return elements;
    }

    // Single values

    public String text() {
        expect(node.isString(), "a string");
        return node.stringValue();
    }

    public String id() {
        String text = text();
        return located(() -> Ids.check(text));
    }

    public boolean bool() {
        expect(node.isBoolean(), "true or false");
        return node.booleanValue();
    }

    public double number() {
        expect(node.isNumber(), "a number");
        double number = node.numberValue().doubleValue();
        expect(Limits.isUsable(number), "a finite number within ±1e30");
        return number;
    }

    public double between(double lowest, double highest) {
        double number = number();
        if (number < lowest || number > highest) {
            throw mismatch("from " + JsonOutput.format(lowest) + " to " + JsonOutput.format(highest));
        }
        return number;
    }

    /** More than 0, and not so small that dividing by it overflows. */
    public double positive() {
        expect(number() >= 1 / Limits.LARGEST_NUMBER, "more than 0");
        return number();
    }

    public double notNegative() {
        expect(number() >= 0, "0 or more");
        return number();
    }

    /** Takes {@code 1.0} as well as {@code 1}, since many tools write every number so. */
    public long whole(long lowest, long highest) {
        expect(number() == Math.rint(number()), "a whole number");
        return (long) between((double) lowest, (double) highest);
    }

    public <E extends Enum<E>> E choice(Class<E> type) {
        return choice(Arrays.asList(type.getEnumConstants()), Names::of);
    }

    public String choice(String... names) {
        return choice(List.of(names), Function.identity());
    }

    private <T> T choice(List<T> choices, Function<T, String> naming) {
        String text = text();
        for (T choice : choices) {
            if (naming.apply(choice).equals(text)) {
                return choice;
            }
        }
        throw locate(Names.unknown(
                name.substring(name.lastIndexOf('/') + 1),
                text,
                choices.stream().map(naming).toList()));
    }

    /** An array of any length. */
    public double[] numbers() {
        expect(node.isArray(), "an array of numbers");
        return numbers(node.size());
    }

    public double[] numbers(int count) {
        if (!node.isArray() || node.size() != count) {
            throw mismatch(count + (inQuery ? " numbers with commas between them" : " numbers in an array"));
        }
        double[] numbers = new double[count];
        for (int i = 0; i < count; i++) {
            JsonNode element = node.get(i);
            numbers[i] = element.isNumber() ? element.numberValue().doubleValue() : Double.NaN;
            if (!Limits.isUsable(numbers[i])) {
                numbers[i] = elements().get(i).number();
            }
        }
        return numbers;
    }

    public Vec3 vector() {
        double[] v = numbers(3);
        return new Vec3(v[0], v[1], v[2]);
    }

    /** One with no part beyond a limit. */
    public Vec3 vectorWithin(double limit) {
        Vec3 vector = vector();
        elements().forEach(part -> part.between(-limit, limit));
        return vector;
    }

    public Vec3 direction() {
        Vec3 vector = vector();
        if (vector.x() == 0 && vector.y() == 0 && vector.z() == 0) {
            throw invalid("is zero, and so has no direction");
        }
        return vector;
    }

    public Quat quaternion() {
        double[] q = numbers(4);
        return located(() -> Quat.normalized(q[0], q[1], q[2], q[3]));
    }

    /** A colour that reflects light or covers the background, so that no part exceeds 1. */
    public Color color() {
        return color(1);
    }

    /** A colour that is given off, and may be brighter than white. */
    public Color glow() {
        return color(Limits.LARGEST_NUMBER);
    }

    private Color color(double brightest) {
        if (node.isString()) {
            return located(() -> Color.ofHex(text()));
        }
        expect(node.isArray() && (node.size() == 3 || node.size() == 4), "\"#rrggbb\", or 3 or 4 linear numbers");
        List<Value> parts = elements();
        double[] rgb = IntStream.range(0, 3)
                .mapToDouble(i -> parts.get(i).between(0, brightest))
                .toArray();
        return Color.linear(
                rgb[0], rgb[1], rgb[2], parts.size() == 4 ? parts.get(3).between(0, 1) : 1);
    }

    // Complaints

    /** {@code complaint} completes a sentence that starts with this value's name. */
    public Refusal invalid(String complaint) {
        return locate(Refusal.invalid(label() + " " + complaint + "."));
    }

    /** Runs a check from the core, and gives its refusal this value's place. */
    public <T> T located(Supplier<T> check) {
        try {
            return check.get();
        } catch (Refusal refusal) {
            throw locate(refusal);
        }
    }

    public void expect(boolean holds, String wanted) {
        if (!holds) {
            throw mismatch(wanted);
        }
    }

    private Refusal mismatch(String wanted) {
        String found = switch (node.getNodeType()) {
            case ARRAY -> (inQuery ? "a list of " : "an array of ") + node.size();
            case OBJECT -> "an object";
            case STRING -> "the text " + Refusal.quote(node.stringValue());
            case NUMBER -> JsonOutput.format(node.numberValue().doubleValue());
            default -> node.toString().toLowerCase(Locale.ROOT);
        };
        return invalid("must be " + wanted + ", not " + found);
    }

    private Refusal locate(Refusal refusal) {
        return inQuery ? refusal : refusal.at(pointer());
    }

    private String label() {
        if (parent == null) {
            return name.isEmpty() ? "The body" : "The value at " + name;
        }
        if (parent.node.isArray()) {
            return parent.label() + "[" + name + "]";
        }
        return (inQuery ? "The query parameter '" : "'") + name + "'";
    }
}
