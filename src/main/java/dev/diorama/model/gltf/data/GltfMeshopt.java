package dev.diorama.model.gltf.data;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.Isolation;
import dev.diorama.model.Loading;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;

/** Expands the buffer views that are compressed with meshoptimizer. */
public final class GltfMeshopt {
    public static final String EXTENSION = "EXT_meshopt_compression";
    public static final String RATIFIED_EXTENSION = "KHR_meshopt_compression";

    private static final int WIDEST_ELEMENT = 256;

    private GltfMeshopt() {}

    /** A view's compressed form, which may be absent. */
    static GltfValue of(GltfValue view) {
        return view.extension(view.extension(EXTENSION).isPresent() ? EXTENSION : RATIFIED_EXTENSION);
    }

    @SuppressWarnings("EnumOrdinal") // The child runs the same classes.
    static ByteBuffer decode(GltfValue compressed, ByteBuffer content, Loading loading) {
        long count = compressed.get("count").whole();
        long stride = compressed.get("byteStride").whole();
        MeshoptJob.Mode mode = choice(compressed.get("mode"), MeshoptJob.Mode.values());
        MeshoptJob.Filter filter = compressed.get("filter").isPresent()
                ? choice(compressed.get("filter"), MeshoptJob.Filter.values())
                : MeshoptJob.Filter.NONE;
        // The decoder trusts these.
        boolean fits = mode == MeshoptJob.Mode.ATTRIBUTES
                ? stride > 0 && stride % 4 == 0 && stride <= WIDEST_ELEMENT && filter.takes(stride)
                : (stride == 2 || stride == 4)
                        && filter == MeshoptJob.Filter.NONE
                        && (mode == MeshoptJob.Mode.INDICES || count % 3 == 0);
        if (!fits) {
            throw compressed.invalid("has a count, stride, mode and filter that do not go together");
        }
        loading.reserve(count * stride);
        if (count * stride > Integer.MAX_VALUE / 2) {
            throw compressed.invalid("expands to more than a buffer view can hold");
        }
        return ByteBuffer.wrap(Isolation.run(
                MeshoptJob.class,
                "The glTF's " + compressed.path(),
                content,
                loading.limits(),
                (int) count,
                (int) stride,
                mode.ordinal(),
                filter.ordinal()));
    }

    private static <T extends Enum<T>> T choice(GltfValue name, T[] choices) {
        return Stream.of(choices)
                .filter(choice -> choice.name().equals(name.text()))
                .findFirst()
                .orElseThrow(() ->
                        name.invalid("is " + Refusal.quote(name.text()) + ", not one of " + Arrays.toString(choices)));
    }
}
