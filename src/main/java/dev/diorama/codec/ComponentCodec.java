package dev.diorama.codec;

import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A component's two outer forms: its JSON, and its bytes in the store. They are apart so that each can change alone. A class
 * in this package or below that implements this is registered by that.
 */
public interface ComponentCodec<T> {
    ComponentType<T> type();

    /**
     * Reads a value that is not null, as a JSON merge patch of {@code current}. Returns null for one that removes the
     * component.
     */
    @Nullable
    T fromJson(Value given, @Nullable T current);

    /** As {@link #fromJson}, where the node is written whole. */
    default @Nullable T fromWholeJson(Value given) {
        return fromJson(given, null);
    }

    /** Anything that {@link JsonOutput} writes. {@link #fromWholeJson} must make an equal value of it. */
    Object toJson(T value);

    /** From 1 to 255. It marks the stored form, and keeps its meaning for good. */
    int tag();

    void write(T value, RecordWriter out);

    T read(RecordReader in);

    /** By their tags: the stored forms of earlier releases. */
    default Map<Integer, Function<RecordReader, T>> earlierForms() {
        return Map.of();
    }
}
