package dev.diorama.web.wire.body;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonTrees;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Stands on a value in a body that is being parsed. Long arrays go straight to their final form, with no tree. */
public final class JsonCursor {
    private static final long STRING_BYTES = 56;

    private final JsonParser parser;
    private final JsonParser treeParser;

    JsonCursor(JsonParser parser) {
        this.parser = parser;
        this.treeParser = new GrowthCheckingParser(parser);
    }

    public boolean isArray() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    public boolean isNull() {
        return parser.currentToken() == JsonToken.VALUE_NULL;
    }

    /** Takes in the whole value. */
    public Value value() {
        String pointer = pointer();
        JsonNode tree = JsonTrees.read(treeParser);
        return Value.inBody(tree, pointer);
    }

    /** Takes in an object, passing over all of it but one field that it must have. */
    public Value onlyField(String field) {
        Value found = upToField(field);
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            skip();
        }
        return found;
    }

    /** Passes over an object as far as a field that it must have, and takes in that field's value. */
    public Value upToField(String field) {
        expect(JsonToken.START_OBJECT, "an object");
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            boolean wanted = parser.currentName().equals(field);
            parser.nextToken();
            if (wanted) {
                return value();
            }
            skip();
        }
        throw Refusal.invalid("The body needs the field '" + field + "'.").at("");
    }

    /** Calls {@code reader} with the name of each field of an object, standing on its value; it must take that in. */
    public void forEachField(Collection<String> known, Consumer<String> reader) {
        expect(JsonToken.START_OBJECT, "an object");
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String field = parser.currentName();
            if (!known.contains(field)) {
                throw Names.unknown("field", field, known).at(pointer());
            }
            parser.nextToken();
            reader.accept(field);
        }
    }

    /** Calls {@code reader} standing on each element of an array; it must take that in. */
    public void forEachElement(Runnable reader) {
        expect(JsonToken.START_ARRAY, "an array");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            reader.run();
        }
    }

    public double[] numbers() {
        return numbers(null);
    }

    /** With {@code gaps}, null and infinity are read as NaN, and it is given the refusal that the first would have had. */
    public double[] numbers(@Nullable Consumer<Refusal> gaps) {
        DoubleArrayList numbers = new DoubleArrayList();
        boolean[] hasGap = {false};
        forEachElement(() -> {
            if (gaps != null
                    && (isNull()
                            || (parser.currentToken().isNumeric() && Double.isInfinite(parser.getDoubleValue())))) {
                if (!hasGap[0]) {
                    gaps.accept(
                            isNull()
                                    ? mismatch("a number")
                                    : Limits.unusable(parser.getDoubleValue()).at(pointer()));
                }
                hasGap[0] = true;
                reserveGrowth(numbers, 1, "Reading an array of this many numbers");
                numbers.add(Double.NaN);
                return;
            }
            if (!parser.currentToken().isNumeric()) {
                throw mismatch(isArray() ? "a number, since the array is flat: [x, y, z, x, y, z, …]" : "a number");
            }
            double number = parser.getDoubleValue();
            if (!Limits.isUsable(number)) {
                throw Limits.unusable(number).at(pointer());
            }
            reserveGrowth(numbers, 1, "Reading an array of this many numbers");
            numbers.add(number);
        });
        return numbers.toDoubleArray();
    }

    /** Before a list grows by half: room for the growth, and for a copy of it at the end. */
    public static void reserveGrowth(DoubleArrayList list, int more, String work) {
        if (list.size() + more > list.elements().length) {
            Memory.reserve((list.size() + 2L * more) * Double.BYTES, work);
        }
    }

    public List<String> strings() {
        List<String> strings = new ArrayList<>();
        forEachElement(() -> {
            expect(JsonToken.VALUE_STRING, "a string");
            Memory.reserve(STRING_BYTES + parser.getStringLength(), "Reading an array of this many strings");
            strings.add(parser.getString());
        });
        return strings;
    }

    /** Decodes a Base64 string without holding its text. */
    public byte[] base64() {
        expect(JsonToken.VALUE_STRING, "a Base64 string");
        GrowingBytes bytes = new GrowingBytes("Decoding an embedded file");
        parser.readBinaryValue(bytes);
        return bytes.toByteArray();
    }

    public void skip() {
        parser.skipChildren();
    }

    private void expect(JsonToken token, String wanted) {
        if (parser.currentToken() != token) {
            throw mismatch(wanted);
        }
    }

    private Refusal mismatch(String wanted) {
        String pointer = pointer();
        String subject = pointer.isEmpty() ? "The body" : "The value at " + pointer;
        return Refusal.invalid(subject + " must be " + wanted + ".").at(pointer);
    }

    public String pointer() {
        return parser.streamReadContext().pathAsPointer().toString();
    }
}
