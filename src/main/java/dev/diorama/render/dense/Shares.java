package dev.diorama.render.dense;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares a range of numbers out between the calling thread and the cores that are free. */
final class Shares {
    @FunctionalInterface
    interface Worker {
        void work(int from, int to);
    }

    private Shares() {}

    /**
     * Each thread gets its own worker. Only the caller runs {@code checkpoint}. No worker is still at work when this
     * returns or throws, so they may write to memory that GL has lent.
     */
    static void run(int count, int inAPiece, Runnable checkpoint, Supplier<Worker> workers) {
        int pieces = (count + inAPiece - 1) / inAPiece;
        Thread caller = Thread.currentThread();
        AtomicInteger next = new AtomicInteger();
        Runnable work = () -> {
            Worker worker = workers.get();
            for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                if (Thread.currentThread().equals(caller)) {
                    checkpoint.run();
                }
                worker.work(piece * inAPiece, Math.min(count, (piece + 1) * inAPiece));
            }
        };
        // A helper that has not begun by the end is not waited for: other work may hold the pool for long.
        ReadWriteLock working = new ReentrantReadWriteLock();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        for (int i = 0; i < Math.min(pieces - 1, ForkJoinPool.getCommonPoolParallelism()); i++) {
            ForkJoinPool.commonPool().execute(() -> {
                working.readLock().lock();
                try {
                    work.run();
                } catch (RuntimeException | OutOfMemoryError e) {
                    failure.set(e);
                } finally {
                    working.readLock().unlock();
                }
            });
        }
        try {
            work.run();
        } finally {
            next.set(pieces);
            awaitRelease(working.writeLock());
        }
        if (failure.get() instanceof OutOfMemoryError error) {
            throw error;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Getting it is all that is wanted.
    private static void awaitRelease(Lock lock) {
        lock.lock();
        lock.unlock();
    }
}
