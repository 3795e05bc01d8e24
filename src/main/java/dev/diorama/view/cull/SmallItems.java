package dev.diorama.view.cull;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;

/** Counts the items of a view that are too small to be listed, node by node. */
public final class SmallItems {
    /** By ordinal, a bit for each part but the first. */
    private final Long2ObjectMap<BitSet> parts = new Long2ObjectOpenHashMap<>();

    private final LongSet firstParts = new LongOpenHashSet();
    private int size;

    public int size() {
        return size;
    }

    void add(long ordinal, int partIndex) {
        if (partIndex == 0) {
            size += firstParts.add(ordinal) ? 1 : 0;
            return;
        }
        BitSet others = parts.computeIfAbsent(ordinal, none -> new BitSet());
        size += others.get(partIndex) ? 0 : 1;
        others.set(partIndex);
    }

    public void forget(long ordinal) {
        BitSet others = parts.remove(ordinal);
        size -= (firstParts.remove(ordinal) ? 1 : 0) + (others == null ? 0 : others.cardinality());
    }

    public void clear() {
        if (size > 0) {
            parts.clear();
            firstParts.clear();
            size = 0;
        }
    }
}
