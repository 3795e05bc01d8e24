package dev.diorama.scene.slot;

import static dev.diorama.scene.kernel.NodeTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.BitSet;

/** A new slot for each slot, and the means to move any array's rows there without a second copy of it. */
public final class Renumbering {
    private final int[] newSlots;

    /** In a cycle each slot gets the row of the next, and the last, which is complemented, that of the first. */
    private final IntArrayList cycles;

    /** {@code oldSlots} has every slot once, at the index that is to be its new one. */
    public Renumbering(int[] oldSlots) {
        newSlots = new int[oldSlots.length];
        Arrays.setAll(newSlots, slot -> slot);
        cycles = new IntArrayList(oldSlots.length);
        BitSet done = new BitSet(oldSlots.length);
        for (int start = 0; start < oldSlots.length; start++) {
            for (int slot = start; oldSlots[slot] != slot && !done.get(slot); slot = oldSlots[slot]) {
                done.set(slot);
                newSlots[oldSlots[slot]] = slot;
                cycles.add(oldSlots[slot] == start ? ~slot : slot);
            }
        }
    }

    public boolean movesAny() {
        return !cycles.isEmpty();
    }

    public int of(int node) {
        return node == NONE ? NONE : newSlots[node];
    }

    /** Keeps the order, if the set has one. */
    public void applyTo(IntSet nodes) {
        int[] before = nodes.toIntArray();
        nodes.clear();
        for (int node : before) {
            nodes.add(of(node));
        }
    }

    public void moveRows(Object array, int stride) {
        Object first = Array.newInstance(array.getClass().getComponentType(), stride);
        int to = NONE;
        for (int i = 0; i < cycles.size(); i++) {
            boolean isLast = cycles.getInt(i) < 0;
            int from = isLast ? ~cycles.getInt(i) : cycles.getInt(i);
            System.arraycopy(array, from * stride, to == NONE ? first : array, to == NONE ? 0 : to * stride, stride);
            if (isLast) {
                System.arraycopy(first, 0, array, from * stride, stride);
            }
            to = isLast ? NONE : from;
        }
    }
}
