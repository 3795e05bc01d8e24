package dev.diorama.scene;

import dev.diorama.geometry.Boxes;
import dev.diorama.geometry.Matrices;
import dev.diorama.guard.Memory;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The nodes' flat arrays, and the links between them.
 *
 * <p>A node is a slot that never moves, so insertion, removal and reparenting only rewrite a few links. Passes follow
 * the links, parents before children, with no stack. Slots are handed out in rising order, so for a scene built from
 * the top down such a walk runs straight through memory.
 */
final class NodeTable {
    static final int NONE = -1;
    /** The hidden node above the top level. */
    static final int ROOT = 0;

    /** Position, quaternion and scale. */
    static final int POSE_STRIDE = 10;

    /** In the graph: neither free, nor removed and waiting for the commit. */
    static final int LIVE = 1;
    /** The local transform is in {@link #matrices}. */
    static final int MATRIX = 1 << 1;
    /** Enough children to keep them in a {@link ChildTrees} tree. */
    static final int WIDE = 1 << 2;
    /** The world matrices of the subtree are stale. */
    static final int MOVED = 1 << 3;
    /** The node's own box is stale, though its matrix is not. */
    static final int RESHAPED = 1 << 4;
    /** The node's look is stale. */
    static final int RESTYLED = 1 << 5;
    /** A child gained or lost its box, and the tree does not know yet. */
    static final int UNSORTED = 1 << 6;
    // These four repeat what the look says, to spare the hot loops a look-up.
    static final int GEOMETRY = 1 << 7;
    static final int MANY_PARTS = 1 << 8;
    static final int HIDDEN = 1 << 9;
    static final int NEVER_CULLED = 1 << 10;

    // These repeat the node's own components.
    static final int PINNED = 1 << 11;
    static final int FIXED = 1 << 12;
    static final int BILLBOARD = 1 << 13;
    static final int LOD = 1 << 14;

    // These hold for a node and all below it.
    static final int WITHIN_BILLBOARD = 1 << 15;
    static final int WITHIN_LOD = 1 << 16;
    static final int SPHERE = 1 << 17;
    static final int ORIENTED = 1 << 18;
    static final int WITHIN_CELL = 1 << 19;

    /** All that {@link LookPass} decides. */
    static final int STYLE = GEOMETRY
            | MANY_PARTS
            | HIDDEN
            | NEVER_CULLED
            | PINNED
            | FIXED
            | BILLBOARD
            | LOD
            | WITHIN_BILLBOARD
            | WITHIN_LOD
            | WITHIN_CELL
            | SPHERE
            | ORIENTED;

    /** A node is a plain item if of these it has only {@link #GEOMETRY}. */
    static final int NOT_PLAIN = STYLE & ~(PINNED | WITHIN_LOD | WITHIN_CELL);

    /** The bits that {@link LeafRuns} keeps. A change among a node's children clears them. */
    static final int LEAF_RUN = 0x3F << 24;

    // What a pass reads of one node lies side by side, in half a cache line; what culling reads comes first.
    private static final int LINK_STRIDE = 8;
    private static final int FLAGS = 0;
    private static final int LOOK = 1;
    private static final int FIRST_CHILD = 2;
    private static final int NEXT = 3;
    private static final int PARENT = 4;
    private static final int DEPTH = 5;
    private static final int GROUP = 6;
    private static final int TREE = 7;

    private static final int BYTES_PER_SLOT = 296;

    private int[] links = new int[0];
    /** The sibling before; a first child's is the last child. */
    private int[] previous = new int[0];

    private int[] childCounts = new int[0];

    double[] poses = new double[0];
    double[] worlds = new double[0];
    /** Around each subtree, in the world. */
    double[] boxes = new double[0];

    long[] writtenAt = new long[0];
    long[] ordinals = new long[0];

    @Nullable
    String[] ids = new String[0];

    Components[] components = new Components[0];
    final Int2ObjectMap<double[]> matrices = new Int2ObjectOpenHashMap<>();

    private final IntArrayList freeSlots = new IntArrayList();
    private int slotsUsed;

    NodeTable() {
        int root = allocate();
        worlds[root] = worlds[root + 4] = worlds[root + 8] = 1;
    }

    /** One more than the highest slot ever in use. */
    int slotLimit() {
        return slotsUsed;
    }

    int parent(int node) {
        return links[node * LINK_STRIDE + PARENT];
    }

    int firstChild(int node) {
        return links[node * LINK_STRIDE + FIRST_CHILD];
    }

    int nextSibling(int node) {
        return links[node * LINK_STRIDE + NEXT];
    }

    int childCount(int node) {
        return childCounts[node];
    }

    /** 1 at the top level. */
    int depth(int node) {
        return links[node * LINK_STRIDE + DEPTH];
    }

