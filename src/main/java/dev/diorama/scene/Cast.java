package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;

/**
 * The nodes that can differ from their stored state at some time, each in a numbered place, parents first. It depends on
 * the hierarchy and the components alone, so it outlasts any number of new poses.
 */
final class Cast {
    /** Controllers or a clip change its local pose. */
    static final int MOVES = 1;

    /** It moves, or hangs on a node that does. */
    static final int CARRIED = 1 << 1;

    static final int DEFORMED = 1 << 2;

    final int[] nodes;

    /** With none of the bits above, a node is only here because its box holds one that has some. */
    private final int[] roles;

    /** The nodes that each skinned node follows; {@link SceneGraph#NONE} for one that the model does not show. */
    final Int2ObjectMap<int[]> joints = new Int2ObjectOpenHashMap<>();

    private final Int2IntOpenHashMap places = new Int2IntOpenHashMap();
    private boolean timed;

    Cast(SceneGraph graph, IntSet lively) {
        Int2IntOpenHashMap found = new Int2IntOpenHashMap();
        IntArrayList movers = new IntArrayList();
        lively.forEach(node -> enlist(graph, node, found, movers));
        movers.forEach(mover -> carry(graph, mover, found));
        for (int node : found.keySet().toIntArray()) {
            int above = graph.parent(node);
            while (above != SceneGraph.NONE && !found.containsKey(above)) {
                found.put(above, 0);
                above = graph.parent(above);
            }
        }
        nodes = found.keySet().toIntArray();
        // The ordinal makes the order, and so the way out of a ring of trackers, the same on every instance.
        IntArrays.quickSort(
                nodes,
                (a, b) -> graph.depth(a) != graph.depth(b)
                        ? Integer.compare(graph.depth(a), graph.depth(b))
                        : Long.compare(graph.ordinal(a), graph.ordinal(b)));
        roles = Arrays.stream(nodes).map(found::get).toArray();
        places.defaultReturnValue(SceneGraph.NONE);
        for (int place = 0; place < nodes.length; place++) {
            places.put(nodes[place], place);
        }
    }

    /** The node's place, or {@link SceneGraph#NONE}. */
    int placeOf(int node) {
        return places.get(node);
    }

    boolean has(int place, int anyOf) {
        return (roles[place] & anyOf) != 0;
    }

    /** False if there are only trackers and meshes posed at rest. */
    boolean dependsOnTime() {
        return timed;
    }

    private void enlist(SceneGraph graph, int node, Int2IntOpenHashMap found, IntArrayList movers) {
        Components own = graph.components(node);
        if (!own.controllers().isEmpty()) {
            movers.add(node);
        }
        timed |= own.playback() != null
                || (own.particles() != null && own.particles().move())
                || own.controllers().stream()
                        .anyMatch(controller -> !(controller.motion() instanceof Controller.Track));
        if (Posing.isDeformed(own)) {
            found.put(node, DEFORMED);
        }
        Puppet puppet = Posing.puppet(own);
        if (puppet != null && puppet.skin() != null) {
            String placer = requireNonNull(own.origin()).placer();
            joints.put(
                    node,
                    puppet.skin().joints().stream()
                            .mapToInt(index -> graph.find(placer + ":" + index))
                            .toArray());
        }
        if (own.playback() != null) {
            enlistPlayers(graph, node, own.playback(), movers);
        }
    }

    private static void enlistPlayers(SceneGraph graph, int placer, Playback playback, IntArrayList movers) {
        for (int node = graph.nextInSubtree(placer, placer);
                node != SceneGraph.NONE;
                node = graph.nextInSubtree(node, placer)) {
            Components.Origin origin = graph.components(node).origin();
            if (origin != null
                    && origin.puppet() != null
                    && origin.puppet().roleIn(playback) != null
                    && origin.placer().equals(graph.id(placer))) {
                movers.add(node);
            }
        }
    }

    private static void carry(SceneGraph graph, int mover, Int2IntOpenHashMap found) {
        int node = mover;
        while (node != SceneGraph.NONE) {
            boolean done = (found.get(node) & CARRIED) != 0;
            found.put(node, found.get(node) | CARRIED | (node == mover ? MOVES : 0));
            node = done ? graph.spatial().nextOutside(node, mover) : graph.nextInSubtree(node, mover);
        }
    }
}
