package dev.diorama.service;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds one scene's large snapshot back until the collector has just run. Amid garbage, the check that its copy fits
 * would force a full collection, which stops every writer and viewer for longer than the copy does.
 */
final class SnapshotTiming {
    private static final long LARGE_BYTES = 16 << 20;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private record Wait(long collections, Instant until) {}

    private final InstantSource clock;
    private final LongSupplier collections;
    private @Nullable Wait wait;

    SnapshotTiming(InstantSource clock, LongSupplier collections) {
        this.clock = clock;
        this.collections = collections;
    }

    static long collectionsSoFar() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    /** For a snapshot that is due; {@code lastBytes} is the size of the one before it. Ask again while this is true. */
    boolean holdsBack(long lastBytes) {
        if (wait == null) {
            wait = new Wait(collections.getAsLong(), clock.instant().plus(PATIENCE));
        }
        boolean holds = lastBytes >= LARGE_BYTES
                && collections.getAsLong() == wait.collections()
                && clock.instant().isBefore(wait.until());
        if (!holds) {
            wait = null;
        }
        return holds;
    }
}
