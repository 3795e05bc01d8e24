package dev.diorama.web.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.Aabb;
import dev.diorama.material.Color;
import dev.diorama.scene.Display;
import dev.diorama.scene.SceneGraph;
import org.jspecify.annotations.Nullable;

/** A scene in an answer. */
public record SceneJson(
        String id,
        long revision,
        int nodeCount,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Aabb bounds,
        String up,
        Color background,
        String toneMapping,
        double exposure,
        Clock clock) {

    record Clock(double time, double speed) {}

    public static SceneJson of(String id, SceneGraph graph, double time) {
        Display display = graph.display();
        return new SceneJson(
                id,
                graph.revision(),
                graph.nodeCount(),
                graph.bounds(SceneGraph.ROOT),
                Names.of(display.up()),
                display.background(),
                Names.of(display.toneMapping()),
                display.exposure(),
                new Clock(time, graph.clock().speed()));
    }
}
