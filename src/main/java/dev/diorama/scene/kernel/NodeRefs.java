package dev.diorama.scene.kernel;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.scene.slot.Renumbering;
import java.util.Arrays;

/**
 * References to nodes that outlive renumbering, and that notice a deletion. A reference is an index that follows its
 * node from slot to slot, with the node's ordinal as a sequence number, since the next node in the slot gets the index.
 */
public final class NodeRefs {
    private final NodeTable nodes;
    private int[] indexOfSlot = new int[0];
    private int[] slotOfIndex = new int[0];

    NodeRefs(NodeTable nodes) {
        this.nodes = nodes;
    }

    public long of(int node) {
        return nodes.ordinals[node] << Integer.SIZE | indexOfSlot[node];
    }

    /** {@link NodeTable#NONE} if the node is gone. */
    public int resolve(long ref) {
        int node = slotOfIndex[(int) ref];
        return nodes.has(node, NodeTable.LIVE) && of(node) == ref ? node : NodeTable.NONE;
    }

    void prefetch(int[] handles, int from, int to) {
        Prefetch.rows(indexOfSlot, 1, 1, handles, from, to);
        Prefetch.rows(nodes.ordinals, handles, from, to);
    }

    void grow(int capacity) {
        int before = indexOfSlot.length;
        indexOfSlot = Arrays.copyOf(indexOfSlot, capacity);
        slotOfIndex = Arrays.copyOf(slotOfIndex, capacity);
        for (int slot = before; slot < capacity; slot++) {
            indexOfSlot[slot] = slot;
            slotOfIndex[slot] = slot;
        }
    }

    void renumber(Renumbering slots) {
        slots.moveRows(indexOfSlot, 1);
        for (int slot = 0; slot < indexOfSlot.length; slot++) {
            slotOfIndex[indexOfSlot[slot]] = slot;
        }
    }
}
