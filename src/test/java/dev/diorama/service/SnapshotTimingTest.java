package dev.diorama.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class SnapshotTimingTest {
    private static final long LARGE = 50 << 20;

    private long seconds;
    private long collections;
    private final SnapshotTiming timing = new SnapshotTiming(() -> Instant.ofEpochSecond(seconds), () -> collections);

    @Test
    void aSmallSnapshotIsNeverHeldBack() {
        assertThat(timing.holdsBack(1 << 20)).isFalse();
    }

    @Test
    void eachLargeOneWaitsForACollectionOfItsOwn() {
        for (int snapshot = 0; snapshot < 2; snapshot++) {
            collections++;
            assertThat(timing.holdsBack(LARGE)).isTrue();
            collections++;
            assertThat(timing.holdsBack(LARGE)).isFalse();
        }
    }

    @Test
    void itWaitsAMinuteAtMost() {
        assertThat(timing.holdsBack(LARGE)).isTrue();
        seconds = 59;
        assertThat(timing.holdsBack(LARGE)).isTrue();
        seconds = 60;
        assertThat(timing.holdsBack(LARGE)).isFalse();
    }
}
