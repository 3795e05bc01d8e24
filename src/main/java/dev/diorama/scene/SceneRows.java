package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.Pose;
import dev.diorama.guard.Memory;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that was written to a scene, and nothing that follows from it. It is copied array by array, far sooner than it
 * could be encoded, so that a snapshot need not keep the writer waiting.
 */
public final class SceneRows {
    private static final int BYTES_PER_SLOT = NodeTable.POSE_STRIDE * Double.BYTES + 2 * Long.BYTES + 4 * Integer.BYTES;

    /** {@code parent} is null at the top level. */
    public record Node(
            String id, @Nullable String parent, Pose pose, Components components, long ordinal, long writtenAt) {}

    public final long revision;
    public final Display display;
    public final SceneClock clock;
    public final NavigableMap<String, MeshSource> meshes;

    /** The handles, parents first, and each one's parent. */
    private final int[] order;

    private final int[] parents;
    private final Int2ObjectMap<double[]> matrices;
    private final Room columns;

    /** Arrays to copy into. Fresh memory takes longer to get than to fill, so it is got before the scene is locked. */
    public static final class Room {
        private final @Nullable String[] ids;
        private final double[] poses;
        private final Components[] components;
        private final long[] ordinals;
        private final long[] writtenAt;

        /** For a scene with about this {@link SceneGraph#handleLimit}. It is refused if memory is short. */
        public Room(int handles) {
            int slots = handles + handles / 32;
            // Twice over, since requests must still find room while the copy lives.
            Memory.require(2L * slots * BYTES_PER_SLOT, "Copying the scene");
            ids = new String[slots];
            poses = new double[slots * NodeTable.POSE_STRIDE];
            components = new Components[slots];
            ordinals = new long[slots];
            writtenAt = new long[slots];
        }

        private Room(NodeTable shared) {
            ids = shared.ids;
            poses = shared.poses;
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
            System.arraycopy(nodes.components, 0, components, 0, slots);
            System.arraycopy(nodes.ordinals, 0, ordinals, 0, slots);
            System.arraycopy(nodes.writtenAt, 0, writtenAt, 0, slots);
            return this;
        }
    }

    /** With no {@code room} to copy into, it shares the graph's arrays. */
    SceneRows(SceneGraph graph, NodeTable nodes, @Nullable Room room) {
        revision = graph.revision();
        display = graph.display();
        clock = graph.clock();
        meshes = Collections.unmodifiableNavigableMap(new TreeMap<>(graph.meshes()));
        order = new int[graph.nodeCount()];
        parents = new int[order.length];
        int node = NodeTable.ROOT;
        for (int row = 0; row < order.length; row++) {
            node = nodes.next(node, NodeTable.ROOT);
            order[row] = node;
            parents[row] = nodes.parent(node);
        }
        columns = room == null ? new Room(nodes) : room.filledFrom(nodes);
        // A matrix is replaced, never changed.
        matrices = room == null ? nodes.matrices : new Int2ObjectOpenHashMap<>(nodes.matrices);
    }

    public int nodeCount() {
        return order.length;
    }

    /** Parents come before their children, and siblings in their order. */
    public Node node(int row) {
        int node = order[row];
        return new Node(
                requireNonNull(columns.ids[node]),
                columns.ids[parents[row]],
                LocalPoses.read(columns.poses, node, matrices.get(node)),
                columns.components[node],
                columns.ordinals[node],
                columns.writtenAt[node]);
    }
}
