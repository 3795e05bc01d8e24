package dev.diorama.view.list;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.scene.component.Part;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The items that one client holds, and how the last update changed them. The list is kept from frame to frame and changed
 * in place, so an update costs what it offers, and not what the list holds.
 */
public final class TrackedItems {
    /** Kinds of change. A new item has only the first, and {@link #POSED} if it is deformed. */
    public static final int ADDED = 1;

    public static final int MOVED = 1 << 1;

    /** It has another mesh, material or set of lights. */
    public static final int RESTYLED = 1 << 2;

    public static final int POSED = 1 << 3;

    private static final int ABSENT = -1;
    private static final int BYTES_PER_ITEM = 56;

    private static final int HANDLE = 0;
    private static final int OFFERED_IN = 1;
    private static final int CHANGE = 2;
    private static final int MARKS = 3;

    /** An item as it was before it was removed or restyled. {@code handle} is the one that it was given. */
    public record Former(
            String node, int partIndex, Part part, @Nullable BitSet lights, int handle) {
        public String key() {
            return node + "/" + partIndex;
        }
    }

    private final DrawItems items = new DrawItems();
    private final Long2IntOpenHashMap byIdentity = new Long2IntOpenHashMap();

    /** By ordinal, for the nodes of which a part other than the first has been listed. */
    private final Long2IntOpenHashMap highestPart = new Long2IntOpenHashMap();

    /** A row for each item: its handle, the last update that offered it, and its last change. */
    private int[] marks = IntArrays.EMPTY_ARRAY;

    private final int[] batch = new int[Prefetch.BATCH];
    private final int[] heldAt = new int[Prefetch.BATCH];

    // For each change of this update.
    private final IntArrayList changed = new IntArrayList();
    private final IntArrayList kinds = new IntArrayList();
    private final Int2ObjectMap<Former> restyled = new Int2ObjectOpenHashMap<>();
    private double[] formerMatrices = DoubleArrays.EMPTY_ARRAY;

    private final List<Former> removed = new ArrayList<>();
    private int update;
    private long triangles;
    private long points;

    public TrackedItems() {
        byIdentity.defaultReturnValue(ABSENT);
    }

    public DrawItems items() {
        return items;
    }

    public boolean isUnchanged() {
        return changed.isEmpty() && removed.isEmpty();
    }

    public List<Former> removed() {
        return removed;
    }

    public int changeCount() {
        return changed.size();
    }

    /** The index in {@link #items} of a changed item. */
    public int item(int change) {
        return changed.getInt(change);
    }

    public boolean is(int change, int anyOf) {
        return (kinds.getInt(change) & anyOf) != 0;
    }

    /** Of an item that is {@link #RESTYLED}. */
    public Former former(int change) {
        return restyled.get(change);
    }

    /** The {@link DrawItems#meshMatrix} that an item had before it {@link #MOVED}. */
    public void formerMatrix(int change, double[] dest) {
        Matrices.copy(formerMatrices, change * Matrices.STRIDE, dest, 0);
    }

    /** A number of the caller's own, which follows the item. */
    public int handle(int item) {
        return marks[item * MARKS + HANDLE];
    }

    public void setHandle(int item, int handle) {
        marks[item * MARKS + HANDLE] = handle;
    }

    public long triangles() {
        return triangles;
    }

    public long points() {
        return points;
    }

    public long heapBytes() {
        return items.heapBytes() + (long) marks.length / MARKS * BYTES_PER_ITEM + HeapSizes.of(formerMatrices);
    }

    public void startUpdate() {
        update++;
        if (changed.size() < formerMatrices.length / (16 * Matrices.STRIDE)) {
            formerMatrices = DoubleArrays.EMPTY_ARRAY;
        }
        changed.clear();
        kinds.clear();
        restyled.clear();
        removed.clear();
    }

    /** Makes the list the same as a detached one. */
    public void replaceAll(DrawItems all) {
        offer(all);
        for (int item = items.size() - 1; item >= 0; item--) {
            if (marks[item * MARKS + OFFERED_IN] != update) {
                remove(item);
            }
        }
    }

    /** Adds or updates the items of a detached list. */
    public void offer(DrawItems offered) {
        int item = ABSENT;
        for (int from = 0; from < offered.size(); from++) {
            long identity = offered.identity(from);
            // Culling lists items in much the same order each time.
            item = item + 1 < items.size() && items.identity(item + 1) == identity
                    ? item + 1
                    : byIdentity.get(identity);
            // In another scene of the same name, the ordinal may be another node's.
            if (item != ABSENT && !Objects.equals(items.node(item), offered.node(from))) {
                remove(item);
                item = ABSENT;
            }
            item = take(item, offered, from, false);
        }
    }

