package dev.diorama.geometry.mesh;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of a {@link MeshSource} that may differ from those that are drawn. One that was written and is null here
 * follows from the drawn one. Nobody may change them.
 *
 * @param colorWidth 3 or 4 numbers a vertex, or 0 for no colours. It counts only if {@code ownColors} is null
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public record WrittenArrays(
        boolean hasIndices,
        int @Nullable [] ownIndices,
        boolean hasNormals,
        float @Nullable [] ownNormals,
        int colorWidth,
        float @Nullable [] ownColors) {

    static WrittenArrays of(int @Nullable [] indices, float @Nullable [] normals, float @Nullable [] colors) {
        return new WrittenArrays(indices != null, indices, normals != null, normals, 0, colors);
    }

    /** Colours always follow from the drawn ones, which only add an alpha. */
    WrittenArrays lessWhatIsDrawn(VertexData drawn) {
        return new WrittenArrays(
                hasIndices,
                Arrays.equals(ownIndices, drawn.indices) ? null : ownIndices,
                hasNormals,
                Arrays.equals(ownNormals, drawn.normals) ? null : ownNormals,
                ownColors == null ? colorWidth : ownColors.length == drawn.positions.length ? 3 : 4,
                null);
    }

    int @Nullable [] indices(VertexData drawn) {
        return hasIndices && ownIndices == null ? drawn.indices : ownIndices;
    }

    float @Nullable [] normals(VertexData drawn) {
        return hasNormals && ownNormals == null ? drawn.normals : ownNormals;
    }

    float @Nullable [] colors(VertexData drawn) {
        if (ownColors != null || colorWidth == 0) {
            return ownColors;
        }
        float[] rgba = requireNonNull(drawn.colors);
        if (colorWidth == 4) {
            return rgba;
        }
        Memory.reserve((long) drawn.positions.length * Float.BYTES, "Loading a mesh");
        float[] rgb = new float[drawn.positions.length];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = rgba[i / 3 * 4 + i % 3];
        }
        return rgb;
    }
}
