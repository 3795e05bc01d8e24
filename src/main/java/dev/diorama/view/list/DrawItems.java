package dev.diorama.view.list;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.Tiled;
import dev.diorama.view.camera.ViewCamera;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.BitSet;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * What one view sees: parts with copies of their world matrices, in no particular order (see {@link DrawOrder}). Only
 * this package writes to it. A caller that makes frame after frame hands an old list back, and nothing is allocated.
 */
public final class DrawItems {
    private static final int BYTES_PER_ITEM = 148;

    /** Of an {@link #identity}, for the part's index. */
    private static final int PART_BITS = 22;

    private int size;
    private int[] slots = new int[0];

    private int[] partIndices = new int[0];
    private double[] worlds = new double[0];

    /** Beyond this, {@link #partIndices} holds zeros, so most items need not write theirs. */
    private int partIndicesUsed;

    private boolean detached;
    private int named;
    private String[] nodes = new String[0];
    private long[] identities = new long[0];
    private Part[] parts = new Part[0];
    private @Nullable MeshPose[] poses = new MeshPose[0];
    private @Nullable BitSet[] lights = new BitSet[0];

    /** Where each item's own box starts in {@link #centeredBoxes}. Neighbours that look alike share one. */
    private int[] boxStarts = new int[0];

    private double[] centeredBoxes = new double[0];

    private int boxesEnd;

    public int size() {
        return size;
    }

    /** The node's handle in its graph, good while the read lasts. */
    public int slot(int item) {
        return slots[item];
    }

    public String node(int item) {
        return nodes[item];
    }

    /** Which of its node's parts the item is. */
    public int partIndex(int item) {
        return partIndices[item];
    }

    /** Names the item for as long as its node exists. No id holds a slash, so no two keys are alike. */
    public String key(int item) {
        return nodes[item] + "/" + partIndices[item];
    }

    /** A hash of the {@link #key} that no two parts of a node share.  Unlike {@link #identity}, it is the same in a copy of the scene. */
    public long keyHash(int item) {
        return keyHash(nodes[item], partIndices[item]);
    }

    public static long keyHash(String node, int partIndex) {
        return (long) node.hashCode() << Integer.SIZE | partIndex;
    }

    /** The node's ordinal and the part's index in one number, which no other item of the scene has, now or later. */
    public long identity(int item) {
        return identities[item];
    }

    static long identityOf(long ordinal, int partIndex) {
        return ordinal << PART_BITS | partIndex;
    }

    static long ordinalOf(long identity) {
        return identity >>> PART_BITS;
    }

    public Part part(int item) {
        return parts[item];
    }

    /** How the item's mesh is deformed, or null if it is not. */
    public @Nullable MeshPose pose(int item) {
        return poses[item];
    }

    /** The indices of the list's lights that shine on the item, or null if all do. It must not be changed. */
    public @Nullable BitSet lights(int item) {
        return lights[item];
    }

    public Matrix4d world(int item, Matrix4d dest) {
        return Matrices.load(worlds, item * Matrices.STRIDE, dest);
    }

    /** Writes the packed matrix that takes {@code part(item).geometry().mesh()} to the world, stretch included. */
    public void meshMatrix(int item, double[] dest, int at) {
        parts[item].geometry().stretch(worlds, item * Matrices.STRIDE, dest, at);
    }

    /** Whether an item has exactly the world matrix that an item of another list has. */
    public boolean sameWorld(int item, DrawItems other, int otherItem) {
        int at = item * Matrices.STRIDE;
        int otherAt = otherItem * Matrices.STRIDE;
        for (int k = 0; k < Matrices.STRIDE; k++) {
            if (worlds[at + k] != other.worlds[otherAt + k]) {
                return false;
            }
        }
        return true;
    }

    /** The centre of the item's box in its node's space, as it is posed. */
    public Vec3 ownCenter(int item) {
        int at = boxStarts[item];
        return new Vec3(centeredBoxes[at], centeredBoxes[at + 1], centeredBoxes[at + 2]);
    }

    /** Writes the item's world box, packed as in {@link Boxes}. */
    public void box(int item, double[] dest) {
        Boxes.transform(centeredBoxes, boxStarts[item], worlds, item * Matrices.STRIDE, dest, 0);
    }

    /** As {@link #box(int, double[])}, before the list is detached. */
    public void box(SpatialIndex index, int item, double[] dest) {
        index.copyPartBox(slots[item], partIndices[item], dest, 0);
        Boxes.transform(dest, 0, worlds, item * Matrices.STRIDE, dest, 0);
    }

    /** As {@link #part(int)}, before the list is detached. */
    public Part part(SpatialIndex index, int item) {
        return index.part(index.appearance(slots[item]), partIndices[item]);
    }

    public void copyWorld(int item, double[] dest) {
        Matrices.copy(worlds, item * Matrices.STRIDE, dest, 0);
    }

    /** How many triangles the items' meshes have together. */
    public long triangles() {
        long sum = 0;
        for (int item = 0; item < size; item++) {
            sum += triangles(item);
        }
        return sum;
    }

