package dev.diorama.view.light;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.view.camera.Facing;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.ViewLight;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Chooses the lights of a view, and tells each item which of them shine on it. */
public final class SceneLights {
    /** A light, and the node whose subtree it shines on. */
    private record Candidate(ViewLight placed, int scope) {
        String id() {
            return requireNonNull(placed.node());
        }
    }

    private SceneLights() {}

    /** A scene whose lights are all hidden stays dark: hiding is how one switches a lamp off. */
    public static Lighting of(SpatialIndex index, Display display, ViewCamera camera, DrawItems items) {
        List<Candidate> lights = choose(index, display, camera);
        maskByScope(index, lights, items);
        return lighting(index, display, lights);
    }

    /** Such a light makes each item's lights depend on its ancestors. */
    public static boolean anyHasScope(SpatialIndex index) {
        return index.hasAny(Light.TYPE)
                && index.nodesWith(Light.TYPE)
                        .intStream()
                        .anyMatch(node -> requireNonNull(index.components(node).get(Light.TYPE))
                                        .scope()
                                == Light.Scope.PARENT);
    }

    private static Lighting lighting(SpatialIndex index, Display display, List<Candidate> lights) {
        return index.nodesWith(Light.TYPE).isEmpty()
                ? DefaultLighting.of(display)
                : new Lighting(
                        lights.stream().map(Candidate::placed).toList(), DefaultLighting.AMBIENT_WITH_OWN_LIGHTS);
    }

    private static List<Candidate> choose(SpatialIndex index, Display display, ViewCamera camera) {
        if (index.nodesWith(Light.TYPE).isEmpty()) {
            return List.of();
        }
        Facing facing = new Facing(index, camera, display.up());
        List<Candidate> lights = index.nodesWith(Light.TYPE)
                .intStream()
                .filter(node -> !index.isHidden(node) && facing.shows(node))
                .mapToObj(node -> candidate(index, node))
                .toList();
        // A steady order, so that a moving camera does not make the list look changed.
        return mostRelevant(lights, index, camera)
                .sorted(Comparator.comparing(Candidate::id))
                .toList();
    }

    private static Candidate candidate(SpatialIndex index, int node) {
        Light light = requireNonNull(index.components(node).get(Light.TYPE));
        Vector3d direction = index.worldRotation(node).toJoml().transform(new Vector3d(0, 0, -1));
        return new Candidate(
                new ViewLight(index.id(node), light, index.worldPosition(node), Vec3.of(direction)),
                light.scope() == Light.Scope.PARENT ? index.parent(node) : SceneGraph.ROOT);
    }

    private static Stream<Candidate> mostRelevant(List<Candidate> lights, SpatialIndex index, ViewCamera camera) {
        if (lights.size() <= Lighting.MAX_LIGHTS) {
            return lights.stream();
        }
        Planes frustum = new Planes();
        Frustum.planesOf(camera, frustum);
        return lights.stream()
                .filter(light -> reaches(light, index, frustum))
                .sorted(Comparator.<Candidate>comparingDouble(light -> -strengthAt(light.placed(), camera.target()))
                        .thenComparingDouble(light -> -light.placed().light().intensity())
                        .thenComparing(Candidate::id))
                .limit(Lighting.MAX_LIGHTS);
    }

    /** False for a light that is off, or whose range or scope ends outside the view. */
    private static boolean reaches(Candidate candidate, SpatialIndex index, Planes frustum) {
        Light light = candidate.placed().light();
        int scope = candidate.scope();
        boolean outOfRange = light.type() != Light.Type.DIRECTIONAL
                && light.range() != null
                && frustum.excludes(new Volume.Sphere(candidate.placed().position(), light.range()), frustum.allMask());
        boolean outOfScope = scope != SceneGraph.ROOT
                && (index.isEmpty(scope) || index.classifySubtree(scope, frustum, frustum.allMask()) == Planes.OUTSIDE);
        return light.intensity() > 0 && !outOfRange && !outOfScope;
    }

    private static double strengthAt(ViewLight placed, Vec3 point) {
        if (placed.light().type() == Light.Type.DIRECTIONAL) {
            return Double.POSITIVE_INFINITY;
        }
        return placed.light().intensity() / (1 + placed.position().toJoml().distanceSquared(point.toJoml()));
    }

    private static void maskByScope(SpatialIndex index, List<Candidate> lights, DrawItems items) {
        Int2IntOpenHashMap starting = new Int2IntOpenHashMap();
        int scoped = 0;
        for (int i = 0; i < lights.size(); i++) {
            if (lights.get(i).scope() != SceneGraph.ROOT) {
                starting.addTo(lights.get(i).scope(), 1 << i);
                scoped |= 1 << i;
            }
        }
        for (int item = 0; scoped != 0 && item < items.size(); item++) {
            int mask = ~scoped;
            for (int at = items.slot(item); at != SceneGraph.ROOT; at = index.parent(at)) {
                mask |= starting.get(at);
            }
            items.setLightMask(item, mask);
        }
    }
}
