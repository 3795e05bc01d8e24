package dev.diorama.guard;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The longest that work waits for its turn at something shared, such as a scene or the store. */
public record WaitLimit(Duration time) {
    public static final WaitLimit DEFAULT = new WaitLimit(Duration.ofSeconds(30));

    private static final long FIRST_SLICE = TimeUnit.MILLISECONDS.toNanos(200);

    /**
     * Returns once the attempt has succeeded, and refuses if the time runs out or the caller leaves. Each attempt is
     * twice as long as the last, since one that ends loses its place in a fair lock's queue.
     *
     * @param awaited ends the sentence "The request waited for"
     */
    public void await(Supplier<String> awaited, Waits.Attempt attempt) {
        long end = System.nanoTime() + time.toNanos();
        try {
            for (long slice = FIRST_SLICE;
                    !attempt.within(Math.min(slice, end - System.nanoTime()), TimeUnit.NANOSECONDS);
                    slice = Math.min(2 * slice, time.toNanos())) {
                Caller.current().requirePresent();
                if (end - System.nanoTime() <= 0) {
                    throw exceeded(awaited.get());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailableForNow("The service is shutting down.");
        }
    }

    public Refusal exceeded(String awaited) {
        return Refusal.unavailableForNow("The request waited " + time.toMillis() / 1000.0 + " s for " + awaited
                + ", and was given up with nothing changed. The setting is diorama.limits.wait-time.");
    }
}
