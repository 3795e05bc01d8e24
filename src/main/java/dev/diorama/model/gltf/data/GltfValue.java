package dev.diorama.model.gltf.data;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A place in a glTF's JSON, which may be empty. It gives what is there as the type asked for, or refuses with its path.
 * Nothing is checked until it is read, so a fault in a part that is not shown does no harm.
 */
public final class GltfValue {
    private final JsonNode node;
    private final @Nullable GltfValue parent;
    private final String field;
    private final int index;

    private GltfValue(JsonNode node, @Nullable GltfValue parent, String field, int index) {
        this.node = node;
        this.parent = parent;
        this.field = field;
        this.index = index;
    }

    public static GltfValue root(JsonNode node) {
        return new GltfValue(node, null, "", -1);
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    /** Its place in the array that holds it. */
    public int index() {
        return index;
    }

    public GltfValue get(String name) {
        if (isPresent() && !node.isObject()) {
            throw mustBe("an object");
        }
        return new GltfValue(node.path(name), this, name, -1);
    }

    public GltfValue extension(String name) {
        return get("extensions").get(name);
    }

    /** The items of an array; none if it is absent. */
    public List<GltfValue> items() {
        if (isPresent() && !node.isArray()) {
            throw mustBe("an array");
        }
        return new AbstractList<>() {
            @Override
            public GltfValue get(int item) {
                return new GltfValue(node.get(item), GltfValue.this, "", item);
            }

            @Override
            public int size() {
                return node.size();
            }
        };
    }

    /** The names of an object's fields; none if it is absent. */
    List<String> names() {
        return List.copyOf(node.propertyNames());
    }

    /** The item of a top-level array, such as {@code accessors}, whose index this is. */
    public GltfValue resolve(String array) {
        GltfValue root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        List<GltfValue> items = root.get(array).items();
        long item = whole();
        if (item >= items.size()) {
            throw invalid("is " + item + ", but the file has " + items.size() + " " + array);
        }
        return items.get((int) item);
    }

    /** An index, count, offset or code. It fits an int, so sums and products of two do not overflow. */
    public long whole() {
        double value = node.isNumber() ? node.numberValue().doubleValue() : -1;
        if (value < 0 || value != Math.rint(value)) {
            throw mustBe("a whole number from 0 up");
        }
        if (value > Integer.MAX_VALUE) {
            throw invalid("is " + Refusal.quote(node.toString()) + ", more than a file can hold");
        }
        return (long) value;
    }

    public long whole(long fallback) {
        return isPresent() ? whole() : fallback;
    }

    public double number() {
        double value = node.isNumber() ? node.numberValue().doubleValue() : Double.NaN;
        if (Double.isNaN(value) || Math.abs(value) > Limits.LARGEST_NUMBER) {
            throw mustBe("a finite number within ±" + Limits.LARGEST_NUMBER);
        }
        return value;
    }

    public double number(double fallback) {
        return isPresent() ? number() : fallback;
    }

    /** As many numbers as {@code fallback} has. */
    public double[] numbers(double... fallback) {
        if (!isPresent()) {
            return fallback;
        }
        if (items().size() != fallback.length) {
            throw invalid("has " + items().size() + " numbers, not " + fallback.length);
        }
        return items().stream().mapToDouble(GltfValue::number).toArray();
    }

    /** False if it is absent. */
    public boolean flag() {
        if (isPresent() && !node.isBoolean()) {
            throw mustBe("true or false");
        }
        return isPresent() && node.booleanValue();
    }

    public boolean isText() {
        return node.isString();
    }

    public String text() {
        if (!node.isString()) {
            throw mustBe("text");
        }
        return node.stringValue();
    }

    public boolean isText(String text) {
        return node.isString() && node.stringValue().equals(text);
    }

    /** This object's name, if it has one. */
    public @Nullable String name() {
        JsonNode name = get("name").node;
        return name.isString() && !name.stringValue().isEmpty() ? name.stringValue() : null;
    }

    /** Such as {@code meshes[2].primitives[0]}. */
    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (index >= 0) {
            return above + "[" + index + "]";
        }
        return above.isEmpty() ? field : above + "." + field;
    }

    /** {@code fault} continues a sentence that has this value as its subject. */
    public Refusal invalid(String fault) {
        return Refusal.invalid("The glTF's " + path() + " " + fault + ".");
    }

    /** Puts this path on what {@code work} refuses, in place of a pointer into a request's body. */
    public <T> T blamedFor(Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw refusal.withoutPointer().about("The glTF's " + path());
        }
    }

    private Refusal mustBe(String expected) {
        return invalid(isPresent() ? "must be " + expected : "is missing");
    }
}
