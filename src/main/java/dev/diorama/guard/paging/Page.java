package dev.diorama.guard.paging;

import dev.diorama.guard.Cached;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.WaitLimit;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value that is loaded when it is needed, and evicted when the heap's budget is short. Any thread may use a
 * page, and it needs no closing.
 */
public final class Page<T> {
    /** Content of fewer bytes than this is not worth a page. */
    public static final int SMALLEST = 8 << 10;

    private static final int LOADER_THREADS = 4;
    static final Executor BACKGROUND = Executors.newFixedThreadPool(LOADER_THREADS, work -> {
        Thread thread = new Thread(work, "page-loader");
        thread.setDaemon(true);
        return thread;
    });
    private static final LongAdder LOADS = new LongAdder();

    private final String key;
    private final long bytes;
    private final Cached<T> loaded = new Cached<>();
    private final ReentrantLock loading = new ReentrantLock();

    // Transient, so that they do not count as memory of the page's owner.
    private final transient Supplier<T> loader;
    private transient @Nullable CompletableFuture<?> requested;

    /** An evicted value that someone still reads is not loaded a second time. */
    private volatile @Nullable WeakReference<T> last;

    /**
     * @param key names the content, as its hash does
     * @param bytes what the value takes in the heap. They are reserved before {@code loader} runs
     * @param loader reserves only what it needs beyond the value. What it throws goes to whoever asked
     */
    public Page(String key, long bytes, Supplier<T> loader) {
        this.key = key;
        this.bytes = bytes;
        this.loader = loader;
    }

    /** How often any page has been loaded. */
    public static long loads() {
        return LOADS.sum();
    }

    public String key() {
        return key;
    }

    public long bytes() {
        return bytes;
    }

    /** It never waits, and counts as a use. */
    public @Nullable T ifLoaded() {
        return loaded.get();
    }

    /** Loads on this thread if need be. The value stays charged only until the thread has gone on to other pages. */
    public T get() {
        T value = loaded.use();
        if (value == null) {
            value = load();
            loaded.use();
        }
        return value;
    }

    /** As {@link #get}, and the page stays loaded until the thread's reservation ends. */
    public T hold() {
        T value = loaded.hold();
        while (value == null) {
            load();
            value = loaded.hold();
        }
        return value;
    }

    /** Has the page loaded in the background, in the order of asking. The result fails as the loader does. */
    public synchronized CompletableFuture<?> request() {
        if (loaded.get() != null) {
            return CompletableFuture.completedFuture(null);
        }
        if (requested == null || requested.isDone()) {
            requested = CompletableFuture.runAsync(this::load, BACKGROUND);
        }
        return requested.copy();
    }

    /** For a value that is at hand, as it is just after it was stored. */
    public void offer(T value) {
        Cached.leaveSlackFor(bytes);
        last = new WeakReference<>(value);
        loaded.set(value, bytes);
    }

    /** For a page that will not be needed soon. */
    public void evict() {
        last = null;
        loaded.clear();
    }

    private T load() {
        Caller.current().requirePresent();
        WaitLimit.DEFAULT.await(() -> "stored content to be loaded", loading::tryLock);
        try {
            T value = loaded.get();
            return value != null ? value : Memory.scratch(this::read);
        } finally {
            loading.unlock();
        }
    }

    private T read() {
        Memory.reserveForNext(bytes, "Loading stored content");
        WeakReference<T> before = last;
        T value = before == null ? null : before.get();
        if (value == null) {
            value = loader.get();
            LOADS.increment();
        }
        offer(value);
        return value;
    }
}
