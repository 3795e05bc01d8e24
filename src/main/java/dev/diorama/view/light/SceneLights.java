package dev.diorama.view.light;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.view.camera.Facing;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.ViewLight;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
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
    public static Lighting of(
            SpatialIndex index, Selection.Filter filter, Display display, ViewCamera camera, DrawItems items) {
        if (index.nodesWith(Light.TYPE).intStream().noneMatch(filter::takesNode)) {
            return DefaultLighting.of(display);
        }
        List<Candidate> shining = shining(index, filter, display, camera);
        // A steady order, so that a moving camera does not make the list look changed.
        List<Candidate> lights = shining.stream()
                .limit(Lighting.MAX_LIGHTS)
                .sorted(Comparator.comparing(Candidate::id))
                .toList();
        assignByScope(index, lights, items);
        return new Lighting(
                lights.stream().map(Candidate::placed).toList(),
                DefaultLighting.AMBIENT_WITH_OWN_LIGHTS,
                shining.size() - lights.size());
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

    /** If they are too many, only those that reach the view, the strongest first. */
    private static List<Candidate> shining(
            SpatialIndex index, Selection.Filter filter, Display display, ViewCamera camera) {
        Facing facing = new Facing(index, camera, display.up());
        List<Candidate> lights = index.nodesWith(Light.TYPE)
                .intStream()
                .filter(node -> !index.isHidden(node) && filter.takesNode(node) && facing.shows(node))
                .mapToObj(node -> candidate(index, node))
                .toList();
        if (lights.size() <= Lighting.MAX_LIGHTS) {
            return lights;
        }
        Planes frustum = new Planes();
        Frustum.planesOf(camera, frustum);
        return lights.stream()
                .filter(light -> reaches(light, index, frustum))
                .sorted(Comparator.<Candidate>comparingDouble(
                                light -> -light.placed().strengthAt(camera.target()))
                        .thenComparingDouble(light -> -light.placed().light().intensity())
                        .thenComparing(Candidate::id))
                .toList();
    }

    private static Candidate candidate(SpatialIndex index, int node) {
        Light light = requireNonNull(index.components(node).get(Light.TYPE));
        Vector3d direction = index.worldRotation(node).toJoml().transform(new Vector3d(0, 0, -1));
        return new Candidate(
                new ViewLight(index.id(node), light, index.worldPosition(node), Vec3.of(direction)),
                light.scope() == Light.Scope.PARENT ? index.parent(node) : SceneGraph.ROOT);
    }

    /** False for a light that is off, or whose range or scope ends outside the view. */
    private static boolean reaches(Candidate candidate, SpatialIndex index, Planes frustum) {
        int scope = candidate.scope();
        boolean outOfScope = scope != SceneGraph.ROOT
                && (index.isEmpty(scope) || index.classifySubtree(scope, frustum, frustum.allMask()) == Planes.OUTSIDE);
        return candidate.placed().reachesInto(frustum) && !outOfScope;
    }

    private static void assignByScope(SpatialIndex index, List<Candidate> lights, DrawItems items) {
        Int2ObjectMap<BitSet> starting = new Int2ObjectOpenHashMap<>();
        starting.put(SceneGraph.ROOT, new BitSet());
        for (int i = 0; i < lights.size(); i++) {
            starting.computeIfAbsent(lights.get(i).scope(), scope -> new BitSet())
                    .set(i);
        }
        if (starting.size() == 1) {
            return;
        }
        Int2ObjectMap<BitSet> known = new Int2ObjectOpenHashMap<>();
        known.put(SceneGraph.ROOT, starting.get(SceneGraph.ROOT));
        for (int item = 0; item < items.size(); item++) {
            BitSet shining = shiningOn(items.slot(item), index, starting, known);
            items.setLights(item, shining.cardinality() == lights.size() ? null : shining);
        }
    }

    /** Nodes within the same scope share one set. */
    private static BitSet shiningOn(
            int node, SpatialIndex index, Int2ObjectMap<BitSet> starting, Int2ObjectMap<BitSet> known) {
        IntArrayList path = new IntArrayList();
        int at = node;
        for (; !known.containsKey(at); at = index.parent(at)) {
            path.add(at);
        }
        BitSet shining = known.get(at);
        while (!path.isEmpty()) {
            at = path.popInt();
            if (starting.containsKey(at)) {
                starting.get(at).or(shining);
                shining = starting.get(at);
            }
            known.put(at, shining);
        }
        return shining;
    }
}
