package dev.diorama.view;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.Vec3;
import dev.diorama.scene.Light;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.WorldPose;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;

/** Chooses the lights of a view. */
final class SceneLights {
    private SceneLights() {}

    /** A scene whose lights are all hidden stays dark: hiding is how one switches a lamp off. */
    static Lighting of(SceneGraph graph, ViewCamera camera) {
        SpatialIndex index = graph.spatial();
        if (index.lights().isEmpty()) {
            return DefaultLighting.of(graph.display().up());
        }
        Comparator<ViewLight> byId = Comparator.comparing(light -> requireNonNull(light.node()));
        List<ViewLight> lights = index.lights()
                .intStream()
                .filter(node -> !index.isHidden(node))
                .mapToObj(node -> placed(graph, node))
                .sorted(Comparator.<ViewLight>comparingDouble(light -> -strengthAt(light, camera.target()))
                        .thenComparingDouble(light -> -light.light().intensity())
                        .thenComparing(byId))
                .limit(Lighting.MAX_LIGHTS)
                // A steady order, so that a moving camera does not make the list look changed.
                .sorted(byId)
                .toList();
        return new Lighting(lights, DefaultLighting.AMBIENT_WITH_OWN_LIGHTS);
    }

    private static ViewLight placed(SceneGraph graph, int node) {
        Vector3d direction = WorldPose.rotation(graph, node).toJoml().transform(new Vector3d(0, 0, -1));
        return new ViewLight(
                graph.id(node),
                requireNonNull(graph.components(node).light()),
                Vec3.of(graph.world(node).getTranslation(new Vector3d())),
                Vec3.of(direction));
    }

    private static double strengthAt(ViewLight placed, Vec3 point) {
        if (placed.light().type() == Light.Type.DIRECTIONAL) {
            return Double.POSITIVE_INFINITY;
        }
        return placed.light().intensity() / (1 + placed.position().toJoml().distanceSquared(point.toJoml()));
    }
}
