package dev.diorama.web.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Names;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.store.format.SceneSummary;
import org.jspecify.annotations.Nullable;

/** A scene in an answer. */
public record SceneJson(
        String id,
        long revision,
        int nodeCount,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Aabb bounds,
        String up,
        Object background,
        String toneMapping,
        double exposure,
        boolean shadows,
        boolean occlusion,
        @Nullable String environment,
        @Nullable String environmentHash,
        @Nullable Double environmentIntensity,
        Vec3 gravity,
        Physics physics,
        Clock clock,
        @Nullable Boolean animated) {

    public record Physics(boolean running) {}

    public record Clock(
            double time,
            double speed,
            @Nullable Double start,
            @Nullable Double end) {
        public static Clock of(SceneClock clock, double time) {
            return new Clock(
                    time, clock.speed(), clock.span().start(), clock.span().end());
        }
    }

    public static SceneJson of(String id, SceneGraph graph, double time) {
        Aabb bounds = graph.at(time).bounds(SceneGraph.ROOT);
        return of(
                id,
                new SceneSummary(
                        graph.revision(),
                        graph.nodeCount(),
                        bounds,
                        graph.display(),
                        graph.clock().spanning(graph.shownSpan())),
                time,
                graph.isAnimated());
    }

    /** For the list, which opens no scene. */
    public static SceneJson of(String id, SceneSummary scene, double time) {
        return of(id, scene, time, null);
    }

    private static SceneJson of(String id, SceneSummary scene, double time, @Nullable Boolean animated) {
        Display display = scene.display();
        return new SceneJson(
                id,
                scene.revision(),
                scene.nodeCount(),
                scene.bounds(),
                Names.of(display.up()),
                background(display),
                Names.of(display.toneMapping()),
                display.exposure(),
                display.shadows(),
                display.occlusion(),
                display.environment() == null ? null : display.environment().asset(),
                display.environment() == null ? null : display.environment().hash(),
                display.environmentIntensity(),
                display.gravity(),
                new Physics(display.physics().running()),
                Clock.of(scene.clock(), time),
                animated);
    }

    public static Object background(Display display) {
        return display.background().showsEnvironment()
                ? Background.ENVIRONMENT_NAME
                : display.background().color();
    }
}
