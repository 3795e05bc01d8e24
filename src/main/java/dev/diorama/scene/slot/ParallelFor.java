package dev.diorama.scene.slot;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Shares one large pass out between the caller's thread and a pool of its own, which no other work can block. */
public final class ParallelFor {
    /** Beyond this many threads a pass waits for memory, not for arithmetic. */
    public static final int SIZE = Math.min(Runtime.getRuntime().availableProcessors(), 8);

    private static final ExecutorService POOL = Executors.newFixedThreadPool(Math.max(1, SIZE - 1), work -> {
        Thread thread = new Thread(work, "scene-sweep");
        thread.setDaemon(true);
        return thread;
    });

    public interface Job {
        /** No two threads have the same {@code worker}, which is below {@link ParallelFor#SIZE}. */
        void run(int worker, int piece);
    }

    private ParallelFor() {}

    /** Returns once no thread is at work any more, even if one fails. If the pool is busy, the caller does it all. */
    public static void share(int pieces, Job job) {
        AtomicInteger next = new AtomicInteger();
        List<ForkJoinTask<?>> workers = IntStream.range(0, SIZE)
                .<ForkJoinTask<?>>mapToObj(worker -> ForkJoinTask.adapt(() -> {
                    for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                        job.run(worker, piece);
                    }
                }))
                .toList();
        workers.subList(1, SIZE).forEach(worker -> POOL.execute(() -> runOnce(worker)));
        workers.forEach(ParallelFor::runOnce);
        workers.forEach(ForkJoinTask::quietlyJoin);
        workers.forEach(ForkJoinTask::join);
    }

    /** Whichever thread claims a worker first runs it. */
    private static void runOnce(ForkJoinTask<?> worker) {
        if (worker.compareAndSetForkJoinTaskTag((short) 0, (short) 1)) {
            worker.quietlyInvoke();
        }
    }
}