    public int triangles(int item) {
        return parts[item].count(Primitive.TRIANGLES);
    }

    public long points() {
        long sum = 0;
        for (int item = 0; item < size; item++) {
            sum += points(item);
        }
        return sum;
    }

    public int points(int item) {
        return parts[item].count(Primitive.POINTS);
    }

    /** The depth of the centre of the item's own box. */
    public double depth(int item, ViewCamera camera, double[] scratchBox) {
        box(item, scratchBox);
        return camera.depthOf(
                (scratchBox[0] + scratchBox[3]) / 2,
                (scratchBox[1] + scratchBox[4]) / 2,
                (scratchBox[2] + scratchBox[5]) / 2);
    }

    public void clear() {
        detached = false;
        Arrays.fill(partIndices, 0, partIndicesUsed, 0);
        partIndicesUsed = 0;
        size = 0;
    }

    public void add(SpatialIndex index, int slot, int partIndex) {
        if (size == slots.length) {
            grow();
        }
        slots[size] = slot;

        index.world(slot, worlds, size * Matrices.STRIDE);
        if (partIndex != 0) {
            partIndices[size] = partIndex;
            partIndicesUsed = size + 1;
        }
        size++;
    }

    /** Adds plain items with handles in a row. */
    public void addRun(SpatialIndex index, int first, int count) {

        while (size + count > slots.length) {
            grow();
        }
        for (int i = 0; i < count; i++) {
            slots[size + i] = first + i;
        }

        index.runs().copyWorlds(first, count, worlds, size * Matrices.STRIDE);
        size += count;
    }

    private void grow() {
        int capacity = Math.max(64, slots.length + slots.length / 2);
        Memory.reserve((long) (capacity - slots.length) * BYTES_PER_ITEM, "The list of what is in view");
        slots = Arrays.copyOf(slots, capacity);

        partIndices = Arrays.copyOf(partIndices, capacity);
        worlds = Arrays.copyOf(worlds, capacity * Matrices.STRIDE);
    }

    public long heapBytes() {
        return (long) slots.length * BYTES_PER_ITEM + HeapSizes.of(centeredBoxes);
    }

    public void setWorld(int item, Matrix4dc world) {
        Matrices.store(world, worlds, item * Matrices.STRIDE);
    }

    public void setPart(int item, Part part) {
        parts[item] = part;
    }

    public void setLights(int item, @Nullable BitSet shining) {
        lights[item] = shining;
    }

    /** Copies what else the items need from the graph, so that the list can outlive the read. */
    public void detachFrom(SpatialIndex index) {
        detached = true;
        if (nodes.length < size) {
            nodes = new String[slots.length];
            identities = new long[slots.length];
            parts = new Part[slots.length];
            poses = new MeshPose[slots.length];
            lights = new BitSet[slots.length];
            boxStarts = new int[slots.length];
        } else if (named > size) {
            // A reused list must not keep deleted meshes alive.
            Arrays.fill(nodes, size, named, null);
            Arrays.fill(parts, size, named, null);
            Arrays.fill(poses, size, named, null);
        }
        named = size;
        Arrays.fill(lights, 0, size, null);
        int boxStart = 0;
        for (int from = 0, to; from < size; from = to, boxStart += Boxes.STRIDE) {
            Part part = part(index, from);
            boolean rigged = part.geometry().mesh().has(Attribute.RIG);
            MeshPose pose = rigged ? index.meshPose(slots[from]) : null;
            centeredBoxes = DoubleArrays.grow(centeredBoxes, boxStart + Boxes.STRIDE, boxStart);
            index.copyPartBox(slots[from], partIndices[from], centeredBoxes, boxStart);
            to = rigged ? from + 1 : endOfAlike(index, from);
            for (int item = from; item < to; item++) {
                put(nodes, item, index.id(slots[item]));
                identities[item] = identityOf(index.ordinal(slots[item]), partIndices[item]);
                put(parts, item, part);
                put(poses, item, pose);
                boxStarts[item] = boxStart;
            }
        }
        boxesEnd = boxStart;
    }

    /** Adds a piece of a tile to a list that was {@linkplain #detachFrom detached}, for the node of the item {@code model}. */
    public void addTile(int model, int partIndex, Part part, double[] world) {
        int item = addDetached(ordinalOf(identities[model]), partIndex, part, world);
        slots[item] = slots[model];

        nodes[item] = nodes[model];
    }

    private int addDetached(long ordinal, int partIndex, Part part, double[] world) {
        if (size == slots.length) {
            grow();
        }
        if (size >= nodes.length) {
            growDetached();
        }
        int item = size++;
        partIndices[item] = partIndex;
        partIndicesUsed = Math.max(partIndicesUsed, size);
        named = Math.max(named, size);
        Matrices.copy(world, 0, worlds, item * Matrices.STRIDE);
        identities[item] = identityOf(ordinal, partIndex);
        parts[item] = part;
        poses[item] = null;
        lights[item] = null;
        centeredBoxes = DoubleArrays.grow(centeredBoxes, boxesEnd + Boxes.STRIDE, boxesEnd);
        Boxes.storeCentered(requireNonNull(part.geometry().bounds()), centeredBoxes, boxesEnd);
        boxStarts[item] = boxesEnd;
        boxesEnd += Boxes.STRIDE;
        return item;
    }

