package dev.diorama.guard;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Waits that have a time limit, and that end early when the thread's {@link Caller} leaves. */
public final class Waits {
    private static final long BETWEEN_CALLER_CHECKS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A timed wait, such as {@code lock::tryLock}, {@code semaphore::tryAcquire} or {@code latch::await}. */
    @FunctionalInterface
    public interface Attempt {
        boolean within(long time, TimeUnit unit) throws InterruptedException;
    }

    private Waits() {}

    /** Returns whether the attempt succeeded in time. Refuses if the caller leaves first. */
    public static boolean atMost(Duration limit, Attempt attempt) {
        long end = System.nanoTime() + limit.toNanos();
        try {
            for (long left = limit.toNanos(); left > 0; left = end - System.nanoTime()) {
                if (attempt.within(Math.min(left, BETWEEN_CALLER_CHECKS), TimeUnit.NANOSECONDS)) {
                    return true;
                }
                Caller.current().requirePresent();
            }
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailableForNow("The service is shutting down.");
        }
    }
}
