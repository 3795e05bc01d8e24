package dev.diorama.model.fbx.file;

import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A named list of values, with more records below it. What is absent reads as empty. */
public final class FbxRecord {
    static final FbxRecord ABSENT = new FbxRecord("", List.of(), List.of());
    static final int BYTES = 170;
    static final int BYTES_PER_VALUE = 64;
    static final int DEEPEST = 32;
    private static final int MOST_SEARCHED = 32;
    private static final int LONG_TEXT = 256;

    /** An array, which is decoded only if it is used. */
    interface Numbers extends Supplier<double[]> {}

    private final String name;
    private final List<Object> values;
    private final List<FbxRecord> children;
    private double @Nullable [] numbers;

    // Many objects may share one record, so what is slow to look up in it is looked up once.
    private @Nullable Map<String, FbxRecord> firstByName;
    private @Nullable Map<Integer, String> longTexts;

    /** Each value is a {@code Long}, a {@code Double}, a {@code ByteBuffer} of text or data, or {@link Numbers}. */
    FbxRecord(String name, List<Object> values, List<FbxRecord> children) {
        this.name = name;
        this.values = List.copyOf(values);
        this.children = List.copyOf(children);
    }

    public static Refusal damaged(String cause) {
        return Refusal.invalid("The FBX is damaged: " + cause + ".");
    }

    public String name() {
        return name;
    }

    @SuppressWarnings("ReferenceEquality") // There is one absent record.
    public boolean isPresent() {
        return this != ABSENT;
    }

    public List<FbxRecord> children() {
        return children;
    }

    public List<FbxRecord> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    public FbxRecord get(String childName) {
        if (children.size() > MOST_SEARCHED) {
            if (firstByName == null) {
                firstByName = children.stream()
                        .collect(Collectors.toMap(FbxRecord::name, child -> child, (first, later) -> first));
            }
            return firstByName.getOrDefault(childName, ABSENT);
        }
        for (FbxRecord child : children) {
            if (child.name.equals(childName)) {
                return child;
            }
        }
        return ABSENT;
    }

    public int size() {
        return values.size();
    }

    public boolean isNumber(int index) {
        return index < size() && values.get(index) instanceof Number;
    }

    public double number(int index, double absent) {
        return index < size() && values.get(index) instanceof Number number ? number.doubleValue() : absent;
    }

    public long whole(int index, long absent) {
        return index < size() && values.get(index) instanceof Number number ? number.longValue() : absent;
    }

    public ByteBuffer bytes(int index) {
        return index < size() && values.get(index) instanceof ByteBuffer bytes ? bytes.slice() : ByteBuffer.allocate(0);
    }

    public String text(int index) {
        if (bytes(index).remaining() < LONG_TEXT) {
            return decode(index);
        }
        if (longTexts == null) {
            longTexts = new HashMap<>();
        }
        return longTexts.computeIfAbsent(index, this::decode);
    }

    private String decode(int index) {
        return StandardCharsets.UTF_8.decode(bytes(index)).toString().replace("&quot;", "\"");
    }

    /** The record's array, which callers must not change. */
    public double[] numbers() {
        if (numbers == null) {
            numbers = size() > 0 && values.get(0) instanceof Numbers array
                    ? array.get()
                    : values.stream()
                            .filter(Number.class::isInstance)
                            .mapToDouble(value -> ((Number) value).doubleValue())
                            .toArray();
        }
        return numbers;
    }
}
