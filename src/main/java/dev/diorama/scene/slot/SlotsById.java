package dev.diorama.scene.slot;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.ints.IntOpenCustomHashSet;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A set of slots that is hashed by their nodes' ids, in half the memory of a map. A slot's id must not change while it is in
 * the set.
 */
@SuppressWarnings("serial") // It is never serialized.
public final class SlotsById extends IntOpenCustomHashSet {
    private final IntFunction<String> ids;

    public SlotsById(IntFunction<String> ids) {
        super(new IntHash.Strategy() {
            @Override
            public int hashCode(int slot) {
                return ids.apply(slot).hashCode();
            }

            @Override
            public boolean equals(int a, int b) {
                return a == b;
            }
        });
        this.ids = ids;
    }

    /** Slot 0 is the root's, which has no id, and marks a free place. */
    public int find(String id, int otherwise) {
        for (int at = HashCommon.mix(id.hashCode()) & mask; key[at] != 0; at = (at + 1) & mask) {
            if (ids.apply(key[at]).equals(id)) {
                return key[at];
            }
        }
        return otherwise;
    }

    /** The ids must move with their nodes. */
    public void renumber(Renumbering slots) {
        Arrays.setAll(key, at -> slots.of(key[at]));
    }
}
