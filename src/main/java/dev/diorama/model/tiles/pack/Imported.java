package dev.diorama.model.tiles.pack;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import found, and where the index of its tiles is. It is stored as JSON, so a field keeps its name for good.
 *
 * @param points of the finest tiles, as are {@code triangles} and {@code lines}
 */
public record Imported(
        String format,
        @Nullable UpAxis up,
        long triangles,
        long lines,
        long points,
        Aabb bounds,
        int tiles,
        Blob index,
        List<String> warnings) {}
