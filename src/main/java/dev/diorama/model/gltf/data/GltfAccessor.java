package dev.diorama.model.gltf.data;

import dev.diorama.guard.Limits;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An accessor whose ranges have been checked. It reads its numbers in place, and is equal only to itself. */
public final class GltfAccessor {
    /** Elements in a buffer view: the first at byte 0, and each {@code stride} bytes after the one before. */
    record Elements(ByteBuffer data, int stride) {}

    /** The elements that a sparse accessor replaces; {@code slots} gives the place of each among the values. */
    record Sparse(Int2IntMap slots, Elements values) {}

    private final int count;
    private final int components;
    private final AccessorNumbers type;
    private final boolean normalized;
    private final @Nullable Elements base;
    private final @Nullable Sparse sparse;

    GltfAccessor(
            int count,
            int components,
            AccessorNumbers type,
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

    public int count() {
        return count;
    }

    int components() {
        return components;
    }

    public boolean holdsIntegers() {
        return type != AccessorNumbers.FLOAT && !normalized;
    }

    /** Without data, every element is zero. */
    public boolean hasData() {
        return base != null || sparse != null;
    }

    public double get(int element, int component) {
        return normalized ? getNormalized(element, component) : getRaw(element, component);
    }

    /** Reads integers as fractions whether or not the accessor says so. */
    public double getNormalized(int element, int component) {
        return type.normalize(getRaw(element, component));
    }

    /** The given elements' components. Exporters write NaN for the normals of collapsed faces; those read as zero. */
    public float[] floats(int[] elements) {
        return gather(elements, normalized);
    }

    /** Like {@link #floats}, but reads integers as fractions whether or not the accessor says so. */
    public float[] fractions(int[] elements) {
        return gather(elements, true);
    }

    private float[] gather(int[] elements, boolean asFractions) {
        float[] values = new float[components * elements.length];
        int at = 0;
        for (int element : elements) {
            for (int component = 0; component < components; component++) {
                double value = asFractions ? getNormalized(element, component) : getRaw(element, component);
                values[at++] = Limits.usableOrZero(value);
            }
        }
        return values;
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
