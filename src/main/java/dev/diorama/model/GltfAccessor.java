package dev.diorama.model;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An accessor whose ranges have been checked. It reads its numbers in place, and is equal only to itself. */
final class GltfAccessor {
    /** Elements in a buffer view: the first at byte 0, and each {@code stride} bytes after the one before. */
    record Elements(ByteBuffer data, int stride) {}

    /** The elements that a sparse accessor replaces; {@code slots} gives the place of each among the values. */
    record Sparse(Int2IntMap slots, Elements values) {}

    private final int count;
    private final int components;
    private final ComponentType type;
    private final boolean normalized;
    private final @Nullable Elements base;
    private final @Nullable Sparse sparse;

    GltfAccessor(
            int count,
            int components,
            ComponentType type,
            boolean normalized,
            @Nullable Elements base,
            @Nullable Sparse sparse) {
        this.count = count;
        this.components = components;
        this.type = type;
        this.normalized = normalized;
        this.base = base;
        this.sparse = sparse;
    }

    int count() {
        return count;
    }

    int components() {
        return components;
    }

    boolean holdsIntegers() {
        return type != ComponentType.FLOAT && !normalized;
    }

    /** Without data, every element is zero. */
    boolean hasData() {
        return base != null || sparse != null;
    }

    double get(int element, int component) {
        return normalized ? getNormalized(element, component) : getRaw(element, component);
    }

    /** Reads integers as fractions whether or not the accessor says so. */
    double getNormalized(int element, int component) {
        return type.normalize(getRaw(element, component));
    }

    private double getRaw(int element, int component) {
        if (sparse != null && sparse.slots().containsKey(element)) {
            return read(sparse.values(), sparse.slots().get(element), component);
        }
        return base == null ? 0 : read(base, element, component);
    }

    private double read(Elements elements, int element, int component) {
        return type.read(elements.data(), element * elements.stride() + component * type.bytes());
    }
}
