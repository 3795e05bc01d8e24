package dev.diorama.guard;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends a process whose heap has run out in spite of the budget, so that its supervisor starts a sound one. Left alone it
 * would collect garbage for ever, or go on without the threads that the error killed. All that was answered is stored.
 *
 * <p>One large array that finds no gap does not count: only its own request fails. That is why this is used, and not
 * {@code -XX:+ExitOnOutOfMemoryError}.
 */
public final class HeapWatch {
    /** As the JVM's own option gives. */
    private static final int EXIT_STATUS = 3;

    private static final long BETWEEN_SAMPLES = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LONGEST_THRASHING = TimeUnit.SECONDS.toNanos(10);
    private static final double THRASHING_TIME_SHARE = 0.8;
    private static final double THRASHING_HEAP_SHARE = 0.9;

    // Made now, since there will be no memory for them then.
    private static final byte[] LAST_WORDS =
            "Diorama ran out of memory, and ends. No acknowledged write is lost. Raise the Java heap with -Xmx.\n"
                    .getBytes(StandardCharsets.UTF_8);
    private static final FileOutputStream STANDARD_ERROR = new FileOutputStream(FileDescriptor.err);

    private HeapWatch() {}

    public static void start() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (failure instanceof OutOfMemoryError) {
                end();
            }
            System.getLogger(HeapWatch.class.getName())
                    .log(System.Logger.Level.ERROR, "The thread " + thread.getName() + " failed", failure);
        });
        // The first use loads the classes that halting needs.
        Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
        Thread watch = new Thread(HeapWatch::watch, "heap-watch");
        watch.setDaemon(true);
        watch.start();
    }

    private static void watch() {
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
        Runtime runtime = Runtime.getRuntime();
        long soundAt = System.nanoTime();
        long pausedThen = pausedNanos(collectors);
        while (true) {
            LockSupport.parkNanos(BETWEEN_SAMPLES);
            long now = System.nanoTime();
            long paused = pausedNanos(collectors);
            if (paused - pausedThen < (now - soundAt) * THRASHING_TIME_SHARE
                    || runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() * THRASHING_HEAP_SHARE) {
                soundAt = now;
                pausedThen = paused;
            } else if (now - soundAt > LONGEST_THRASHING) {
                end();
            }
        }
    }

    private static long pausedNanos(List<GarbageCollectorMXBean> collectors) {
        long millis = 0;
        for (int i = 0; i < collectors.size(); i++) {
            millis += collectors.get(i).getCollectionTime();
        }
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    private static void end() {
        try {
            STANDARD_ERROR.write(LAST_WORDS);
        } catch (IOException nobodyReads) {
            // The exit status says it too.
        } finally {
            Runtime.getRuntime().halt(EXIT_STATUS);
        }
    }
}
