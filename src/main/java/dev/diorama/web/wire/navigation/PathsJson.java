package dev.diorama.web.wire.navigation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Names;
import dev.diorama.navigation.Navigator;
import dev.diorama.navigation.search.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paths in an answer. */
public final class PathsJson {
    private record PathJson(boolean complete, @Nullable String reason, double length, List<Vec3> points) {
        static PathJson of(Path path) {
            Path.Failure failure = path.failure();
            return new PathJson(
                    failure == null, failure == null ? null : Names.of(failure), path.length(), path.points());
        }
    }

    private record One(
            long revision, double time, @JsonUnwrapped PathJson path) {}

    private record Many(long revision, double time, List<PathJson> results) {}

    private PathsJson() {}

    public static Object of(Navigator.Answer<List<Path>> answer, boolean isBatch) {
        List<PathJson> paths = answer.value().stream().map(PathJson::of).toList();
        return isBatch
                ? new Many(answer.revision(), answer.time(), paths)
                : new One(answer.revision(), answer.time(), paths.get(0));
    }
}
