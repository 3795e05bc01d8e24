package dev.diorama.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Shares one large pass out between the caller's thread and the common pool. */
final class Crew {
    /** Beyond this many threads a pass waits for memory, not for arithmetic. */
    static final int SIZE = Math.min(Runtime.getRuntime().availableProcessors(), 8);

    /** With fewer nodes than this, waking a thread costs what it saves. Tests lower it. */
    static int fewestNodes = SIZE > 1 ? 8192 : Integer.MAX_VALUE;

    interface Job {
        /** No two threads have the same {@code worker}, which is below {@link Crew#SIZE}. */
        void run(int worker, int piece);
    }

    private Crew() {}

    static boolean suits(int nodes) {
        return nodes >= fewestNodes;
    }

    /** Returns once no thread is at work any more, even if one fails. If the pool is busy, the caller does it all. */
    static void share(int pieces, Job job) {
        AtomicInteger next = new AtomicInteger();
        List<ForkJoinTask<?>> workers = new ArrayList<>(SIZE);
        for (int i = 0; i < SIZE; i++) {
            int worker = i;
            workers.add(ForkJoinTask.adapt(() -> {
                for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                    job.run(worker, piece);
                }
            }));
        }
        workers.subList(1, SIZE).forEach(ForkJoinTask::fork);
        workers.get(0).quietlyInvoke();
        for (int i = SIZE - 1; i > 0; i--) {
            if (!workers.get(i).tryUnfork()) {
                workers.get(i).quietlyJoin();
            }
        }
        workers.stream().filter(ForkJoinTask::isDone).forEach(ForkJoinTask::join);
    }
}
