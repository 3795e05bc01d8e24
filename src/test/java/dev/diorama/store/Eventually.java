package dev.diorama.store;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** Waits for what happens in the background, with patience enough for a busy machine. */
final class Eventually {
    private Eventually() {}

    static void holds(Callable<Boolean> condition) {
        Awaitility.await().atMost(Duration.ofMinutes(2)).until(condition);
    }

    /** A scene is summarised once compaction has nothing more to do. */
    static void compacted(TestStore store, String scene) {
        holds(() -> store.sql("select count(*) from scenes where summary is not null and id = '" + scene + "'") == 1);
    }
}
