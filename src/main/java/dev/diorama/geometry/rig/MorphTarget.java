package dev.diorama.geometry.rig;

import dev.diorama.geometry.array.NumberArrays;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** What a morph target adds to each vertex at weight 1: three numbers a vertex. It takes its arrays over. */
public final class MorphTarget {
    final float @Nullable [] positions;
    final float @Nullable [] normals;

    public MorphTarget(float @Nullable [] positions, float @Nullable [] normals) {
        this.positions = positions;
        this.normals = normals;
    }

    public @Nullable FloatBuffer positions() {
        return NumberArrays.readOnly(positions);
    }

    public @Nullable FloatBuffer normals() {
        return NumberArrays.readOnly(normals);
    }
}
