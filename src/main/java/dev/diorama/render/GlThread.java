package dev.diorama.render;

import dev.diorama.guard.Refusal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A GL context, and the one thread that has it. A GL call on any other would abort the JVM. */
final class GlThread implements AutoCloseable {
    private static final String REMEDY =
            " On Debian or Ubuntu, install libegl1 and libgl1-mesa-dri, and start Diorama again.";

    private final Supplier<EglContext> opener;
    private final LongSupplier cacheBytes;
    private final ExecutorService executor;
    private volatile RendererStatus status = unavailable("The renderer has not started.");
    private @Nullable EglContext context;
    private @Nullable Painter painter;

    private GlThread(Supplier<EglContext> opener, int number, LongSupplier cacheBytes) {
        this.opener = opener;
        this.cacheBytes = cacheBytes;
        this.executor = Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(work, "diorama-gl-" + number);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** {@code number} counts the renderer's contexts from 0. */
    static GlThread start(String device, int number, LongSupplier cacheBytes) {
        return start(() -> EglDevice.open(device, number), number, cacheBytes);
    }

    static GlThread start(Supplier<EglContext> opener, int number, LongSupplier cacheBytes) {
        GlThread thread = new GlThread(opener, number, cacheBytes);
        try {
            thread.status = thread.await(thread::firstOpen);
            return thread;
        } catch (RuntimeException e) {
            thread.close();
            throw e;
        }
    }

    RendererStatus status() {
        return status;
    }

    /** Runs work on the thread, after all that came before it, and waits for its result. */
    <T> T call(Function<Painter, T> work) {
        return await(() -> {
            try {
                T result = work.apply(painter == null ? reopen() : painter);
                GlFailure.check("drawing");
                return result;
            } catch (GlFailure failure) {
                // GL's state is undefined after it ran out of memory or was reset, so the next call starts afresh.
                release();
                throw failure.refusal();
            } catch (OutOfMemoryError e) {
                release();
                throw Refusal.tooLarge("The picture does not fit in memory. Raise the Java heap with -Xmx.");
            }
        });
    }

    @Override
    public synchronized void close() {
        if (!executor.isShutdown()) {
            CompletableFuture<Void> released = CompletableFuture.runAsync(this::release, executor);
            executor.shutdown();
            released.join();
        }
    }

    private RendererStatus firstOpen() {
        try {
            open();
            return status;
        } catch (LinkageError e) {
            return unavailable("Pictures cannot be rendered: the EGL library could not be loaded." + REMEDY);
        } catch (GlFailure failure) {
            release();
            return unavailable("Pictures cannot be rendered: " + failure.getMessage() + "." + REMEDY);
        }
    }

    private Painter open() {
        context = opener.get();
        painter = new Painter(cacheBytes);
        status = new RendererStatus(true, context.name(), context.isHardware(), null);
        return painter;
    }

    /** A device that does not open is a wrong setting at the start, but later a failure that may pass. */
    private Painter reopen() {
        try {
            return open();
        } catch (IllegalArgumentException deviceRefused) {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "The device failed, and could not be opened again: " + deviceRefused.getMessage());
        }
    }

    /** Destroying the context frees all that was made in it. */
    private void release() {
        painter = null;
        if (context != null) {
            context.close();
            context = null;
        }
    }

    private <T> T await(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, executor).join();
        } catch (RejectedExecutionException e) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, "The renderer has been stopped.");
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static RendererStatus unavailable(String problem) {
        return new RendererStatus(false, null, false, problem);
    }
}
