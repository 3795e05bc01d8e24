package dev.diorama.render;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import java.time.Duration;

/** Ends a drawing that takes too long from now, or whose caller has left. Any thread may ask. */
final class TimeLimit {
    private final Duration allowed;
    private final Caller caller;
    private final long start = System.nanoTime();

    TimeLimit(Duration allowed, Caller caller) {
        this.allowed = allowed;
        this.caller = caller;
    }

    void check() {
        caller.requirePresent();
        if (System.nanoTime() - start > allowed.toNanos()) {
            throw exceeded();
        }
    }

    Refusal exceeded() {
        return Refusal.tooLarge("Drawing the picture takes more than the limit of " + allowed.toMillis()
                + " ms. Ask for fewer pixels or a lighter view. The setting is diorama.render.time-limit.");
    }
}
