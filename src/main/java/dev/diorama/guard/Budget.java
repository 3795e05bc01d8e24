package dev.diorama.guard;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * The bytes of the heap that may be promised, and those that are. It never looks at the heap itself, so garbage does not
 * count and no collection is forced.
 *
 * <pre>
 * 0                                                      large      small     limit
 * |-------------- any work, any scene --------------------|- small -|- small --|
 *                                                            scenes   requests
 * </pre>
 */
public final class Budget {
    /** The rest of the heap is for the collector to work in. */
    private static final double HEAP_SHARE = 0.85;

    /** What the idle service holds, with room for caches of fixed size. */
    private static final long BASELINE = 48 << 20;

    private static final int HEADROOM_PARTS = 12;
    private static final int SMALL_PARTS = 32;
    private static final long POLL_MILLIS = 10;

    public static final Budget HEAP = forHeap(Runtime.getRuntime().maxMemory());

    /** For what {@link #HEAP} counts already. */
    static final Budget UNLIMITED = new Budget(Long.MAX_VALUE / 4, Duration.ZERO);

    /** What is given up when memory is short, the least missed first. */
    public enum Reclaimable {
        CACHES,
        IDLE_SCENES,
        STALLED_CLIENTS
    }

    private record Reclaimer(Reclaimable kind, BooleanSupplier freeSome) {}

    private final long limit;
    private final Duration patience;
    private final AtomicLong used = new AtomicLong();
    private final List<Reclaimer> reclaimers = new CopyOnWriteArrayList<>();

    /** {@code patience} is how long work waits for other work to give memory back. */
    Budget(long limit, Duration patience) {
        this.limit = limit;
        this.patience = patience;
    }

    private static Budget forHeap(long heap) {
        return new Budget(Math.max(heap / 4, (long) (heap * HEAP_SHARE) - BASELINE), Duration.ofSeconds(5));
    }

    public long limit() {
        return limit;
    }

    /** The most that one piece of work can have. The rest is kept for small work, so that large work cannot stop it. */
    public long largeLimit() {
        return limit - limit / HEADROOM_PARTS;
    }

    /** Work up to this size is small. */
    long smallLimit() {
        return limit / SMALL_PARTS;
    }

    public long used() {
        return used.get();
    }

    /**
     * Adds a way to free memory, and returns what removes it. {@code freeSome} runs on the thread that is short, which may
     * hold any lock, so it must not wait. It returns whether it has freed anything by then.
     */
    public synchronized Runnable addReclaimer(Reclaimable kind, BooleanSupplier freeSome) {
        Reclaimer reclaimer = new Reclaimer(kind, freeSome);
        reclaimers.add(reclaimer);
        reclaimers.sort(Comparator.comparing(Reclaimer::kind));
        return () -> reclaimers.remove(reclaimer);
    }

    /** How full the budget may be once something has grown to {@code total} bytes. */
    long ceiling(long total, boolean outlivesRequest) {
        if (total > smallLimit()) {
            return largeLimit();
        }
        return outlivesRequest ? (largeLimit() + limit) / 2 : limit;
    }

    boolean tryTake(long bytes, long ceiling) {
        for (long before = used.get(); bytes <= ceiling - before; before = used.get()) {
            if (used.compareAndSet(before, before + bytes)) {
                return true;
            }
        }
        return false;
    }

    /** Gives up caches for the bytes, and nothing else. It does not wait. */
    boolean takeFromCaches(long bytes, long ceiling) {
        while (!tryTake(bytes, ceiling)) {
            if (bytes > ceiling - used() + Cached.totalBytes()
                    || reclaimers.stream()
                            .filter(reclaimer -> reclaimer.kind() == Reclaimable.CACHES)
                            .noneMatch(reclaimer -> reclaimer.freeSome().getAsBoolean())) {
                return false;
            }
        }
        return true;
    }

    /** Frees what can be freed, and then waits for other work to end. Returns whether the bytes were taken. */
    boolean take(long bytes, long ceiling) {
        return Waits.atMost(patience, (time, unit) -> {
            while (!tryTake(bytes, ceiling)) {
                if (reclaimers.stream()
                        .noneMatch(reclaimer -> reclaimer.freeSome().getAsBoolean())) {
                    TimeUnit.MILLISECONDS.sleep(POLL_MILLIS);
                    return false;
                }
            }
            return true;
        });
    }

    /** For bytes that are given back, or that are in use already and cannot be refused. */
    void adjust(long change) {
        used.addAndGet(change);
    }
}
