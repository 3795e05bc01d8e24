package dev.diorama.web.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.Aabb;
import dev.diorama.material.Color;
import dev.diorama.scene.Display;
import dev.diorama.store.format.SceneSummary;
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

    public static SceneJson of(String id, SceneSummary scene, double time) {
        Display display = scene.display();
        return new SceneJson(
                id,
                scene.revision(),
                scene.nodeCount(),
                scene.bounds(),
                Names.of(display.up()),
                display.background(),
                Names.of(display.toneMapping()),
                display.exposure(),
                new Clock(time, scene.clock().speed()));
    }
}
