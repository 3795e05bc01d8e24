package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.kernel.LocalPoses;
import dev.diorama.scene.kernel.NodeTable;
import dev.diorama.scene.slot.Scales;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that was written to a scene, and nothing that follows from it. It is copied array by array, far sooner than it
 * could be encoded, so that a snapshot need not keep the writer waiting.
 */
public final class SceneRows {
    private static final int BYTES_PER_SLOT =
            (NodeTable.POSE_STRIDE + Scales.STRIDE) * Double.BYTES + 2 * Long.BYTES + 7 * Integer.BYTES;

    /** {@code parent} is null at the top level. */
    public record Node(
            String id, @Nullable String parent, Pose pose, Components components, long ordinal, long writtenAt) {}

    public final long revision;
    public final Display display;
    public final SceneClock clock;
    public final NavigableMap<String, MeshSource> meshes;
    public final List<ControlTable.Row> controls;

    private final int nodeCount;
    private final int[] parents;
    private final int[] firstChildren;
    private final int[] nextSiblings;

    /** The handles, parents first. Following the links can be slow, so it waits until the scene is no longer locked. */
    private int @Nullable [] order;

    private final Int2ObjectMap<double[]> matrices;
    private final Room columns;

    /** Arrays to copy into. Fresh memory takes longer to get than to fill, so it is got before the scene is locked. */
    public static final class Room {
        private final @Nullable String[] ids;
        private final double[] poses;
        private final Scales scales;
        private double[] jointValues = {};
        private final Components[] components;
        private final long[] ordinals;
        private final long[] writtenAt;

        /** For a scene with about this {@link SceneGraph#handleLimit}. It is refused if memory is short. */
        public Room(int handles) {
            int slots = handles + handles / 32;

            if (!Memory.tryReserve((long) slots * BYTES_PER_SLOT)) {
                throw Refusal.busy("There is no memory to spare for a copy of the scene.");
            }
            ids = new String[slots];
            poses = new double[slots * NodeTable.POSE_STRIDE];
            scales = new Scales(slots);
            components = new Components[slots];
            ordinals = new long[slots];
            writtenAt = new long[slots];
        }

        private Room(NodeTable shared) {
            ids = shared.ids;
            poses = shared.poses;
            scales = shared.scales;
            jointValues = shared.jointValues;
            components = shared.components;
            ordinals = shared.ordinals;
            writtenAt = shared.writtenAt;
        }

        private Room filledFrom(NodeTable nodes) {
            int slots = nodes.slotLimit();
            if (slots > ids.length) {
                return new Room(slots).filledFrom(nodes);
            }
            System.arraycopy(nodes.ids, 0, ids, 0, slots);
            System.arraycopy(nodes.poses, 0, poses, 0, slots * NodeTable.POSE_STRIDE);
            nodes.scales.copyTo(scales, slots);
            System.arraycopy(nodes.components, 0, components, 0, slots);
            System.arraycopy(nodes.ordinals, 0, ordinals, 0, slots);
            System.arraycopy(nodes.writtenAt, 0, writtenAt, 0, slots);
            jointValues = nodes.jointValues.clone();
            return this;
        }
    }

    /** With no {@code room} to copy into, it shares the graph's arrays. */
    SceneRows(SceneGraph graph, NodeTable nodes, @Nullable Room room) {
        revision = graph.revision();
        display = graph.display();
        clock = graph.clock();
        meshes = Collections.unmodifiableNavigableMap(new TreeMap<>(graph.meshes()));
        controls = graph.controls().rows();
        nodeCount = graph.nodeCount();
        parents = new int[nodes.slotLimit()];
        firstChildren = new int[parents.length];
        nextSiblings = new int[parents.length];
        for (int node = 0; node < parents.length; node++) {
            parents[node] = nodes.parent(node);
            firstChildren[node] = nodes.firstChild(node);
            nextSiblings[node] = nodes.nextSibling(node);
        }
        columns = room == null ? new Room(nodes) : room.filledFrom(nodes);
        // A matrix is replaced, never changed.
        matrices = room == null ? nodes.matrices : new Int2ObjectOpenHashMap<>(nodes.matrices);
    }

    /** Without the ids, components and meshes. */
    public long heapBytes() {
        return (long) columns.ids.length * BYTES_PER_SLOT;
    }

    public int nodeCount() {
        return nodeCount;
    }

    /** Parents come before their children, and siblings in their order. */
    public Node node(int row) {
        if (order == null) {
            order = walk();
        }
        int node = order[row];
        return new Node(
                requireNonNull(columns.ids[node]),
                columns.ids[parents[node]],
                LocalPoses.read(columns.poses, columns.scales, node, matrices.get(node)),
                columns.components[node].has(Joint.TYPE)
                        ? Joint.withValue(columns.components[node], columns.jointValues[node])
                        : columns.components[node],
                columns.ordinals[node],
                columns.writtenAt[node]);
    }

    private int[] walk() {
        int[] handles = new int[nodeCount];
        int node = NodeTable.ROOT;
        for (int row = 0; row < nodeCount; row++) {
            int next = firstChildren[node];
            for (; next == NodeTable.NONE; node = parents[node]) {
                next = nextSiblings[node];
            }
            node = next;
            handles[row] = node;
        }
        return handles;
    }
}
