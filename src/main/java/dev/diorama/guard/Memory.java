package dev.diorama.guard;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Charges work to the heap's {@link Budget} before it allocates. Each request or job {@link #open}s a reservation, and
 * code at any depth below it calls {@link #reserve}. What outlives a request has an {@link Account} or is {@link Cached}.
 */
public final class Memory {
    private static final String ADVICE = "Raise the Java heap with -Xmx.";
    private static final ThreadLocal<@Nullable Reservation> OF_THREAD = new ThreadLocal<>();

    private Memory() {}

    /** What this thread reserves from now on is held until the reservation is closed. */
    public static Reservation open() {
        return open(budget());
    }

    static Reservation open(Budget budget) {
        Reservation reservation = new Reservation(budget, OF_THREAD.get());
        bind(reservation);
        return reservation;
    }

    /** Runs work whose memory is garbage, or accounted for elsewhere, once it returns. */
    public static <T> T scratch(Supplier<T> work) {
        try (Reservation unused = open()) {
            return work.get();
        }
    }

    /** As {@link #scratch}, for work with no result. */
    public static void inScratch(Runnable work) {
        try (Reservation unused = open()) {
            work.run();
        }
    }

    /** Runs work that would reserve what has been reserved for it already. */
    public static <T> T prepaid(Supplier<T> work) {
        try (Reservation unused = open(Budget.UNLIMITED)) {
            return work.get();
        }
    }

    /** This thread's reservation. Without one, as in a benchmark, it is one that has ended and so holds nothing. */
    public static Reservation current() {
        Reservation reservation = OF_THREAD.get();
        if (reservation == null) {
            reservation = open();
            reservation.close();
        }
        return reservation;
    }

    /**
     * Holds {@code bytes} more, after making room or waiting briefly for it. Work that could never fit is refused as too
     * large, and work that does not fit beside what else is under way as busy.
     *
     * @param work starts the message, as in "Decoding the image"
     */
    public static void reserve(long bytes, String work) {
        current().reserve(bytes, work);
    }

    /** For work that can be left undone: it frees only caches, and does not wait. */
    public static boolean tryReserve(long bytes) {
        return current().tryReserve(bytes);
    }

    /** As {@link #reserve}, for a value that the thread goes on to: those that it {@link Cached#use}d before may go. */
    public static void reserveForNext(long bytes, String work) {
        if (!tryReserve(bytes)) {
            current().stopUsingAllBut(0);
            reserve(bytes, work);
        }
    }

    /** Refuses if so many bytes could never be reserved. It reserves nothing. */
    public static void requireCapacity(long bytes, String work) {
        requireWithin(bytes, budget().largeLimit(), work);
    }

    /** Refuses if {@code bytes} are more than the part of the budget that such work may have. */
    public static void requireWithin(long bytes, long allowed, String work) {
        if (bytes > allowed) {
            throw Refusal.tooLarge(work + " needs about " + mebibytes(bytes) + " MiB of memory, and can have "
                            + (allowed >> 20) + " MiB. " + ADVICE)
                    .because(Refusal.Reason.SHORT_OF_MEMORY);
        }
    }

    static void take(Budget budget, long bytes, long ceiling, Account growing, String work) {
        if (budget.takeFromCaches(bytes, ceiling)) {
            return;
        }
        current().stopUsingAllBut(1);
        requireWithin(bytes, budget.largeLimit(), work);
        // Connections and small scenes always hold a little, so work that needs all of it would wait in vain.
        requireWithin(current().neededWith(growing) + bytes, ceiling - budget.smallLimit(), work);
        if (!budget.take(bytes, ceiling)) {
            throw Refusal.busy(work + " needs " + mebibytes(bytes) + " MiB more of memory, which other requests and"
                            + " watched scenes hold now. Try again in a moment. " + ADVICE)
                    .because(Refusal.Reason.SHORT_OF_MEMORY);
        }
    }

    /** The heap's, unless a test has opened a reservation on another. */
    static Budget budget() {
        Reservation reservation = OF_THREAD.get();
        return reservation == null ? Budget.HEAP : reservation.budget;
    }

    /** Returns the reservation that the thread had before. */
    static @Nullable Reservation bind(@Nullable Reservation reservation) {
        Reservation before = OF_THREAD.get();
        OF_THREAD.set(reservation);
        return before;
    }

    private static long mebibytes(long bytes) {
        return ((bytes - 1) >> 20) + 1;
    }
}