    /** Puts the tiles' own meshes and images in place of their stand-ins, and holds them for the thread's reservation. */
    public void loadTiles() {
        for (int item = 0; item < size; item++) {
            if (parts[item].tiled() instanceof Tiled.Item tile) {
                Piece piece = tile.content().hold().get(tile.piece());
                parts[item] = new Part(SizedMesh.of(piece.mesh()), tile.styled(piece.material()));
            }
        }
    }

    private void growDetached() {
        nodes = Arrays.copyOf(nodes, slots.length);
        identities = Arrays.copyOf(identities, slots.length);
        parts = Arrays.copyOf(parts, slots.length);
        poses = Arrays.copyOf(poses, slots.length);
        lights = Arrays.copyOf(lights, slots.length);
        boxStarts = Arrays.copyOf(boxStarts, slots.length);
    }

    /** Adds to a detached list. */
    public void add(ExtraItem extra) {
        int item = addDetached(ExtraItem.ORDINAL, 0, extra.part(), Affine.translation(extra.offset()));
        slots[item] = SceneGraph.ROOT;
        nodes[item] = ExtraItem.NODE;
    }

    private int endOfAlike(SpatialIndex index, int from) {
        int appearance = index.appearance(slots[from]);
        int to = from + 1;
        while (to < size && index.appearance(slots[to]) == appearance && partIndices[to] == partIndices[from]) {
            to++;
        }
        return to;
    }

    /** A reused list mostly holds the same again, and to store a reference makes work for the collector. */
    @SuppressWarnings("ReferenceEquality")
    private static void put(@Nullable Object[] array, int at, @Nullable Object value) {
        if (array[at] != value) {
            array[at] = value;
        }
    }

    /** Drops every item that is not in {@code kept}. */
    public void retain(BitSet kept) {
        size = 0;
        for (int item = kept.nextSetBit(0); item >= 0; item = kept.nextSetBit(item + 1)) {
            slots[size] = slots[item];

            partIndices[size] = partIndices[item];
            System.arraycopy(worlds, item * Matrices.STRIDE, worlds, size * Matrices.STRIDE, Matrices.STRIDE);
            if (detached) {
                nodes[size] = nodes[item];
                identities[size] = identities[item];
                parts[size] = parts[item];
                poses[size] = poses[item];
                lights[size] = lights[item];
                boxStarts[size] = boxStarts[item];
            }
            size++;
        }
    }

    /** Adds an item of a detached list, to a list that is made only of copies. */
    public void addCopy(DrawItems from, int fromItem) {
        detached = true;
        copy(append(), from, fromItem);
    }

    /** Makes room for one more item, in a list that is made only of copies, and returns its index. */
    int append() {
        if (size == slots.length) {
            grow();
            Memory.reserve((long) slots.length * Boxes.STRIDE * Double.BYTES / 3, "The list of what is in view");
            growDetached();
            centeredBoxes = Arrays.copyOf(centeredBoxes, slots.length * Boxes.STRIDE);
        }
        boxStarts[size] = size * Boxes.STRIDE;
        return size++;
    }

    /** Overwrites an item that was {@linkplain #append appended} with one of a detached list. */
    void copy(int item, DrawItems from, int fromItem) {
        copyWorldFrom(item, from, fromItem);
        partIndices[item] = from.partIndices[fromItem];
        identities[item] = from.identities[fromItem];
        put(lights, item, from.lights[fromItem]);
        put(nodes, item, from.nodes[fromItem]);
        put(parts, item, from.parts[fromItem]);
        put(poses, item, from.poses[fromItem]);
        Boxes.copy(from.centeredBoxes, from.boxStarts[fromItem], centeredBoxes, boxStarts[item]);
    }

    /** Prefetches what a move of these items reads. */
    void prefetchPlacement(int[] items, int count) {
        Prefetch.rows(worlds, Matrices.STRIDE, items, 0, count);
        Prefetch.rows(parts, items, 0, count);
    }

    void copyWorldFrom(int item, DrawItems from, int fromItem) {
        Matrices.copy(from.worlds, fromItem * Matrices.STRIDE, worlds, item * Matrices.STRIDE);
    }

    /** The last item takes its place. */
    void swapOut(int item) {
        copy(item, this, --size);
        put(nodes, size, null);
        put(parts, size, null);
        put(poses, size, null);
    }

    /** Keeps the items whose geometry counts. */
    public void retain(Selection.Filter filter) {
        if (!filter.takesAll()) {
            BitSet kept = new BitSet(size);
            for (int item = 0; item < size; item++) {
                kept.set(item, filter.takesPart(slots[item], partIndices[item]));
            }
            retain(kept);
        }
    }
}
