package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.kernel.Appearances;
import dev.diorama.scene.kernel.NodeTable;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * The matrices and AABBs of the {@link AnimatedNodes} at one scene time, in columns that are read in place of the graph's
 * own. The AABB of a node or BVH group that does not move itself also still holds what it holds at rest. Readers never
 * change it; an {@link AnimationPass} fills it while it has none.
 */
public final class AnimationOverlay {
    private static final int BYTES_PER_ROW = (Matrices.STRIDE + Boxes.STRIDE + 2) * Double.BYTES;
    private static final int BYTES_PER_LOCAL = 200;

    /** A rigged node's pose, and the centred boxes of its parts in that pose. */
    static final class Deformed {
        final MeshPose pose;
        final double[] partBoxes;
        final Map<Mesh, Mesh> meshes = new ConcurrentHashMap<>();

        Deformed(MeshPose pose, List<Part> parts) {
            this.pose = pose;
            this.partBoxes = new double[parts.size() * Boxes.STRIDE];
            for (int part = 0; part < parts.size(); part++) {
                Boxes.storeCentered(
                        requireNonNull(parts.get(part).geometry().reach(pose)), partBoxes, part * Boxes.STRIDE);
            }
        }
    }

    /** The own matrix of a skinned node whose row has another, and its pose in the space of its own. */
    record Displaced(Matrix4dc world, MeshPose pose) {}

    final AnimatedNodes animated;
    final SpatialIndex index;
    final double[] worlds;
    final double[] boxes;
    final Int2ObjectMap<Deformed> deformed = new Int2ObjectOpenHashMap<>();

    final Int2ObjectMap<Displaced> displaced = new Int2ObjectOpenHashMap<>();

    /** Of the trackers, whose poses depend on one another. Any other is quick to work out again. */
    final Int2ObjectMap<Pose> trackerPoses = new Int2ObjectOpenHashMap<>();

    /** The BVH groups whose boxes differ from those at rest, and those boxes in the same order. */
    private final IntArrayList groups = new IntArrayList();

    double[] groupBoxes = DoubleArrays.EMPTY_ARRAY;

    /** For each group, one more than its place among {@link #groups}. */
    private int[] groupRows = IntArrays.EMPTY_ARRAY;

    private final SceneGraph graph;
    private final NodeTable nodes;
    private final Appearances appearances;
    private double time;

    AnimationOverlay(SceneGraph graph, NodeTable nodes, Appearances appearances, AnimatedNodes animated) {
        this.graph = graph;
        this.nodes = nodes;
        this.appearances = appearances;
        this.animated = animated;
        Memory.reserve((long) animated.nodes.length * BYTES_PER_ROW, "Animating the scene");
        worlds = new double[animated.nodes.length * Matrices.STRIDE];
        boxes = new double[animated.nodes.length * Boxes.STRIDE];
        index = graph.spatial().under(this);
    }

    double time() {
        return time;
    }

    void reset(double newTime) {
        time = newTime;
        deformed.clear();
        displaced.clear();
        trackerPoses.clear();
        groups.forEach(group -> groupRows[group] = 0);
        groups.clear();
    }

    /** With the posed meshes that readers may yet ask for. */
    long heapBytes() {
        return (long) animated.nodes.length * BYTES_PER_ROW
                + (long) trackerPoses.size() * BYTES_PER_LOCAL
                + HeapSizes.of(groupRows)
                + deformed.keySet()
                        .intStream()
                        .mapToObj(
                                node -> appearances.get(nodes.appearance(node)).parts())
                        .flatMap(List::stream)
                        .mapToLong(part -> part.geometry().mesh().deformedBytes())
                        .sum();
    }

    /** The node's animated local pose, or null if it has its stored one. */
    @Nullable
    Pose local(int node) {
        int row = animated.rowOf(node);
        if (row == NodeTable.NONE || !animated.has(row, AnimatedNodes.DRIVEN)) {
            return null;
        }
        return trackerPoses.containsKey(node) ? trackerPoses.get(node) : new Posing(graph, time).local(node);
    }

    @Nullable
    MeshPose meshPose(int node) {
        Deformed state = deformed.get(node);
        return state == null ? null : state.pose;
    }

    /** One of the node's meshes as it is posed. It is worked out once. */
    Mesh posed(int node, Mesh mesh) {
        Deformed state = deformed.get(node);
        return state == null ? mesh : state.meshes.computeIfAbsent(mesh, rest -> rest.deformed(state.pose));
    }

    double[] partBoxes(int node) {
        Deformed state = deformed.isEmpty() ? null : deformed.get(node);
        return state == null ? appearances.partBoxes(nodes.appearance(node)) : state.partBoxes;
    }

    /** Where the group's box is in {@link #groupBoxes}; negative if it is as it is at rest. */
    int groupBoxAt(int group) {
        return ((group < groupRows.length ? groupRows[group] : 0) - 1) * Boxes.STRIDE;
    }

    /** Returns where the group's box is to go. */
    int addGroup(int group) {
        groups.add(group);
        groupRows = IntArrays.grow(groupRows, group + 1);
        groupRows[group] = groups.size();
        groupBoxes = DoubleArrays.grow(groupBoxes, groups.size() * Boxes.STRIDE);
        return groupBoxAt(group);
    }
}
