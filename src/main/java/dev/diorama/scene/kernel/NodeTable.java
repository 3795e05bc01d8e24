package dev.diorama.scene.kernel;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.guard.RetainedSize;
import dev.diorama.scene.change.ChangeFeed;
import dev.diorama.scene.change.ChangeSet;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.slot.Renumbering;
import dev.diorama.scene.slot.Scales;
import dev.diorama.scene.slot.SlotSet;
import dev.diorama.scene.slot.Tuning;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The nodes' flat arrays, and the links between them.
 *
 * <p>A node is a slot, so insertion, removal and reparenting only rewrite a few links. Passes follow the links, parents
 * before children, with no stack. The {@link Defragmenter} sees to it that such a walk runs straight through memory.
 */
public final class NodeTable {
    public static final int NONE = -1;
    /** The hidden node above the top level. */
    public static final int ROOT = 0;

    /** Position and quaternion. */
    public static final int POSE_STRIDE = 7;

    /** In the graph: neither free, nor removed and waiting for the commit. */
    public static final int LIVE = 1;
    /** The local transform is in {@link #matrices}. */
    public static final int MATRIX = 1 << 1;
    /** Enough children to keep them in a {@link ChildBvhs} tree. */
    public static final int WIDE = 1 << 2;
    /** The world matrices of the subtree are stale. */
    public static final int MOVED = 1 << 3;
    /** The node's own box is stale, though its matrix is not. */
    public static final int RESHAPED = 1 << 4;
    /** The node's appearance is stale. */
    public static final int RESTYLED = 1 << 5;
    /** A child gained or lost its box, and the tree does not know yet. */
    public static final int UNSORTED = 1 << 6;
    // These four repeat what the appearance says, to spare the hot loops a look-up.
    public static final int GEOMETRY = 1 << 7;
    public static final int MANY_PARTS = 1 << 8;
    public static final int HIDDEN = 1 << 9;
    public static final int NEVER_CULLED = 1 << 10;

    // These repeat the node's own components.
    public static final int PINNED = 1 << 11;
    public static final int JOINTED = 1 << 12;
    public static final int BILLBOARD = 1 << 13;
    public static final int LOD = 1 << 14;

    // These hold for a node and all below it.
    public static final int WITHIN_BILLBOARD = 1 << 15;
    public static final int WITHIN_LOD = 1 << 16;
    public static final int SPHERE = 1 << 17;
    public static final int ORIENTED = 1 << 18;
    public static final int WITHIN_CELL = 1 << 19;

    /** The node's own box is not centred on its origin. */
    static final int OFF_CENTER = 1 << 20;

    /** The node's scale may be other than 1. Most nodes' is never read. */
    static final int SCALED = 1 << 21;

    /** A plain item that a sphere about its origin bounds well enough; see {@link DeferredLeaves}. */
    static final int COMPACT = 1 << 22;
    /** All that {@link AppearancePass} decides. */
    static final int STYLE = GEOMETRY
            | COMPACT
            | OFF_CENTER
            | MANY_PARTS
            | HIDDEN
            | NEVER_CULLED
            | PINNED
            | JOINTED
            | BILLBOARD
            | LOD
            | WITHIN_BILLBOARD
            | WITHIN_LOD
            | WITHIN_CELL
            | SPHERE
            | ORIENTED;

    /** A node is a plain item if of these it has only {@link #GEOMETRY}. */
    public static final int NOT_PLAIN = STYLE & ~(OFF_CENTER | COMPACT | PINNED | JOINTED | WITHIN_LOD | WITHIN_CELL);

    /** The bits that {@link LeafRuns} keeps. A change among a node's children clears them. */
    static final int LEAF_RUN = 0x1F << 24;

    // What a pass reads of one node lies side by side, in half a cache line; what culling reads comes first.
    private static final int LINK_STRIDE = 8;
    private static final int FLAGS = 0;
    private static final int CHILD_COUNT = 1;
    private static final int FIRST_CHILD = 2;
    private static final int NEXT = 3;
    private static final int PARENT = 4;
    private static final int DEPTH = 5;
    private static final int GROUP = 6;
    private static final int TREE = 7;

    /** These arrays, and the slot's share of the index of ids and of the child BVHs. */
    private static final int BYTES_PER_SLOT = 316;

    private static final int BYTES_PER_MATRIX = 168;

    private static final int VAST_SHARE = 32;

    final Tuning tuning;

    /** Of the whole scene. */
    public final RetainedSize size = new RetainedSize(this::heapBytes);

    public final NodeRefs refs = new NodeRefs(this);
    public final ChangeFeed changes = new ChangeFeed();

