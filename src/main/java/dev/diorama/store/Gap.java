package dev.diorama.store;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The revisions between two whole ones, which have kept only their poses and joints. What they did to meshes and images is in the
 * record of {@code end}, so until then these are as they were at {@code after}.
 *
 * @param bytes about what the records in between count for
 */
record Gap(long after, long end, long bytes) {
    /** By their ends, which lie in this range. */
    static NavigableMap<Long, Gap> endingIn(Records records, long from, long to) {
        NavigableMap<Long, Gap> gaps = new TreeMap<>();
        records.forEach(Records.GAP, from, to, (stored, pieces) -> {
            gaps.put(
                    stored.number(), new Gap(stored.previous(), stored.number(), new RecordReader(pieces).longCount()));
            return true;
        });
        return gaps;
    }

    /** The whole revision before the gap that this one is in; empty if it is in none. */
    static Optional<Long> wholeBefore(Records records, long revision) {
        return records.oldest(Records.GAP, revision + 1, Long.MAX_VALUE, 1).stream()
                .map(gap -> gap.revision().previous())
                .filter(after -> after < revision)
                .findFirst();
    }

    /** Returns the bytes that it counts for. */
    long insert(Records records) {
        return records.insert(
                Records.GAP,
                new Revision(end, after, Instant.EPOCH, 0, false, false, null),
                new RecordWriter().count(bytes).finish());
    }
}
