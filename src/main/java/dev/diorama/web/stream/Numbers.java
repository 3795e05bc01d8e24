package dev.diorama.web.stream;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Hands out small numbers, and those that come back first, so that a client can index arrays with them. */
final class Numbers {
    private final IntArrayList free = new IntArrayList();
    private int next;

    int take() {
        return free.isEmpty() ? next++ : free.popInt();
    }

    void giveBack(int number) {
        free.add(number);
    }
}
