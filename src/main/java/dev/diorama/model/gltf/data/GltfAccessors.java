package dev.diorama.model.gltf.data;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfAccessor.Elements;
import dev.diorama.model.gltf.data.GltfAccessor.Sparse;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks a glTF's accessors against their buffer views, each once. */
public final class GltfAccessors {
    private static final Map<String, Integer> WIDTHS = Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);
    private static final int BYTES_PER_SPARSE_SLOT = 24;

    private final GltfBuffers buffers;
    private final Loading loading;
    private final Map<Integer, GltfAccessor> checked = new HashMap<>();

    public GltfAccessors(GltfBuffers buffers, Loading loading) {
        this.buffers = buffers;
        this.loading = loading;
    }

    /** The accessor that {@code reference} names, which must have one of the given types. */
    public GltfAccessor get(GltfValue reference, String... types) {
        GltfValue accessor = reference.resolve("accessors");
        String type = accessor.get("type").text();
        if (!List.of(types).contains(type)) {
            throw reference.invalid("needs " + String.join(" or ", types) + ", but " + accessor.path() + " holds "
                    + Refusal.quote(type));
        }
        return checked.computeIfAbsent(accessor.index(), index -> check(accessor, WIDTHS.getOrDefault(type, 1)));
    }

    /** All the numbers of the accessor that {@code reference} names, each of which must be usable. */
    public double[] numbers(GltfValue reference, String... types) {
        GltfAccessor accessor = get(reference, types);
        int width = accessor.components();
        long count = (long) accessor.count() * width;
        if (count > Integer.MAX_VALUE / 2) {
            throw reference.invalid("holds more numbers than can be used");
        }
        loading.reserve(count * Double.BYTES);
        double[] numbers = new double[(int) count];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = accessor.get(i / width, i % width);
            if (!Limits.isUsable(numbers[i])) {
                throw reference.invalid("holds " + numbers[i] + ", which is not a finite number within ±1e30");
            }
        }
        return numbers;
    }

    private GltfAccessor check(GltfValue accessor, int components) {
        int count = (int) accessor.get("count").whole();
        AccessorNumbers type = AccessorNumbers.of(accessor.get("componentType"));
        int size = components * type.bytes();
        GltfValue sparse = accessor.get("sparse");
        return new GltfAccessor(
                count,
                components,
                type,
                accessor.get("normalized").flag(),
                accessor.get("bufferView").isPresent() ? elements(accessor, count, size) : null,
                sparse.isPresent() ? sparse(sparse, count, size) : null);
    }

    private Elements elements(GltfValue owner, int count, int size) {
        GltfValue view = owner.get("bufferView").resolve("bufferViews");
        ByteBuffer data = buffers.view(view);
        long declaredStride = view.get("byteStride").whole(0);
        long stride = declaredStride == 0 ? size : declaredStride;
        if (stride < size) {
            throw owner.invalid(
                    "has elements of " + size + " bytes, but " + view.path() + " has a stride of " + stride);
        }
        long offset = owner.get("byteOffset").whole(0);
        long end = count == 0 ? offset : offset + (count - 1) * stride + size;
        if (end > data.limit()) {
            throw owner.invalid("ends at byte " + end + ", but " + view.path() + " has " + data.limit());
        }
        return new Elements(data.slice((int) offset, (int) (end - offset)).order(data.order()), (int) stride);
    }

    private Sparse sparse(GltfValue sparse, int elementCount, int size) {
        int count = (int) sparse.get("count").whole();
        GltfValue where = sparse.get("indices");
        AccessorNumbers type = AccessorNumbers.of(where.get("componentType"));
        Elements indices = elements(where, count, type.bytes());
        Elements values = elements(sparse.get("values"), count, size);
        loading.reserve((long) count * BYTES_PER_SPARSE_SLOT);
        Int2IntMap slots = new Int2IntOpenHashMap(count);
        for (int slot = 0; slot < count; slot++) {
            double element = type.read(indices.data(), slot * indices.stride());
            if (element < 0 || element >= elementCount) {
                throw where.invalid("replaces element " + (long) element + " of only " + elementCount);
            }
            slots.put((int) element, slot);
        }
        return new Sparse(slots, values);
    }
}
