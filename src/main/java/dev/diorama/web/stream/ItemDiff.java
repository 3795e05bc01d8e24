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

    /** How many items in a row may leave the list before the rest of it needs the index. */
    private static final int LOOK_AHEAD = 16;

    /** Items of the new list that are new, moved, posed or drawn differently. */
    final IntArrayList changed = new IntArrayList();
    /** Items of the new list that are deformed anew: those that are new and have a pose, and those whose pose changed. */
    final IntArrayList posed = new IntArrayList();

    /** Items of the old list that are gone. */
    final IntArrayList removed = new IntArrayList();

    private final IntArrayList strays = new IntArrayList();
    private final Long2IntOpenHashMap oldByKey = new Long2IntOpenHashMap();
    private final BitSet kept = new BitSet();
    private int[] matches = IntArrays.EMPTY_ARRAY;
    private DrawItems before = new DrawItems();

    ItemDiff() {
        oldByKey.defaultReturnValue(NEW);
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
        return Objects.equals(now.part(item), before.part(matches[item]))
                && now.lightMask(item) == before.lightMask(matches[item]);
    }

    boolean isEmpty() {
        return changed.isEmpty() && removed.isEmpty();
    }

    void compare(DrawItems old, DrawItems now) {
        before = old;
        changed.clear();
        posed.clear();
        removed.clear();
        matches = IntArrays.grow(matches, now.size(), 0);
        matchInOrder(now);
        matchStrays(now);
        for (int item = 0; item < now.size(); item++) {
            int match = matches[item];
            boolean newPose = !Objects.equals(now.pose(item), match == NEW ? null : old.pose(match));
            if (newPose) {
                posed.add(item);
            }
            if (match == NEW || newPose || !now.sameWorld(item, old, match) || !looksAlike(now, item)) {
                changed.add(item);
            }
        }
        for (int gone = kept.nextClearBit(0); gone < old.size(); gone = kept.nextClearBit(gone + 1)) {
            removed.add(gone);
        }
    }

    /** Culling lists items in much the same order each time, so most are found where they are expected. */
    private void matchInOrder(DrawItems now) {
        kept.clear();
        strays.clear();
        int runStart = 0;
        int expected = 0;
        for (int item = 0; item < now.size(); item++) {
            int match = expected;
            int end = Math.min(before.size(), expected + LOOK_AHEAD);
            while (match < end && !continues(now, item, match)) {
                match++;
            }
            if (match == end) {
                strays.add(item);
                continue;
            }
            if (match != expected) {
                kept.set(runStart, expected);
                runStart = match;
            }
            matches[item] = match;
            expected = match + 1;
        }
        kept.set(runStart, expected);
    }

    /** Only what is left over of the old list is indexed. A collision of hashes only sends an item again. */
    private void matchStrays(DrawItems now) {
        if (strays.isEmpty()) {
            return;
        }
        int left = before.size() - kept.cardinality();
        oldByKey.clear();
        oldByKey.trim(left);
        for (int old = kept.nextClearBit(0); old < before.size(); old = kept.nextClearBit(old + 1)) {
            oldByKey.put(before.keyHash(old), old);
        }
        for (int i = 0; i < strays.size(); i++) {
            int item = strays.getInt(i);
            int match = oldByKey.get(now.keyHash(item));
            matches[item] = match != NEW && now.node(item).equals(before.node(match)) ? match : NEW;
            if (matches[item] != NEW) {
                kept.set(match);
            }
        }
    }

    /** The ids are nearly always one object, and {@link Objects#equals} sees that without fetching it from memory. */
    private boolean continues(DrawItems now, int item, int old) {
        return now.identity(item) == before.identity(old) && Objects.equals(now.node(item), before.node(old));
    }
}
