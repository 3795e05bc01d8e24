package dev.diorama.guard;

import java.util.function.Consumer;

/** An immutable value that knows its size in the heap, for a {@link RetainedSize}. */
public interface Weighed {
    /** Without what it may share with others. It never changes. */
    long heapBytes();

    /** Gives the values that it holds and may share with others, the same ones each time. */
    default void forEachShared(Consumer<Weighed> action) {}
}
