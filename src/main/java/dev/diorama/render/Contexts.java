package dev.diorama.render;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Waits;
import dev.diorama.render.pass.Painter;
import dev.diorama.render.queue.Scheduler;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs drawings in the GL contexts that the {@link Scheduler} gives them. Each is opened when it is first needed. */
final class Contexts implements AutoCloseable {
    /** Stops a drawing that must give its context up. */
    private static final class Preempted extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final RenderOptions options;
    private final Scheduler scheduler;
    private final Map<Integer, GlThread> open = new ConcurrentHashMap<>();
    private final GlThread first;
    private boolean closed;

    Contexts(RenderOptions options) {
        this.options = options;
        this.scheduler = new Scheduler(options.contexts(), System::nanoTime);
        this.first = start(0);
        open.put(0, first);
    }

    RendererStatus status() {
        return first.status();
    }

    /**
     * Waits for a context, and then for the drawing, each for at most the time limit. The drawing is given a checkpoint to
     * run often, which throws when it must stop; it may then be started again.
     */
    <T> T call(String scene, BiFunction<Painter, Runnable, T> drawing) {
        Scheduler.Ticket ticket = scheduler.enter(scene);
        while (true) {
            GlThread thread = threadFor(ticket);
            if (thread == null) {
                ticket = ticket.retireContext();
                continue;
            }
            try {
                return draw(thread, ticket, drawing);
            } catch (Preempted e) {
                ticket = ticket.again();
            }
        }
    }

    /** The request does not wait for the drawing to notice that it must stop; the context stays taken until it has. */
    private <T> T draw(GlThread thread, Scheduler.Ticket ticket, BiFunction<Painter, Runnable, T> drawing) {
        TimeLimit limit = new TimeLimit(options.timeLimit(), Caller.current());
        Runnable checkpoint = () -> {
            limit.check();
            if (ticket.isPreempted()) {
                throw new Preempted();
            }
        };
        CompletableFuture<T> result = thread.submit(painter -> drawing.apply(painter, checkpoint));
        CountDownLatch ended = new CountDownLatch(1);
        CompletableFuture<?> unused = result.whenComplete((value, failure) -> {
            ticket.release();
            ended.countDown();
        });
        if (!Waits.atMost(options.timeLimit(), ended::await)) {
            throw limit.exceeded();
        }
        return GlThread.resultOf(result);
    }

    /** Null if the device has no room for it. Software does not stand in for a GPU: waiting for that is quicker. */
    private @Nullable GlThread threadFor(Scheduler.Ticket ticket) {
        int number = ticket.await(options.timeLimit());
        GlThread known = open.get(number);
        try {
            return known != null ? known : openAnother(number);
        } catch (RuntimeException | Error failure) {
            ticket.release();
            throw failure;
        }
    }

    private synchronized @Nullable GlThread openAnother(int number) {
        if (closed) {
            return first;
        }
        GlThread thread;
        try {
            thread = start(number);
        } catch (IllegalArgumentException deviceRefused) {
            return null;
        }
        if (!thread.status().available() || thread.status().hardware() != status().hardware()) {
            thread.close();
            return null;
        }
        open.put(number, thread);
        return thread;
    }

    private GlThread start(int number) {
        return GlThread.start(options.device(), number, () -> options.cacheBytes() / Math.max(1, open.size()));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        open.values().forEach(GlThread::close);
    }
}