    private int[] links = new int[0];
    /** The sibling before; a first child's is the last child. */
    private int[] previous = new int[0];

    /** The slots of plain items that have no children, so that culling can list them without reading their links. */
    public final SlotSet plainLeaves = new SlotSet();

    /** The slots of plain items whose only child has the next slot, as in a chain of links. */
    public final SlotSet chained = new SlotSet();

    public int[] appearances = new int[0];
    public double[] poses = new double[0];
    public final Scales scales = new Scales(0);
    public double[] worlds = new double[0];
    /** Around each subtree, in the world. */
    public double[] boxes = new double[0];

    /** Empty until the scene has had a joint. */
    public double[] jointValues = new double[0];

    public long[] writtenAt = new long[0];
    public long[] ordinals = new long[0];

    public @Nullable String[] ids = new String[0];

    public Components[] components = new Components[0];
    public final Int2ObjectMap<double[]> matrices = new Int2ObjectOpenHashMap<>();

    private final IntArrayList freeSlots = new IntArrayList();
    private int slotsUsed;

    /** The slots whose nodes have been put where the slot may not suit them. A node that keeps moving counts once. */
    final SlotSet displaced = new SlotSet();

    /** See {@link DeferredLeaves}. */
    boolean defersLeaves;
    /** How many items culls have listed since most nodes last moved. It is only an estimate, so readers may race on it. */
    public long listed;

    public NodeTable(Tuning tuning) {
        this.tuning = tuning;
        Memory.current().hold(size.account);
        int root = allocate();
        worlds[root] = worlds[root + 4] = worlds[root + 8] = 1;
    }

    private long heapBytes() {
        return (long) ids.length * BYTES_PER_SLOT
                + scales.rowBytes()
                + (long) matrices.size() * BYTES_PER_MATRIX
                + (long) jointValues.length * Double.BYTES;
    }

    /** One more than the highest slot ever in use. */
    public int slotLimit() {
        return slotsUsed;
    }

    public int parent(int node) {
        return links[node * LINK_STRIDE + PARENT];
    }

    public int firstChild(int node) {
        return links[node * LINK_STRIDE + FIRST_CHILD];
    }

    public int nextSibling(int node) {
        return links[node * LINK_STRIDE + NEXT];
    }

    public int childCount(int node) {
        return links[node * LINK_STRIDE + CHILD_COUNT];
    }

    /**
     * Whether so much of the scene is this node's children that they lie in the order of space, not that of siblings.
     * A scan of all slots then finds them sooner than their links do.
     */
    public boolean isVast(int node) {
        return has(node, WIDE) && childCount(node) >= Math.max(tuning.fewestForOrder(), slotsUsed / VAST_SHARE);
    }

    /** In whatever order is quickest. */
    void forEachChild(int parent, IntConsumer action) {
        if (isVast(parent)) {
            for (int node = ROOT + 1; node < slotsUsed; node++) {
                if (parent(node) == parent && has(node, LIVE)) {
                    action.accept(node);
                }
            }
        } else {
            for (int child = firstChild(parent); child != NONE; child = nextSibling(child)) {
                action.accept(child);
            }
        }
    }

    /** Whether the node's row of {@link #worlds} may be stale, and its box loose; see {@link DeferredLeaves}. */
    public boolean isDeferred(int node) {
        return defersLeaves && plainLeaves.has(node);
    }

    public boolean defersLeaves() {
        return defersLeaves;
    }

    /** 1 at the top level. */
    public int depth(int node) {
        return links[node * LINK_STRIDE + DEPTH];
    }

    void setDepth(int node, int depth) {
        links[node * LINK_STRIDE + DEPTH] = depth;
    }

    public int flags(int node) {
        return links[node * LINK_STRIDE + FLAGS];
    }

    public boolean has(int node, int anyOf) {
        return (flags(node) & anyOf) != 0;
    }

    /** Of the nodes in a row of slots. */
    boolean anyHas(int from, int to, int anyOf) {
        int any = 0;
        for (int at = from * LINK_STRIDE; at != to * LINK_STRIDE; at += LINK_STRIDE) {
            any |= links[at + FLAGS];
        }
        return (any & anyOf) != 0;
    }

    /** Writes only where it must, which spares memory. Returns the flags that all the nodes had. */
    int clearAll(int from, int to, int flags) {
        int shared = -1;
        for (int at = from * LINK_STRIDE + FLAGS; at != to * LINK_STRIDE + FLAGS; at += LINK_STRIDE) {
            shared &= links[at];
            if ((links[at] & flags) != 0) {
                links[at] &= ~flags;
            }
        }
        return shared;
    }

