package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Particles;
import dev.diorama.scene.kernel.NodeTable;
import dev.diorama.scene.slot.SlotSet;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The nodes that can differ from their stored state at some time, and their ancestors. Each has a row, in the order of
 * their slots, so a run of slots is a run of rows. It depends only on the hierarchy and the components, and so outlasts
 * any number of new poses.
 */
final class AnimatedNodes {
    /** Controllers or a clip change its local pose. */
    static final int DRIVEN = 1;

    /** It is driven, or hangs on a node that is. */
    static final int CARRIED = 1 << 1;

    static final int DEFORMED = 1 << 2;

    /** More drives it than spins and keyframes of position and rotation. */
    static final int INTRICATE = 1 << 3;

    /** By row. */
    final int[] nodes;

    /** The rows, parents first. */
    final int[] order;

    /** See {@link SceneGraph#animatedTops}. */
    final int[] tops;

    /** In an order that is the same on every instance, since it decides the way out of a ring of trackers. */
    final int[] trackers;

    /** The nodes that each skinned node follows; {@link SceneGraph#NONE} for one that the model does not show. */
    final Int2ObjectMap<int[]> joints = new Int2ObjectOpenHashMap<>();

    final AnimationSpan span = new AnimationSpan();

    private final SlotSet members = new SlotSet();

    /** For each 64 slots, the rows before them. */
    private final int[] rowsBefore;

    private final byte[] roles;
    private boolean timed;

    AnimatedNodes(SceneGraph graph, NodeTable table, IntSet lively) {
        BitSet driven = new BitSet();
        BitSet playing = new BitSet();
        BitSet deformed = new BitSet();
        Map<Integer, Map<Integer, Integer>> placements = new HashMap<>();
        lively.forEach(node -> enlist(graph, node, driven, playing, deformed, placements));
        driven.or(playing);
        // A mimic joint moves whenever keyframes move its leader.
        lively.forEach(node -> {
            if (!graph.components(node).list(Controllers.TYPE).isEmpty()) {
                graph.joints.followersOf(node).forEach(driven::set);
            }
        });
        BitSet carried = carriedBy(driven, table);
        nodes = withAncestors(table, carried, deformed).stream().toArray();
        members.makeRoom(table.slotLimit());
        roles = new byte[nodes.length];
        for (int row = 0; row < nodes.length; row++) {
            int node = nodes[row];
            members.add(node);
            boolean intricate = playing.get(node)
                    || (driven.get(node) && !isSimple(graph.components(node).list(Controllers.TYPE)));
            roles[row] = (byte) ((driven.get(node) ? DRIVEN : 0)
                    | (carried.get(node) ? CARRIED : 0)
                    | (deformed.get(node) ? DEFORMED : 0)
                    | (intricate ? INTRICATE : 0));
        }
        rowsBefore = members.countsBeforeWords();
        order = parentsFirst(table);
        tops = IntStream.of(nodes)
                .filter(node -> (carried.get(node) || deformed.get(node)) && !carried.get(table.parent(node)))
                .toArray();
        trackers = IntStream.range(0, nodes.length)
                .filter(row -> has(row, INTRICATE))
                .map(row -> nodes[row])
                .filter(node -> Posing.tracks(graph.components(node)))
                .toArray();
        IntArrays.quickSort(
                trackers,
                (a, b) -> graph.depth(a) != graph.depth(b)
                        ? Integer.compare(graph.depth(a), graph.depth(b))
                        : Long.compare(graph.ordinal(a), graph.ordinal(b)));
    }

    /** {@link SceneGraph#NONE} if the node has none. */
    int rowOf(int node) {
        return members.has(node) ? rowsBefore[node / Long.SIZE] + members.countInWordBefore(node) : SceneGraph.NONE;
    }

    /** For up to 63 slots in a row. */
    boolean hasAll(int first, int count) {
        return members.hasAll(first, count);
    }

