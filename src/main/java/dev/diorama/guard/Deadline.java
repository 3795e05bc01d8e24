package dev.diorama.guard;

import java.time.Duration;

/** Ends a query that runs too long, or whose caller has left. One serves one thread, which tells it of every step. */
public final class Deadline {
    private static final int STEPS_BETWEEN_LOOKS = 1024;

    private final Duration allowed;
    private final long start = System.nanoTime();
    private final Caller caller = Caller.current();
    private int steps;

    public Deadline(Duration allowed) {
        this.allowed = allowed;
    }

    public void step() {
        if (++steps % STEPS_BETWEEN_LOOKS == 0) {
            check();
        }
    }

    /** For a step that takes long by itself. */
    public void check() {
        caller.requirePresent();
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(allowed) > 0) {
            throw Refusal.tooLarge("The query takes more than the limit of " + allowed.toMillis()
                    + " ms. The setting is diorama.limits.query-time.");
        }
    }
}