    void set(int node, int flags) {
        links[node * LINK_STRIDE + FLAGS] |= flags;
    }

    void clear(int node, int flags) {
        links[node * LINK_STRIDE + FLAGS] &= ~flags;
    }

    void setScale(int node, double x, double y, double z) {
        if (scales.set(node, x, y, z)) {
            set(node, SCALED);
        }
    }

    public int appearance(int node) {
        return appearances[node];
    }

    /** {@code style} has the flags of {@link #STYLE}. */
    void setAppearance(int node, int appearance, int style) {
        appearances[node] = appearance;
        clear(node, STYLE);
        set(node, style);
        notePlainness(node);
    }

    private void notePlainness(int node) {
        boolean isPlain = (flags(node) & NOT_PLAIN) == GEOMETRY;
        plainLeaves.set(node, isPlain && firstChild(node) == NONE);
        chained.set(node, isPlain && firstChild(node) == node + 1 && childCount(node) == 1);
    }

    /** The group that holds this node in its parent's tree, if any. */
    public int group(int node) {
        return links[node * LINK_STRIDE + GROUP];
    }

    void setGroup(int node, int group) {
        links[node * LINK_STRIDE + GROUP] = group;
    }

    /** The top group of the tree over this node's children, if any. */
    public int tree(int node) {
        return links[node * LINK_STRIDE + TREE];
    }

    void setTree(int node, int group) {
        links[node * LINK_STRIDE + TREE] = group;
    }

    public void prefetchLinks(int[] handles, int from, int to) {
        Prefetch.rows(links, LINK_STRIDE, LINK_STRIDE, handles, from, to);
    }

    /** What the matrices of siblings in a row of slots are composed from. */
    public void prefetchPoses(int first, int count) {
        Prefetch.range(poses, first * POSE_STRIDE, (first + count) * POSE_STRIDE);
        Prefetch.range(links, first * LINK_STRIDE, (first + count) * LINK_STRIDE);
        Prefetch.range(worlds, (first - 1) * Matrices.STRIDE, first * Matrices.STRIDE);
    }

    /** What an update reads and writes. */
    void prefetchPlacement(int[] handles, int from, int to) {
        prefetchLinks(handles, from, to);
        Prefetch.rows(appearances, 1, 1, handles, from, to);
        Prefetch.rows(worlds, Matrices.STRIDE, handles, from, to);
        Prefetch.rows(boxes, Boxes.STRIDE, handles, from, to);
    }

    /** The node after this one in a walk of the subtree under {@code top}, parents first. */
    public int next(int node, int top) {
        int child = firstChild(node);
        return child != NONE ? child : nextOutside(node, top);
    }

    /** As {@link #next}, but passing over the node's descendants. */
    public int nextOutside(int node, int top) {
        for (int at = node; at != top; at = parent(at)) {
            int sibling = nextSibling(at);
            if (sibling != NONE) {
                return sibling;
            }
        }
        return NONE;
    }

    /** Makes {@code node} a child of {@code parent}, ahead of {@code before}, or last if that is {@link #NONE}. */
    void link(int node, int parent, int before) {
        int first = firstChild(parent);
        links[node * LINK_STRIDE + PARENT] = parent;
        links[node * LINK_STRIDE + NEXT] = before;
        if (first == NONE) {
            previous[node] = node;
        } else {
            int follower = before == NONE ? first : before;
            previous[node] = previous[follower];
            previous[follower] = node;
        }
        if (before == first) {
            links[parent * LINK_STRIDE + FIRST_CHILD] = node;
        } else {
            links[previous[node] * LINK_STRIDE + NEXT] = node;
        }
        links[parent * LINK_STRIDE + CHILD_COUNT]++;
        displaced.add(node);
        notePlainness(parent);
        clear(parent, LEAF_RUN);
        if (parent(parent) != NONE) {
            clear(parent(parent), LEAF_RUN);
        }
    }

    void unlink(int node) {
        int parent = parent(node);
        int first = firstChild(parent);
        int next = nextSibling(node);
        previous[next == NONE ? first : next] = previous[node];
        if (node == first) {
            links[parent * LINK_STRIDE + FIRST_CHILD] = next;
        } else {
            links[previous[node] * LINK_STRIDE + NEXT] = next;
        }
        links[node * LINK_STRIDE + PARENT] = NONE;
        links[node * LINK_STRIDE + NEXT] = NONE;
        links[parent * LINK_STRIDE + CHILD_COUNT]--;
        notePlainness(parent);
        clear(parent, LEAF_RUN);
    }

