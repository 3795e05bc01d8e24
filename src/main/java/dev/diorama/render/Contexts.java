package dev.diorama.render;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Hands pictures to GL contexts, first come, first served. A further context is opened only when all are busy, and work
 * goes to the oldest that is free, so a lone caller always finds its shaders compiled and its meshes on the device.
 */
final class Contexts implements AutoCloseable {
    private final RenderOptions options;
    private final Semaphore turns;
    private final List<GlThread> open = new CopyOnWriteArrayList<>();
    private final Set<GlThread> busy = new HashSet<>();
    private boolean closed;

    Contexts(RenderOptions options) {
        this.options = options;
        this.turns = new Semaphore(options.contexts(), true);
        open.add(start());
    }

    RendererStatus status() {
        return open.get(0).status();
    }

    <T> T call(Function<Painter, T> work) {
        GlThread thread = null;
        while (thread == null) {
            // A turn for which no context can be opened is never given back, so that is not tried again.
            turns.acquireUninterruptibly();
            thread = take();
        }
        try {
            return thread.call(work);
        } finally {
            giveBack(thread);
        }
    }

    private synchronized @Nullable GlThread take() {
        GlThread thread = open.stream()
                .filter(candidate -> closed || !busy.contains(candidate))
                .findFirst()
                .orElseGet(this::openAnother);
        if (thread != null) {
            busy.add(thread);
        }
        return thread;
    }

    private synchronized void giveBack(GlThread thread) {
        busy.remove(thread);
        turns.release();
    }

    /** Null if the device has no room for it. Software does not stand in for a GPU: waiting for that is quicker. */
    private @Nullable GlThread openAnother() {
        GlThread thread;
        try {
            thread = start();
        } catch (IllegalArgumentException deviceRefused) {
            return null;
        }
        if (!thread.status().available() || thread.status().hardware() != status().hardware()) {
            thread.close();
            return null;
        }
        open.add(thread);
        return thread;
    }

    private GlThread start() {
        return GlThread.start(options.device(), open.size(), () -> options.cacheBytes() / Math.max(1, open.size()));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        open.forEach(GlThread::close);
    }
}
