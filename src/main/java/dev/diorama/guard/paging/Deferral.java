package dev.diorama.guard.paging;

import dev.diorama.guard.Memory;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the loading of pages out of a lock. Under it, work that needs a page is only noted, and the reader makes do without
 * its result. The work is done once the lock is let go, and the reader finds the result when it runs again.
 */
public final class Deferral {
    private static final ThreadLocal<@Nullable Deferral> OF_THREAD = new ThreadLocal<>();

    /** One result may lead a reader to more work, and a scene that moves may do so for ever. */
    private static final int MOST_RUNS_DEFERRED = 4;

    private final Map<Object, Object> results = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    private final Map<Object, Supplier<?>> missed = new LinkedHashMap<>();
    private final Set<Object> asked = new HashSet<>();
    private CompletableFuture<?> underWay = CompletableFuture.completedFuture(null);
    private boolean defers = true;

    /** Runs {@code read}, which takes the lock and changes nothing, until it has all that it needs. */
    public static <T> T untilComplete(Supplier<T> read) {
        Deferral deferral = new Deferral();
        for (int run = 0; ; run++) {
            deferral.defers = run < MOST_RUNS_DEFERRED;
            T result = deferral.during(read);
            if (!deferral.hasMissed()) {
                return result;
            }
            deferral.missed.forEach((key, work) -> deferral.results.put(key, Memory.scratch(work)));
        }
    }

    /**
     * The result of {@code work}, or null if it was put off. With no deferral on the thread, it is done now.
     *
     * @param key is equal for work that has the same result
     * @param isLoaded whether the work would find all its pages loaded
     */
    public static <T> @Nullable T resultOf(Object key, Class<T> type, boolean isLoaded, Supplier<T> work) {
        Deferral deferral = OF_THREAD.get();
        if (deferral == null) {
            return work.get();
        }
        Object known = deferral.results.get(key);
        if (known != null) {
            deferral.asked.add(key);
            return type.cast(known);
        }
        if (isLoaded || !deferral.defers) {
            return work.get();
        }
        deferral.missed.put(key, work);
        return null;
    }

    /** Runs {@code read} once, or throws what work in the background has thrown. One thread at a time may use a deferral. */
    public <T> T during(Supplier<T> read) {
        RuntimeException failed = failure.getAndSet(null);
        if (failed != null) {
            throw failed;
        }
        missed.clear();
        asked.clear();
        Deferral outer = OF_THREAD.get();
        OF_THREAD.set(this);
        try {
            return read.get();
        } finally {
            OF_THREAD.set(outer);
        }
    }

    /** Whether the run so far has had to do without a result. */
    public boolean hasMissed() {
        return !missed.isEmpty();
    }

    /**
     * For a reader that cannot wait: has what the last run missed done in the background, and forgets what it did not ask
     * for. The result completes when another run would get further. It is null if the last run missed nothing.
     */
    public @Nullable CompletableFuture<?> catchUp() {
        if (!hasMissed()) {
            return null;
        }
        if (underWay.isDone()) {
            results.keySet().removeIf(key -> !asked.contains(key) && !missed.containsKey(key));
            Map<Object, Supplier<?>> wanted = new LinkedHashMap<>(missed);
            wanted.keySet().removeAll(results.keySet());
            underWay = CompletableFuture.completedFuture(null);
            // A task each, so that other viewers get their turns in between.
            wanted.forEach((key, work) -> underWay = underWay.thenRunAsync(() -> attempt(key, work), Page.BACKGROUND));
        }
        return underWay;
    }

    private void attempt(Object key, Supplier<?> work) {
        try {
            results.put(key, Memory.scratch(work));
        } catch (RuntimeException e) {
            failure.set(e);
        }
    }
}
