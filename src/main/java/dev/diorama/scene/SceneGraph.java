package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.RetainedSize;
import dev.diorama.scene.change.ChangeFeed;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.component.Spatial;
import dev.diorama.scene.content.ContentIndex;
import dev.diorama.scene.kernel.AppearancePass;
import dev.diorama.scene.kernel.Appearances;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.Defragmenter;
import dev.diorama.scene.kernel.Hierarchy;
import dev.diorama.scene.kernel.JointTable;
import dev.diorama.scene.kernel.LocalPoses;
import dev.diorama.scene.kernel.NodeTable;
import dev.diorama.scene.kernel.SubtreeAabbs;
import dev.diorama.scene.kernel.UndoJournal;
import dev.diorama.scene.kernel.WorldMatrices;
import dev.diorama.scene.kernel.WorldPass;
import dev.diorama.scene.slot.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * One scene: its nodes, stored meshes and settings. Nodes are {@code int} handles, good until the node is removed or
 * a commit raises the {@link #numbering}.
 *
 * <p>Reads are always current: one that needs a stale matrix or AABB brings it up to date first. After a commit or rollback
 * of its {@link SceneWriter} nothing is stale, so any number of threads may read until the next change. The graph takes no
 * lock itself.
 */
public final class SceneGraph {
    /** No node. */
    public static final int NONE = NodeTable.NONE;
    /** The parent of the top level. It has no id, and its space is the world. */
    public static final int ROOT = NodeTable.ROOT;

    private static final int EMPTY_BYTES = 16 << 10;

    final NodeTable nodes;
    private final Appearances appearances;
    private final BvhGroups groups;
    final NavigableMap<String, MeshSource> meshes;

    /** How many of the stored meshes have each hash. */
    final Map<String, Integer> meshHashes = new HashMap<>();

    final WorldMatrices matrices;
    private final SubtreeAabbs boxes;
    private final WorldPass worldPass;
    final AppearancePass appearancePass;
    final UndoJournal journal;
    final LocalPoses poses;
    final Hierarchy hierarchy;
    final JointTable joints;
    final ControlTable controls;
    private final SpatialIndex spatial;
    final Animator animator;
    final Defragmenter defragmenter;
    private final SceneWriter writer;

    Display display = Display.DEFAULT;
    SceneClock clock;
    long revision;
    int numbering;

    public SceneGraph(Instant createdAt) {
        this(createdAt, Tuning.DEFAULT);
    }

    public SceneGraph(Instant createdAt, Tuning tuning) {
        nodes = new NodeTable(tuning);
        appearances = new Appearances(nodes.size);
        groups = new BvhGroups(nodes);
        meshes = new TreeMap<>();
        controls = new ControlTable(nodes.size);
        matrices = new WorldMatrices(nodes);
        boxes = new SubtreeAabbs(nodes, appearances, groups);
        worldPass = new WorldPass(nodes, appearances, matrices, boxes);
        appearancePass = new AppearancePass(nodes, appearances, worldPass, meshes);
        journal = new UndoJournal(nodes, worldPass);
        poses = new LocalPoses(nodes, journal, worldPass);
        hierarchy = new Hierarchy(nodes, appearances, boxes, worldPass, appearancePass, journal);
        joints = new JointTable(nodes, hierarchy.index, journal, worldPass);
        spatial = new SpatialIndex(nodes, groups, appearances, poses, hierarchy.index, null);
        animator = new Animator(nodes, groups, appearances, hierarchy.index.lively);
        defragmenter = new Defragmenter(nodes, groups, boxes);
        writer = new SceneWriter(this);

        clock = SceneClock.startedAt(createdAt);
        nodes.size.add(EMPTY_BYTES);
        nodes.size.retain(display);
    }

    /** For the scene's one writer. */
    public SceneWriter writer() {
        return writer;
    }

    // The scene

    /** The revision of the last commit; 0 before the first. */
    public long revision() {
        return revision;
    }

    /** What its commits have changed. */
    public ChangeFeed changes() {
        return nodes.changes;
    }

    /** Whether its nodes lie scattered or a BVH is worn, past what a commit may mend. A copy that is loaded anew is in order. */
    public boolean isFragmented() {
        return defragmenter.isLeftFragmented(nodeCount());
    }

    /** Rises when a commit gives the nodes new handles, which it does now and then in a large scene. */
    public int numbering() {
        return numbering;
    }

    public Display display() {
        return display;
    }

    public SceneClock clock() {
        return clock;
    }

    public ControlTable controls() {
        return controls;
    }

    public int nodeCount() {
        return hierarchy.size();
    }

    /** Its memory, which the reservation that made the graph holds at first. A change that does not fit is refused. */
    public RetainedSize size() {
        return nodes.size;
    }

    /** The size with all that follows from the changes so far. */
    public long settledBytes() {
        settle();
        return nodes.size.bytes();
    }

    public NavigableMap<String, MeshSource> meshes() {
        return Collections.unmodifiableNavigableMap(meshes);
    }

    /** Whether any of the {@link #meshes} has this hash. */
    public boolean storesMesh(String hash) {
        return meshHashes.containsKey(hash);
    }

    /** Good until the next change. */
    public SceneRows rows() {
        return new SceneRows(this, nodes, null);
    }

    /** Good for ever. If the scene has outgrown the room, more is got, or refused. */
    public SceneRows copyRows(SceneRows.Room room) {
        return new SceneRows(this, nodes, room);
    }

    public IntSet meshUsers(String mesh) {
        return IntSets.unmodifiable(hierarchy.index.meshUsers(mesh));
    }

    /** The models that are placed, the images that are used as textures, and the environment. */
    public Set<Components.Placement> assetsInUse() {
        Set<Components.Placement> ofNodes = hierarchy.index.assetsInUse();
        Display.AssetEnvironment environment = display.environment();
        if (environment == null) {
            return ofNodes;
        }
        Set<Components.Placement> all = new HashSet<>(ofNodes);
        all.add(environment.pin());
        return all;
    }

    /** A node that places the asset or has it as its texture, or {@link #NONE}. */
    public int anyUserOf(String asset) {
        return hierarchy.index.anyUserOf(asset);
    }

    public ContentIndex content() {
        settle();
        return appearances.content;
    }

    /** The scene at rest: as it is stored, with no controller, clip or skin applied. Good until the next change. */
    public SpatialIndex spatial() {
        settle();
        return spatial;
    }

    /** The scene as it stands at a scene time. Good until the next change. */
    public SpatialIndex at(double time) {
        settle();
        return isLively() ? animator.at(this, time).index : spatial;
    }

    /** Whether anything depends on the time. */
    public boolean isAnimated() {
        settle();
        return isLively() && animator.animated(this).dependsOnTime();
    }

    /** The clock's span, with that of the animations for the ends that it leaves open. */
    public SceneClock.Span shownSpan() {
        return clock().span().orElse(isAnimated() ? animator.animated(this).span.result() : SceneClock.Span.OPEN);
    }

    /** The tops of the subtrees that animation moves, and the nodes that it deforms. The result must not be changed. */
    public int[] animatedTops() {
        settle();
        return isLively() ? animator.animated(this).tops : IntArrays.EMPTY_ARRAY;
    }

    /** Whether any node can differ from its stored state. */
    boolean isLively() {
        return !hierarchy.index.lively.isEmpty();
    }

    /** How many levels the changes of boxes have been carried up in the graph's life. */
    public long levelsClimbed() {
        return boxes.levelsClimbed();
    }

    /** How many world matrices have been computed in the graph's life: the measure of what changes cost. */
    public long matricesComputed() {
        return matrices.recomputed();
    }

    // One node

    /** The node with this id, or {@link #NONE}. */
    public int find(String id) {
        return hierarchy.find(id);
    }

    /** The nodes of the model that a node places, by their indices in its file, parents first. */
    public Map<Integer, Integer> nodesPlacedBy(int placer) {
        Map<Integer, Integer> placed = new LinkedHashMap<>();
        for (int node = nodes.next(placer, placer); node != NONE; ) {
            Components.Origin origin = components(node).origin();
            if (origin != null && origin.placer().equals(id(placer))) {
                placed.put(origin.index(), node);
                node = nodes.next(node, placer);
            } else {
                node = nodes.nextOutside(node, placer);
            }
        }
        return placed;
    }

    /** A reference to the node, good for this graph's life. */
    public long ref(int node) {
        return nodes.refs.of(node);
    }

    /** The node that a reference names, or {@link #NONE} if it has been deleted. */
    public int resolve(long ref) {
        return nodes.refs.resolve(ref);
    }

    public boolean hasMatrixPoses() {
        return !nodes.matrices.isEmpty();
    }

    /** One more than the highest handle, for a scan with {@link #exists}. */
    public int handleLimit() {
        return nodes.slotLimit();
    }

    public boolean exists(int node) {
        return node != ROOT && nodes.has(node, NodeTable.LIVE);
    }

    public String id(int node) {
        return requireNonNull(nodes.ids[node]);
    }

    public int parent(int node) {
        return nodes.parent(node);
    }

    /** The node in whose space this one's pose is: its parent, or the root if it is pinned to the world. */
    public int frameOf(int node) {
        return components(node).has(Spatial.PIN_WORLD) ? ROOT : parent(node);
    }

    public int firstChild(int node) {
        return nodes.firstChild(node);
    }

    public int nextSibling(int node) {
        return nodes.nextSibling(node);
    }

    /** The node after this one in a walk of the subtree under {@code top}, parents first; {@link #NONE} at the end. */
    public int nextInSubtree(int node, int top) {
        return nodes.next(node, top);
    }

    /** 1 at the top level. */
    public int depth(int node) {
        return nodes.depth(node);
    }

    /** Whether {@code node} is {@code top} or below it. */
    public boolean isWithin(int node, int top) {
        int at = node;
        while (nodes.depth(at) > nodes.depth(top)) {
            at = nodes.parent(at);
        }
        return at == top;
    }

    public Pose pose(int node) {
        return poses.get(node);
    }

    public boolean hasMatrixPose(int node) {
        return nodes.has(node, NodeTable.MATRIX);
    }

    /** A joint in them has no value: see {@link #written}. */
    public Components components(int node) {
        return nodes.components[node];
    }

    /** The node's components, with its joint's value in them. */
    public Components written(int node) {
        return components(node).has(Joint.TYPE)
                ? Joint.withValue(components(node), jointValue(node))
                : components(node);
    }

    /** At rest. The node must have a joint. A mimic joint's is current once the graph has settled. */
    public double jointValue(int node) {
        return nodes.jointValues[node];
    }

    /** The nodes with joints at or below a node, in the order of their creation. */
    public int[] jointsUnder(int top) {
        return joints.below(top);
    }

    /** The joint that a mimic joint follows in the end; {@link #NONE} if there is none, or the node has no mimic joint. */
    public int leaderOf(int node) {
        joints.settle();
        JointTable.Following rule = joints.following(node);
        return rule == null ? NONE : rule.leader();
    }

    /** The revision that last wrote this node itself. */
    public long writtenAt(int node) {
        return nodes.writtenAt[node];
    }

    /** Rises with each node created. Unlike the handle, it is the same wherever and whenever the scene is loaded. */
    public long ordinal(int node) {
        return nodes.ordinals[node];
    }

    /** A copy of the node's world matrix at rest. */
    public Matrix4d world(int node) {
        return spatial().geometryMatrix(node);
    }

    /** See {@link SpatialIndex#bounds}; at rest. */
    public @Nullable Aabb bounds(int node) {
        return spatial().bounds(node);
    }

    void settle() {
        settle(true);
    }

    void settle(boolean mayRefuse) {
        joints.settle();
        if (appearancePass.isPending()) {
            appearancePass.run(display.up(), mayRefuse);
            animator.structureChanged();
        }
        if (worldPass.isPending()) {
            worldPass.run(nodeCount());
            animator.posesChanged();
        }
    }
}
