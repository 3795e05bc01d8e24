package dev.diorama.web.stream;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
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
 * @param blocking runs what may wait: those steps, a ping, or a close
 */
record StreamThreads(SceneLanes steps, ScheduledExecutorService timer, ExecutorService blocking) {
    static StreamThreads start() {
        ThreadPoolExecutor.DiscardPolicy drop = new ThreadPoolExecutor.DiscardPolicy();
        // The limit on viewers bounds it.
        ExecutorService blocking = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                new CustomizableThreadFactory("stream-"),
                drop);
        return new StreamThreads(
                new SceneLanes(blocking),
                new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("stream-timer-"), drop),
                blocking);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A wake-up has no result, and does not fail.
    void after(Duration wait, Runnable wakeUp) {
        timer.schedule(wakeUp, wait.toNanos(), TimeUnit.NANOSECONDS);
    }

    void stop() {
        List.of(timer, blocking).forEach(ExecutorService::shutdownNow);
    }
}
