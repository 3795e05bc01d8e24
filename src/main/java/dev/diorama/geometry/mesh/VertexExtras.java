package dev.diorama.geometry.mesh;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.rig.Rig;
import java.nio.FloatBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The vertex data that only model files and particles bring. It takes its arrays over, and trusts their lengths. */
public final class VertexExtras {
    public static final VertexExtras NONE = new VertexExtras(null, null, null, null);

    private final float @Nullable [] secondUvs;
    private final float @Nullable [] tangents;
    private final float @Nullable [] sizes;
    private final @Nullable Rig rig;
    private final double largestSize;

    public VertexExtras(
            float @Nullable [] secondUvs, float @Nullable [] tangents, float @Nullable [] sizes, @Nullable Rig rig) {
        this.secondUvs = secondUvs;
        this.tangents = tangents;
        this.sizes = sizes;
        this.rig = rig;
        this.largestSize = sizes == null
                ? 0
                : IntStream.range(0, sizes.length)
                        .mapToDouble(i -> sizes[i])
                        .max()
                        .orElse(0);
    }

    /** Two numbers a vertex. */
    public @Nullable FloatBuffer secondUvs() {
        return NumberArrays.readOnly(secondUvs);
    }

    /** Four numbers a vertex, as in glTF: a unit direction, and the sign of the bitangent. */
    public @Nullable FloatBuffer tangents() {
        return NumberArrays.readOnly(tangents);
    }

    /** For points that are particles: the side of each one's square, in the node's units. */
    public @Nullable FloatBuffer sizes() {
        return NumberArrays.readOnly(sizes);
    }

    public @Nullable Rig rig() {
        return rig;
    }

    double largestSize() {
        return largestSize;
    }

    /** Those of some vertices, with no rig. */
    VertexExtras withOnly(int[] vertices) {
        return new VertexExtras(
                Mesh.pick(secondUvs, 2, vertices),
                Mesh.pick(tangents, 4, vertices),
                Mesh.pick(sizes, 1, vertices),
                null);
    }

    VertexExtras withoutRig() {
        return new VertexExtras(secondUvs, tangents, sizes, null);
    }

    ContentHash addTo(ContentHash hash) {
        if (secondUvs == null && tangents == null && sizes == null && rig == null) {
            return hash;
        }
        hash.add(secondUvs).add(tangents).add(sizes);
        return rig == null ? hash : rig.addTo(hash);
    }
}