    void setDepth(int node, int depth) {
        links[node * LINK_STRIDE + DEPTH] = depth;
    }

    int flags(int node) {
        return links[node * LINK_STRIDE + FLAGS];
    }

    boolean has(int node, int anyOf) {
        return (flags(node) & anyOf) != 0;
    }

    void set(int node, int flags) {
        links[node * LINK_STRIDE + FLAGS] |= flags;
    }

    void clear(int node, int flags) {
        links[node * LINK_STRIDE + FLAGS] &= ~flags;
    }

    int look(int node) {
        return links[node * LINK_STRIDE + LOOK];
    }

    void setLook(int node, int look) {
        links[node * LINK_STRIDE + LOOK] = look;
    }

    /** The group that holds this node in its parent's tree, if any. */
    int group(int node) {
        return links[node * LINK_STRIDE + GROUP];
    }

    void setGroup(int node, int group) {
        links[node * LINK_STRIDE + GROUP] = group;
    }

    /** The top group of the tree over this node's children, if any. */
    int tree(int node) {
        return links[node * LINK_STRIDE + TREE];
    }

    void setTree(int node, int group) {
        links[node * LINK_STRIDE + TREE] = group;
    }

    void prefetchLinks(int[] handles, int from, int to) {
        Prefetch.rows(links, LINK_STRIDE, LINK_STRIDE, handles, from, to);
    }

    /** Only what it takes to list a leaf. */
    void prefetchLooks(int[] handles, int from, int to) {
        Prefetch.rows(links, LINK_STRIDE, FIRST_CHILD + 1, handles, from, to);
    }

    /** Links, world matrices and boxes: what an update reads and writes. */
    void prefetchPlacement(int[] handles, int from, int to) {
        prefetchLinks(handles, from, to);
        Prefetch.rows(worlds, Matrices.STRIDE, handles, from, to);
        Prefetch.rows(boxes, Boxes.STRIDE, handles, from, to);
    }

    /** The node after this one in a walk of the subtree under {@code top}, parents first. */
    int next(int node, int top) {
        int child = firstChild(node);
        return child != NONE ? child : nextOutside(node, top);
    }

    /** As {@link #next}, but passing over the node's descendants. */
    int nextOutside(int node, int top) {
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
        childCounts[parent]++;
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
        childCounts[parent]--;
        clear(parent, LEAF_RUN);
    }

    /** A live, unlinked slot with no box and the empty look. */
    int allocate() {
        reserve(1);
        int node = freeSlots.isEmpty() ? slotsUsed++ : freeSlots.popInt();
        Arrays.fill(links, node * LINK_STRIDE, (node + 1) * LINK_STRIDE, NONE);
        links[node * LINK_STRIDE + FLAGS] = LIVE;
        setDepth(node, 0);
        setLook(node, Looks.EMPTY);
        childCounts[node] = 0;
        components[node] = Components.NONE;
        Boxes.clear(boxes, node * Boxes.STRIDE);
        return node;
    }

    /** Frees a slot. Its links stay readable until it is allocated again, so a walk may free as it goes. */
    void free(int node) {
        if (has(node, MATRIX)) {
            matrices.remove(node);
        }
        links[node * LINK_STRIDE + FLAGS] = 0;
        ids[node] = null;
        components[node] = Components.NONE;
        freeSlots.add(node);
    }

    /** Makes room for {@code more} nodes in one step. */
    void reserve(int more) {
        int needed = slotsUsed + more - freeSlots.size();
        if (needed <= ids.length) {
            return;
        }
        // Growing by an eighth wastes little, and a copy costs far less than the inserts that led to it.
        int capacity = Math.max(needed, ids.length + Math.max(16, ids.length / 8));
        // The arrays are replaced one by one, so beside the growth only the largest is held twice.
        Memory.require(
                (long) (capacity - ids.length) * BYTES_PER_SLOT + (long) ids.length * Matrices.STRIDE * Double.BYTES,
                "A scene of " + (needed - 1) + " nodes");
        worlds = Arrays.copyOf(worlds, capacity * Matrices.STRIDE);
        poses = Arrays.copyOf(poses, capacity * POSE_STRIDE);
        boxes = Arrays.copyOf(boxes, capacity * Boxes.STRIDE);
        links = Arrays.copyOf(links, capacity * LINK_STRIDE);
        previous = Arrays.copyOf(previous, capacity);
        childCounts = Arrays.copyOf(childCounts, capacity);
        writtenAt = Arrays.copyOf(writtenAt, capacity);
        ordinals = Arrays.copyOf(ordinals, capacity);
        components = Arrays.copyOf(components, capacity);
        ids = Arrays.copyOf(ids, capacity);
    }
}
