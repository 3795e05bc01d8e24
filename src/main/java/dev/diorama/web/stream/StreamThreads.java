package dev.diorama.web.stream;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * The threads that all streams share. Work that comes after they have stopped is dropped.
 *
 * @param steps makes frames and starts sends
 * @param timer only wakes streams
 * @param blocking runs what may wait for a client: a ping, or a close
 */
record StreamThreads(ExecutorService steps, ScheduledExecutorService timer, ExecutorService blocking) {
    static StreamThreads start() {
        // More threads than cores, since a thread waits while its scene is being written.
        int threads = 2 * Runtime.getRuntime().availableProcessors();
        ThreadPoolExecutor.DiscardPolicy drop = new ThreadPoolExecutor.DiscardPolicy();
        return new StreamThreads(
                new ThreadPoolExecutor(
                        threads,
                        threads,
                        0,
                        TimeUnit.SECONDS,
                        new LinkedBlockingQueue<>(),
                        new CustomizableThreadFactory("stream-"),
                        drop),
                new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("stream-timer-"), drop),
                new ThreadPoolExecutor(
                        0,
                        Integer.MAX_VALUE,
                        1,
                        TimeUnit.MINUTES,
                        new SynchronousQueue<>(),
                        new CustomizableThreadFactory("stream-ping-"),
                        drop));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A wake-up has no result, and does not fail.
    void after(Duration wait, Runnable wakeUp) {
        timer.schedule(wakeUp, wait.toNanos(), TimeUnit.NANOSECONDS);
    }

    void stop() {
        List.of(timer, steps, blocking).forEach(ExecutorService::shutdownNow);
    }
}
