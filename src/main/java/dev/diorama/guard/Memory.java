package dev.diorama.guard;

/** Refuses work that would not fit in the heap, before it is allocated. */
public final class Memory {
    private static final long NOT_WORTH_CHECKING = 1 << 20;
    /** Left free for the collector and for other requests. */
    private static final double USABLE_SHARE = 0.85;

    private static final String ADVICE = "Raise the Java heap with -Xmx.";

    private Memory() {}

    /** Checks that {@code bytes} more fit; {@code work} starts the message, as in "Decoding the image". */
    public static void reserve(long bytes, String work) {
        if (bytes < NOT_WORTH_CHECKING || bytes <= available()) {
            return;
        }
        if (bytes <= usable()) {
            // What looks used may be garbage, and only a collection can tell.
            System.gc();
            if (bytes <= available()) {
                return;
            }
        }
        throw Refusal.tooLarge(work + " needs about " + (bytes >> 20) + " MiB of memory, and "
                + (Math.max(0, available()) >> 20) + " MiB are free. " + ADVICE);
    }

    /** Whether a refusal is one of these, which freeing memory might answer. */
    public static boolean isShort(Refusal refusal) {
        return refusal.kind() == Refusal.Kind.TOO_LARGE && refusal.detail().endsWith(ADVICE);
    }

    private static long usable() {
        return (long) (Runtime.getRuntime().maxMemory() * USABLE_SHARE);
    }

    private static long available() {
        Runtime runtime = Runtime.getRuntime();
        return usable() - (runtime.totalMemory() - runtime.freeMemory());
    }
}
