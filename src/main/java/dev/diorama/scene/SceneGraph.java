package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.Pose;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.RetainedSize;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * One scene: its nodes, stored meshes and settings. Nodes are {@code int} handles, good until the node is removed or
 * a commit raises the {@link #numbering}.
 *
 * <p>Changes pile up until {@link #commit} keeps them or {@link #rollback} undoes them all; {@link #seal} divides them
 * into revisions, so that several can wait for one write to disk. Reads are always current:
 * one that needs a stale matrix or box brings it up to date first. After a commit or rollback nothing is stale, so any
 * number of threads may read until the next change. The graph takes no lock itself, and trusts its caller to have
 * checked ids, cycles and limits.
 */
public final class SceneGraph {
    /** No node. */
    public static final int NONE = NodeTable.NONE;
    /** The parent of the top level. It has no id, and its space is the world. */
    public static final int ROOT = NodeTable.ROOT;

    private static final int EMPTY_BYTES = 16 << 10;

    private final NodeTable nodes;
    private final Looks looks;
    private final Groups groups;
    private final NavigableMap<String, MeshSource> meshes;
    private final WorldMatrices matrices;
    private final SubtreeBoxes boxes;
    private final WorldPass worldPass;
    private final LookPass lookPass;
    private final Journal journal;
    private final LocalPoses poses;
    private final Structure structure;
    private final SpatialIndex spatial;
    private final Animator animator;
    private final Defragmenter defragmenter;
    private final ResolvedIds resolvedIds;

    private Display display = Display.DEFAULT;
    private SceneClock clock;
    private long revision;
    private int numbering;
    private long chargedScratchBytes;
    private @Nullable ChangeLog log;
    private @Nullable Runnable follower;

    public SceneGraph(Instant createdAt) {
        this(createdAt, Tuning.DEFAULT);
    }

    public SceneGraph(Instant createdAt, Tuning tuning) {
        nodes = new NodeTable(tuning);
        looks = new Looks(nodes.size);
        groups = new Groups(nodes);
        meshes = new TreeMap<>();
        matrices = new WorldMatrices(nodes);
        boxes = new SubtreeBoxes(nodes, looks, groups);
        worldPass = new WorldPass(nodes, looks, matrices, boxes);
        lookPass = new LookPass(nodes, looks, worldPass, meshes);
        journal = new Journal(nodes, worldPass);
        poses = new LocalPoses(nodes, journal, worldPass);
        structure = new Structure(nodes, looks, boxes, worldPass, lookPass, journal);
        spatial = new SpatialIndex(nodes, groups, looks, poses, structure.index, null);
        animator = new Animator(nodes, groups, looks, structure.index.lively);
        defragmenter = new Defragmenter(nodes, groups, boxes);
        resolvedIds = new ResolvedIds(nodes, structure);

        clock = SceneClock.startedAt(createdAt);
        nodes.size.add(EMPTY_BYTES);
        nodes.size.retain(display);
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

    /** Whether its nodes lie scattered, and are too many for a commit to renumber. A copy that is loaded anew is in order. */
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

    public int nodeCount() {
        return structure.size();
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

    /** Good until the next change. */
    public SceneRows rows() {
        return new SceneRows(this, nodes, null);
    }

    /** Good for ever. If the scene has outgrown the room, more is got, or refused. */
    public SceneRows copyRows(SceneRows.Room room) {
        return new SceneRows(this, nodes, room);
    }

    public IntSet meshUsers(String mesh) {
        return IntSets.unmodifiable(structure.index.meshUsers(mesh));
    }

    /** The models that are placed, the images that are used as textures, and the environment. */
    public Set<Components.Placement> assetsInUse() {
        Set<Components.Placement> ofNodes = structure.index.assetsInUse();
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
        return structure.index.anyUserOf(asset);
    }

    public ContentIndex content() {
        settle();
        return looks.content;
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

    /** The tops of the subtrees that animation moves, and the nodes that it deforms. The result must not be changed. */
    public int[] animatedTops() {
        settle();
        return isLively() ? animator.animated(this).tops : IntArrays.EMPTY_ARRAY;
    }

    /** Whether any node can differ from its stored state. */
    boolean isLively() {
        return !structure.index.lively.isEmpty();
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
        return structure.find(id);
    }

    /** The nodes with these ids, for the writer, who must not change the result. See {@link ResolvedIds#slotsOf}. */
    public int[] findAll(IdList ids, IntFunction<RuntimeException> missing) {
        return resolvedIds.slotsOf(ids, missing);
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

    public Components components(int node) {
        return nodes.components[node];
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
        settle();
        return Matrices.load(nodes.worlds, node * Matrices.STRIDE, new Matrix4d());
    }

    /** See {@link SpatialIndex#bounds}; at rest. */
    public @Nullable Aabb bounds(int node) {
        return spatial().bounds(node);
    }

    // Changes

    /** Tells {@code changes} of each change from now on; null stops that. Undoing is not told. */
    public void logTo(@Nullable ChangeLog changes) {
        log = changes;
    }

    /** Asks whoever replays stored revisions to finish each one, and then to run this; null stops that. */
    public void followReplay(@Nullable Runnable afterEach) {
        follower = afterEach;
    }

    public @Nullable Runnable follower() {
        return follower;
    }

    public void setDisplay(Display changed) {
        Display before = display;
        journal.onRollback(ROOT, () -> storeDisplay(before));
        storeDisplay(changed);
        if (log != null) {
            log.displaySet(changed);
        }
    }

    private void storeDisplay(Display changed) {
        nodes.size.retain(changed);
        nodes.size.release(display);
        display = changed;
    }

    public void setClock(SceneClock changed) {
        SceneClock before = clock;
        journal.onRollback(ROOT, () -> clock = before);
        clock = changed;
        if (log != null) {
            log.clockSet(changed);
        }
    }

    /** Stores a mesh, or with null removes one that no node uses. */
    public void setMesh(String id, @Nullable MeshSource mesh) {
        MeshSource before = meshes.get(id);
        journal.onRollback(ROOT, () -> storeMesh(id, before));
        storeMesh(id, mesh);
        if (log != null) {
            log.meshSet(id, before, mesh);
        }
        charge();
    }

    private void storeMesh(String id, @Nullable MeshSource mesh) {
        MeshSource before = mesh == null ? meshes.remove(id) : meshes.put(id, mesh);
        if (mesh != null) {
            nodes.size.retain(mesh);
        }
        if (before != null) {
            nodes.size.release(before);
        }
        structure.index.meshUsers(id).forEach(lookPass::markRestyled);
    }

    /** Makes room for many new nodes at once, or refuses if they would not fit in memory. */
    public void reserve(int moreNodes) {
        nodes.reserve(moreNodes);
    }

    public int create(String id, int parent, Pose pose, Components components) {
        int node = structure.create(id, parent, components);
        poses.store(node, pose);
        if (log != null) {
            log.created(node);
        }
        charge();
        return node;
    }

    /** Brings back a node that was stored. This cannot be undone. */
    public void restore(String id, int parent, Pose pose, Components components, long ordinal, long writtenAt) {
        int node = structure.insert(id, parent, components, ordinal);
        poses.store(node, pose);
        nodes.writtenAt[node] = writtenAt;
        charge();
    }

    /** Removes a node with its subtree. */
    public void remove(int node) {
        structure.remove(node);
        animator.structureChanged();
        if (log != null) {
            log.removed(node);
        }
    }

    /** Makes a node the last child of another, keeping its local pose; returns the depth of its deepest descendant. */
    public int reparent(int node, int parent) {
        int deepest = structure.reparent(node, parent);
        if (log != null) {
            log.reparented(node);
        }
        return deepest;
    }

    public void setPose(int node, Pose pose) {
        if (poses.set(node, pose) && log != null) {
            log.poseSet(node, pose);
        }
    }

    /** Writes the poses of the nodes in {@code targets}, none of which may have a matrix pose. */
    public void setPoses(int[] targets, PoseColumns columns) {
        poses.setMany(targets, columns.positions(), columns.rotations(), columns.scales());
        if (log != null) {
            log.posesSet(columns);
        }
    }

    /** The node counts as written even if nothing differs. */
    public void setComponents(int node, Components components) {
        Components before = components(node);
        structure.setComponents(node, components);
        if (log != null) {
            log.written(node, before);
        }
        charge();
    }

    /** Makes the changes since the last seal one revision, or refuses, in which case the caller must undo them. */
    public void seal(long newRevision) {
        settle();
        int overflowed = matrices.overflowedNode();
        if (overflowed != NONE) {
            throw Refusal.invalid("The world matrix of node " + Refusal.quote(id(overflowed))
                    + " would hold numbers over " + Limits.LARGEST_NUMBER + "; check the scales above it.");
        }
        matrices.forgetOverflow();
        charge();
        journal.seal(newRevision);
    }

    /** Keeps the sealed revisions. There must be one at least, and no change after the last. */
    public void commit() {
        keep();
        nodes.changes.publish(nodeCount());
        Renumbering slots = defragmenter.plan(nodeCount());
        if (slots != null) {
            structure.renumber(slots);
            animator.structureChanged();
            numbering++;
        }
    }

    private void keep() {
        revision = journal.commit();
        structure.commit();
        settleAccount();
    }

    private long scratchBytes() {
        return journal.heapBytes() + nodes.changes.heapBytes() + resolvedIds.heapBytes();
    }

    private void charge() {
        nodes.size.charge(0, "The scene");
    }

    private void settleAccount() {
        nodes.size.add(scratchBytes() - chargedScratchBytes);
        chargedScratchBytes = scratchBytes();
        nodes.size.settle();
    }

    /** Seals and keeps one revision. */
    public void commit(long newRevision) {
        seal(newRevision);
        commit();
    }

    /**
     * Keeps a stored revision without working out what follows from it, so that a long log costs one pass and not one
     * for each revision. The graph is not fit to share until a {@link #commit(long)} has followed.
     */
    public void commitReplayed(long storedRevision) {
        journal.seal(storedRevision);
        keep();
    }

    /** Undoes the changes since the last seal. */
    public void rollbackUnsealed() {
        journal.rollbackUnsealed();
        animator.structureChanged();
        settle(false);
        matrices.forgetOverflow();
    }

    /** Undoes all changes since the last commit. */
    public void rollback() {
        journal.rollback();
        rollbackUnsealed();
        settleAccount();
    }

    private void settle() {
        settle(true);
    }

    private void settle(boolean mayRefuse) {
        if (lookPass.isPending()) {
            lookPass.run(display.up(), mayRefuse);
            animator.structureChanged();
        }
        if (worldPass.isPending()) {
            worldPass.run(nodeCount());
            animator.posesChanged();
        }
    }
}
