package dev.diorama.web.stream;

import dev.diorama.view.DrawItems;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import java.util.Objects;

/** What differs between the items that a client holds and those that it should hold. Reused from frame to frame. */
final class ItemDiff {
    static final int NEW = -1;

    /** Items of the new list that are new, moved, posed or drawn differently. */
    final IntArrayList changed = new IntArrayList();
    /** Items of the new list that are deformed anew: those that are new and have a pose, and those whose pose changed. */
    final IntArrayList posed = new IntArrayList();

    /** Items of the old list that are gone. */
    final IntArrayList removed = new IntArrayList();

    private final Long2IntOpenHashMap oldByIdentity = new Long2IntOpenHashMap();
    private final BitSet kept = new BitSet();
    private int[] matches = IntArrays.EMPTY_ARRAY;
    private DrawItems before = new DrawItems();
    private boolean indexed;

    ItemDiff() {
        oldByIdentity.defaultReturnValue(NEW);
    }

    DrawItems before() {
        return before;
    }

    /** The item of the old list that an item of the new one continues, or {@link #NEW}. */
    int match(int item) {
        return matches[item];
    }

    /** Whether an item that is not new has the mesh, material and lights that it had. */
    boolean looksAlike(DrawItems now, int item) {
        return now.part(item).equals(before.part(matches[item]))
                && now.lightMask(item) == before.lightMask(matches[item]);
    }

    boolean isEmpty() {
        return changed.isEmpty() && removed.isEmpty();
    }

    void compare(DrawItems old, DrawItems now) {
        before = old;
        indexed = false;
        changed.clear();
        posed.clear();
        removed.clear();
        kept.clear();
        matches = IntArrays.grow(matches, now.size(), 0);
        int expected = 0;
        for (int item = 0; item < now.size(); item++) {
            int match = find(now, item, expected);
            matches[item] = match;
            boolean newPose = !Objects.equals(now.pose(item), match == NEW ? null : old.pose(match));
            if (newPose) {
                posed.add(item);
            }
            if (match == NEW || newPose || !now.sameWorld(item, old, match) || !looksAlike(now, item)) {
                changed.add(item);
            }
            if (match != NEW) {
                kept.set(match);
                expected = match + 1;
            }
        }
        for (int gone = kept.nextClearBit(0); gone < old.size(); gone = kept.nextClearBit(gone + 1)) {
            removed.add(gone);
        }
    }

    /** Culling lists items in much the same order each time, so the index is often not needed at all. */
    private int find(DrawItems now, int item, int expected) {
        long identity = identity(now, item);
        int match = expected;
        if (expected >= before.size() || identity(before, expected) != identity) {
            index();
            match = oldByIdentity.get(identity);
        }
        return match != NEW && before.node(match).equals(now.node(item)) ? match : NEW;
    }

    private void index() {
        if (!indexed) {
            indexed = true;
            oldByIdentity.clear();
            for (int item = 0; item < before.size(); item++) {
                oldByIdentity.put(identity(before, item), item);
            }
        }
    }

    private static long identity(DrawItems items, int item) {
        return (long) items.partIndex(item) << Integer.SIZE | items.slot(item);
    }
}
