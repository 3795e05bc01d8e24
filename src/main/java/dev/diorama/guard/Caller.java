package dev.diorama.guard;

import java.util.function.Supplier;

/** Whoever waits for the work that a thread does. Long work asks now and then, and ends once nobody waits for it. */
@FunctionalInterface
public interface Caller {
    /** For work that no request waits for. */
    Caller NONE = () -> false;

    /** Any thread may ask, and often: an answer costs a system call at most. */
    boolean hasLeft();

    static Caller current() {
        return CurrentCaller.OF_THREAD.get();
    }

    default void requirePresent() {
        if (hasLeft()) {
            throw Refusal.unavailable("The caller closed the connection, so the request was given up.");
        }
    }

    /** Runs {@code work} on this thread with this as its {@link #current} caller. */
    default <T> T serve(Supplier<T> work) {
        try (Binding unused = bind()) {
            return work.get();
        }
    }

    /** Makes this the thread's {@link #current} caller until the result is closed. */
    default Binding bind() {
        Caller before = current();
        CurrentCaller.OF_THREAD.set(this);
        return () -> CurrentCaller.OF_THREAD.set(before);
    }

    /** See {@link #bind}. */
    interface Binding extends AutoCloseable {
        @Override
        void close();
    }
}