    /** As {@link #offer}, where the items that are held can differ only in place. They lie far apart in the list. */
    public void offerMoved(DrawItems offered) {
        for (int start = 0; start < offered.size(); start += batch.length) {
            int end = Math.min(start + batch.length, offered.size());
            int held = 0;
            for (int from = start; from < end; from++) {
                heldAt[from - start] = byIdentity.get(offered.identity(from));
                batch[held] = heldAt[from - start];
                held += batch[held] == ABSENT ? 0 : 1;
            }
            items.prefetchPlacement(batch, held);
            Prefetch.rows(marks, MARKS, MARKS, batch, 0, held);
            for (int from = start; from < end; from++) {
                // A node that merged commits name twice may have been added since it was looked up.
                int item = heldAt[from - start];
                take(item == ABSENT ? byIdentity.get(offered.identity(from)) : item, offered, from, true);
            }
        }
    }

    /** Returns the item's index, which is new if it was absent. */
    private int take(int held, DrawItems offered, int from, boolean onlyMoved) {
        int item = held;
        if (held == ABSENT) {
            item = add(offered, from);
        } else {
            change(held, offered, from, onlyMoved);
        }
        marks[item * MARKS + OFFERED_IN] = update;
        return item;
    }

    /** Removes those of a node's items that this update has not offered, and tells {@code gone} the index that each had. */
    public void removeUnoffered(long ordinal, IntConsumer gone) {
        for (int part = highestPart.isEmpty() ? 0 : highestPart.get(ordinal); part >= 0; part--) {
            int item = byIdentity.get(DrawItems.identityOf(ordinal, part));
            if (item != ABSENT && marks[item * MARKS + OFFERED_IN] != update) {
                remove(item);
                gone.accept(item);
            }
        }
    }

    private int add(DrawItems offered, int from) {
        int item = items.append();
        if (item * MARKS == marks.length) {
            Memory.reserve((long) item / 2 * BYTES_PER_ITEM, "The list of what is in view");
            marks = Arrays.copyOf(marks, (item + item / 2 + 1) * MARKS);
        }
        items.copy(item, offered, from);
        byIdentity.put(items.identity(item), item);
        if (items.partIndex(item) > 0) {
            highestPart.mergeInt(DrawItems.ordinalOf(items.identity(item)), items.partIndex(item), Math::max);
        }
        triangles += items.triangles(item);
        points += items.points(item);
        note(item, items.pose(item) == null ? ADDED : ADDED | POSED);
        return item;
    }

    private void change(int item, DrawItems offered, int from, boolean onlyMoved) {
        int kind = items.sameWorld(item, offered, from) ? 0 : MOVED;
        if (!onlyMoved) {
            kind |= Objects.equals(items.part(item), offered.part(from))
                            && Objects.equals(items.lights(item), offered.lights(from))
                    ? 0
                    : RESTYLED;
            kind |= Objects.equals(items.pose(item), offered.pose(from)) ? 0 : POSED;
        }
        if (kind == 0) {
            return;
        }
        int change = note(item, kind);
        if ((kind & RESTYLED) != 0) {
            restyled.put(change, formerOf(item));
        } else {
            formerMatrices = DoubleArrays.grow(formerMatrices, (change + 1) * Matrices.STRIDE);
            items.meshMatrix(item, formerMatrices, change * Matrices.STRIDE);
        }
        if (kind == MOVED) {
            items.copyWorldFrom(item, offered, from);
        } else {
            triangles += offered.triangles(from) - items.triangles(item);
            points += offered.points(from) - items.points(item);
            items.copy(item, offered, from);
        }
    }

    private int note(int item, int kind) {
        marks[item * MARKS + CHANGE] = changed.size();
        changed.add(item);
        kinds.add(kind);
        return changed.size() - 1;
    }

    private void remove(int item) {
        removed.add(formerOf(item));
        triangles -= items.triangles(item);
        points -= items.points(item);
        long identity = items.identity(item);
        int last = items.size() - 1;
        byIdentity.put(items.identity(last), item);
        byIdentity.remove(identity);
        if (!highestPart.isEmpty()) {
            lowerHighestPart(DrawItems.ordinalOf(identity));
        }
        items.swapOut(item);
        System.arraycopy(marks, last * MARKS, marks, item * MARKS, MARKS);
        int change = marks[item * MARKS + CHANGE];
        if (change < changed.size() && changed.getInt(change) == last) {
            changed.set(change, item);
        }
    }

    private void lowerHighestPart(long ordinal) {
        int part = highestPart.remove(ordinal);
        while (part > 0 && !byIdentity.containsKey(DrawItems.identityOf(ordinal, part))) {
            part--;
        }
        if (part > 0) {
            highestPart.put(ordinal, part);
        }
    }

    private Former formerOf(int item) {
        return new Former(
                items.node(item),
                items.partIndex(item),
                items.part(item),
                items.lights(item),
                marks[item * MARKS + HANDLE]);
    }
}