    /** A live, unlinked slot with no box and the empty appearance. */
    int allocate() {
        reserve(1);
        int node = freeSlots.isEmpty() ? slotsUsed++ : freeSlots.popInt();
        Arrays.fill(links, node * LINK_STRIDE, (node + 1) * LINK_STRIDE, NONE);
        links[node * LINK_STRIDE + FLAGS] = LIVE;
        setDepth(node, 0);
        setAppearance(node, Appearances.EMPTY, 0);
        links[node * LINK_STRIDE + CHILD_COUNT] = 0;
        components[node] = Components.NONE;
        Boxes.clear(boxes, node * Boxes.STRIDE);
        return node;
    }

    /** Frees a slot. Its links stay readable until it is allocated again, so a walk may free as it goes. */
    void free(int node) {
        if (has(node, MATRIX)) {
            matrices.remove(node);
        }
        scales.remove(node);
        chained.set(node, false);
        links[node * LINK_STRIDE + FLAGS] = 0;
        ids[node] = null;
        components[node] = Components.NONE;
        freeSlots.add(node);
    }

    /** Moves every node to its new slot. The free slots must come last. */
    void renumber(Renumbering slots) {
        slots.moveRows(links, LINK_STRIDE);
        slots.moveRows(poses, POSE_STRIDE);
        scales.renumber(slots);
        slots.moveRows(worlds, Matrices.STRIDE);
        slots.moveRows(boxes, Boxes.STRIDE);
        for (Object column : new Object[] {previous, appearances, writtenAt, ordinals, ids, components}) {
            slots.moveRows(column, 1);
        }
        if (jointValues.length > 0) {
            slots.moveRows(jointValues, 1);
        }
        refs.renumber(slots);
        slotsUsed -= freeSlots.size();
        freeSlots.clear();
        for (int node = ROOT; node < slotsUsed; node++) {
            int at = node * LINK_STRIDE;
            links[at + FIRST_CHILD] = slots.of(links[at + FIRST_CHILD]);
            links[at + NEXT] = slots.of(links[at + NEXT]);
            links[at + PARENT] = slots.of(links[at + PARENT]);
            previous[node] = slots.of(previous[node]);
            notePlainness(node);
        }
        Int2ObjectMap<double[]> before = new Int2ObjectOpenHashMap<>(matrices);
        matrices.clear();
        Int2ObjectMaps.fastForEach(before, entry -> matrices.put(slots.of(entry.getIntKey()), entry.getValue()));
    }

    /** Tells the commit's change set of an edit.  The node must still have the flags from before it. */
    void noteEdit(int node, int kind) {
        changes.recorder.edited(
                refs.of(node), has(node, WITHIN_BILLBOARD | WITHIN_LOD) ? kind | ChangeSet.VIEW_DEPENDENT : kind);
    }

    /** Makes room for {@code more} nodes in one step. */
    public void reserve(int more) {
        int needed = slotsUsed + more - freeSlots.size();
        if (needed <= ids.length) {
            return;
        }
        // Growing by a sixteenth wastes little, and a copy costs far less than the inserts that led to it.
        int capacity = Math.max(needed, ids.length + Math.max(16, ids.length / 16));
        // The arrays are replaced one by one, so beside the growth only the largest is held twice.
        size.charge(
                (long) (capacity - ids.length) * BYTES_PER_SLOT + HeapSizes.of(worlds),
                "A scene of " + (needed - 1) + " nodes");
        worlds = Arrays.copyOf(worlds, capacity * Matrices.STRIDE);
        poses = Arrays.copyOf(poses, capacity * POSE_STRIDE);
        scales.makeRoom(capacity);
        boxes = Arrays.copyOf(boxes, capacity * Boxes.STRIDE);
        links = Arrays.copyOf(links, capacity * LINK_STRIDE);
        previous = Arrays.copyOf(previous, capacity);
        appearances = Arrays.copyOf(appearances, capacity);
        plainLeaves.makeRoom(capacity);
        chained.makeRoom(capacity);
        refs.grow(capacity);
        displaced.makeRoom(capacity);
        writtenAt = Arrays.copyOf(writtenAt, capacity);
        ordinals = Arrays.copyOf(ordinals, capacity);
        components = Arrays.copyOf(components, capacity);
        ids = Arrays.copyOf(ids, capacity);
        if (jointValues.length > 0) {
            makeRoomForJoints();
        }
    }

    void makeRoomForJoints() {
        if (jointValues.length < ids.length) {
            jointValues = Arrays.copyOf(jointValues, ids.length);
        }
    }
}
