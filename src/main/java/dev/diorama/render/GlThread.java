package dev.diorama.render;

import dev.diorama.guard.Refusal;
import dev.diorama.render.egl.EglDevice;
import dev.diorama.render.egl.GlContext;
import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.pass.Painter;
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

    private final Supplier<GlContext> opener;
    private final LongSupplier cacheBytes;
    private final ExecutorService executor;
    private volatile RendererStatus status = unavailable("The renderer has not started.");
    private @Nullable GlContext context;
    private @Nullable Painter painter;

    private GlThread(Supplier<GlContext> opener, int number, LongSupplier cacheBytes) {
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

    static GlThread start(Supplier<GlContext> opener, int number, LongSupplier cacheBytes) {
        GlThread thread = new GlThread(opener, number, cacheBytes);
        try {
            thread.status = resultOf(thread.onThread(thread::firstOpen));
            return thread;
        } catch (RuntimeException e) {
            thread.close();
            throw e;
        }
    }

    RendererStatus status() {
        return status;
    }

    /** Runs work on the thread, after all that came before it. */
    <T> CompletableFuture<T> submit(Function<Painter, T> work) {
        return onThread(() -> {
            try {
                if (wasReset()) {
                    // It happened between pictures, so none need fail.
                    release();
                }
                return checked(work, painter == null ? reopen() : painter);
            } catch (GlFailure failure) {
                // GL's state is undefined after it ran out of memory or was reset, so the next call starts afresh.
                release();
                throw failure.refusal();
            } catch (OutOfMemoryError e) {
                release();
                throw Refusal.tooLarge("The picture does not fit in memory. Raise the Java heap with -Xmx.")
                        .because(Refusal.Reason.SHORT_OF_MEMORY);
            }
        });
    }

    /** Waits for work, and throws what it threw. */
    static <T> T resultOf(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** A lost context draws nothing and answers queries with nonsense, so a reset explains any result or failure. */
    private <T> T checked(Function<Painter, T> work, Painter current) {
        T result;
        try {
            result = work.apply(current);
            GlFailure.check("drawing");
        } catch (RuntimeException failure) {
            requireNoReset();
            throw failure;
        }
        requireNoReset();
        return result;
    }

    private void requireNoReset() {
        if (wasReset()) {
            throw new GlFailure("the device was reset while it drew");
        }
    }

    private boolean wasReset() {
        return context != null && context.wasReset();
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
        String system = System.getProperty("os.name");
        if (!system.equals("Linux")) {
            return unavailable("Pictures cannot be rendered: that needs Linux, and this is " + system
                    + ". The page draws scenes on any system; for pictures, run Diorama in its container.");
        }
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
        painter = new Painter(cacheBytes, context.isHardware() ? Drawer.GPU_SLICE : Drawer.SOFTWARE_SLICE);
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

    private <T> CompletableFuture<T> onThread(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, executor);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(Refusal.unavailable("The renderer has been stopped."));
        }
    }

    private static RendererStatus unavailable(String problem) {
        return new RendererStatus(false, null, false, problem);
    }
}