    /** For up to 63 slots in a row. */
    boolean hasNone(int first, int count) {
        return members.hasNone(first, count);
    }

    /** A row with none of the roles is only here because its box holds one that has some. */
    boolean has(int row, int anyOf) {
        return (roles[row] & anyOf) != 0;
    }

    /** False if there are only trackers and meshes posed at rest. */
    boolean dependsOnTime() {
        return timed;
    }

    private static boolean isSimple(List<Controller> controllers) {
        for (Controller controller : controllers) {
            if (controller.motion() instanceof Controller.Track
                    || controller.motion() instanceof Controller.Travel
                    || (controller.motion() instanceof Controller.Keyframes keys
                            && keys.curve().path() == Curve.Path.SCALE)) {
                return false;
            }
        }
        return true;
    }

    private void enlist(
            SceneGraph graph,
            int node,
            BitSet driven,
            BitSet playing,
            BitSet deformed,
            Map<Integer, Map<Integer, Integer>> placements) {
        Components own = graph.components(node);
        driven.set(node, !own.list(Controllers.TYPE).isEmpty());
        deformed.set(node, Posing.isDeformed(own));
        Particles particles = own.get(Particles.TYPE);
        timed = timed
                || own.playback() != null
                || (particles != null && particles.move())
                || own.list(Controllers.TYPE).stream()
                        .anyMatch(controller -> !(controller.motion() instanceof Controller.Track));
        span.add(own);
        Puppet puppet = Posing.puppet(own);
        if (puppet != null && puppet.skin() != null) {
            Map<Integer, Integer> placed = placements.computeIfAbsent(
                    graph.find(requireNonNull(own.origin()).placer()), graph::nodesPlacedBy);
            joints.put(
                    node,
                    puppet.skin().joints().stream()
                            .mapToInt(index -> placed.getOrDefault(index, SceneGraph.NONE))
                            .toArray());
        }
        if (own.playback() != null) {
            enlistPlayers(graph, node, own.playback(), playing);
        }
    }

    private void enlistPlayers(SceneGraph graph, int placer, Playback playback, BitSet playing) {
        for (int node = graph.nextInSubtree(placer, placer);
                node != SceneGraph.NONE;
                node = graph.nextInSubtree(node, placer)) {
            Components.Origin origin = graph.components(node).origin();
            if (origin != null
                    && origin.puppet() != null
                    && origin.puppet().roleIn(playback) != null
                    && origin.placer().equals(graph.id(placer))) {
                playing.set(node);
                span.add(playback, requireNonNull(origin.puppet().roleIn(playback)));
            }
        }
    }

    private static BitSet carriedBy(BitSet driven, NodeTable table) {
        BitSet carried = new BitSet();
        for (int top = driven.nextSetBit(0); top >= 0; top = driven.nextSetBit(top + 1)) {
            int node = top;
            while (node != SceneGraph.NONE) {
                boolean done = carried.get(node);
                carried.set(node);
                node = done ? table.nextOutside(node, top) : table.next(node, top);
            }
        }
        return carried;
    }

    private static BitSet withAncestors(NodeTable table, BitSet carried, BitSet deformed) {
        BitSet all = (BitSet) carried.clone();
        all.or(deformed);
        for (int node = all.nextSetBit(0); node >= 0; node = all.nextSetBit(node + 1)) {
            for (int above = table.parent(node);
                    above != SceneGraph.NONE && !all.get(above);
                    above = table.parent(above)) {
                all.set(above);
            }
        }
        return all;
    }

    private int[] parentsFirst(NodeTable table) {
        int[] rows = IntStream.range(0, nodes.length).toArray();
        if (IntStream.of(nodes).anyMatch(node -> table.parent(node) > node)) {
            IntArrays.radixSortIndirect(
                    rows, IntStream.of(nodes).map(table::depth).toArray(), true);
        }
        return rows;
    }
}
