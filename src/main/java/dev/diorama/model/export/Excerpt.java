package dev.diorama.model.export;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Memory;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.tiles.Tiled;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * All that an export needs of a scene, copied while the scene is locked so that the writing can happen afterwards.
 *
 * @param nodes parents before their children
 * @param placements the components of the nodes that place the models, by their ids
 */
public record Excerpt(
        long revision, UpAxis up, List<Node> nodes, Timeline timeline, Map<String, Components> placements) {
    static final int NO_PARENT = -1;
    private static final int BYTES_PER_NODE = 400;

    /**
     * A node as it stands at the time of the read.
     *
     * @param parent its place in the list. The top of the excerpt has none, nor has a node that is pinned to the world
     * @param frame the world matrix of a parent that is not in the excerpt
     * @param shown false if it is hidden, collision geometry, or a coarser level of detail
     */
    record Node(
            String id,
            int parent,
            @Nullable Matrix4dc frame,
            Pose pose,
            Components own,
            boolean shown,
            List<Part> parts,
            Tiled.@Nullable Whole tiled,
            @Nullable MeshPose meshPose,
            Motions motions) {}

    /** The subtree of {@code top}, which may be the root. */
    public static Excerpt of(SceneGraph graph, int top, double time) {
        IntList handles = new IntArrayList();
        for (int node = top; node != SceneGraph.NONE; node = graph.nextInSubtree(node, top)) {
            if (node != SceneGraph.ROOT) {
                handles.add(node);
            }
        }
        Memory.reserve((long) BYTES_PER_NODE * handles.size(), "Exporting the scene");
        SpatialIndex scene = graph.at(time);
        Posing posing = new Posing(graph, time);
        List<Motions> motions =
                handles.intStream().mapToObj(node -> Motions.of(graph, node)).toList();
        Timeline timeline = Timeline.around(motions);
        Int2ObjectMap<Motions> trackers = Sampling.follow(graph, handles, motions, timeline);

        List<Node> nodes = new ArrayList<>(handles.size());
        Int2IntOpenHashMap places = new Int2IntOpenHashMap();
        places.defaultReturnValue(NO_PARENT);
        BitSet coarse = new BitSet();
        Map<String, Components> placements = new HashMap<>();
        for (int place = 0; place < handles.size(); place++) {
            int node = handles.getInt(place);
            int above = places.get(graph.parent(node));
            int frame = graph.frameOf(node);
            places.put(node, place);
            coarse.set(place, above != NO_PARENT && (coarse.get(above) || standsIn(scene, node)));
            boolean shown = !scene.isHidden(node) && Role.SHOWN.contains(scene.role(node)) && !coarse.get(place);
            Components.Origin origin = graph.components(node).origin();
            if (origin != null) {
                placements.computeIfAbsent(origin.placer(), id -> graph.components(graph.find(id)));
            }
            nodes.add(new Node(
                    graph.id(node),
                    places.get(frame),
                    frame == SceneGraph.ROOT || places.containsKey(frame) ? null : scene.worldMatrix(frame),
                    posing.local(node),
                    graph.components(node),
                    shown,
                    parts(scene, node),
                    tiled(scene, node),
                    scene.meshPoseInNode(node),
                    trackers.getOrDefault(node, motions.get(place))));
        }
        return new Excerpt(graph.revision(), graph.display().up(), nodes, timeline, placements);
    }

    private static boolean standsIn(SpatialIndex scene, int node) {
        return scene.isLod(scene.parent(node)) && scene.firstChild(scene.parent(node)) != node;
    }

    private static List<Part> parts(SpatialIndex scene, int node) {
        return IntStream.range(0, scene.partCount(node))
                .mapToObj(part -> scene.part(scene.appearance(node), part))
                .filter(part -> part.tiled() == null)
                .toList();
    }

    private static Tiled.@Nullable Whole tiled(SpatialIndex scene, int node) {
        for (Part part : scene.parts(node)) {
            if (part.tiled() instanceof Tiled.Whole whole) {
                return whole;
            }
        }
        return null;
    }
}
