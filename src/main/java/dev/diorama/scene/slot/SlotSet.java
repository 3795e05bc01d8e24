package dev.diorama.scene.slot;

import java.util.Arrays;

/** A bit for each slot. Unlike a {@code BitSet}, it knows its size, and tests a short stretch in one step. */
public final class SlotSet {
    private long[] words = new long[0];
    private int size;

    public void makeRoom(int slots) {
        // One word more, which a stretch that ends with the last slot reads.
        words = Arrays.copyOf(words, slots / Long.SIZE + 2);
    }

    public int size() {
        return size;
    }

    public boolean has(int slot) {
        return (words[slot / Long.SIZE] >>> slot & 1) != 0;
    }

    /** For slots in a row. */
    public boolean hasAll(int first, int count) {
        return areAll(-1, first, count);
    }

    /** For slots in a row. */
    public boolean hasNone(int first, int count) {
        return areAll(0, first, count);
    }

    private boolean areAll(long bits, int first, int count) {
        int from = first;
        for (; first + count - from >= Long.SIZE; from += Long.SIZE) {
            if (bitsFrom(from) != bits) {
                return false;
            }
        }
        return ((bitsFrom(from) ^ bits) & ((1L << count) - 1)) == 0;
    }

    /** How many slots in a row are members, from this one on; 64 at most. */
    public int runFrom(int first) {
        return Long.numberOfTrailingZeros(~bitsFrom(first));
    }

    /** How many slots in a row are members, just before this one; 64 at most. */
    public int runBefore(int end) {
        return Long.numberOfLeadingZeros(~(end < Long.SIZE ? words[0] << 1 << ~end : bitsFrom(end - Long.SIZE)));
    }

    /** For each 64 slots, how many members come before them. */
    public int[] countsBeforeWords() {
        int[] counts = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            counts[word] = counts[word - 1] + Long.bitCount(words[word - 1]);
        }
        return counts;
    }

    public int countInWordBefore(int slot) {
        return Long.bitCount(words[slot / Long.SIZE] & ((1L << slot) - 1));
    }

    private long bitsFrom(int first) {
        int word = first / Long.SIZE;
        // Shifts count modulo 64, so the second word goes in two steps.
        return words[word] >>> first | words[word + 1] << 1 << ~first;
    }

    public void add(int slot) {
        set(slot, true);
    }

    public void set(int slot, boolean present) {
        if (has(slot) != present) {
            words[slot / Long.SIZE] ^= 1L << slot;
            size += present ? 1 : -1;
        }
    }

    public void clear() {
        Arrays.fill(words, 0);
        size = 0;
    }
}
