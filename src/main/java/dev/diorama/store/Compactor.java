package dev.diorama.store;

import dev.diorama.codec.Contents;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.StoreSettings;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Bounds the time that a scene takes to load, with snapshots, and the room that it takes, by giving up history: the
 * least useful first. Each step is a short transaction that leaves the store whole, and any instance may take it.
 */
@Component
public final class Compactor {
    private static final long LOG_BETWEEN_SNAPSHOTS = 16 << 20;
    /** Compaction starts below the limit, since the log grows on meanwhile, and goes further so that it runs seldom. */
    private static final double START_SHARE = 0.8;

    private static final double TARGET_SHARE = 0.65;
    private static final int INTOLERABLE_MULTIPLE = 2;
    /** Meshes and images thin first, to one version in each of these spans in turn, while all poses stay. */
    private static final List<Duration> BULK_SPANS = List.of(
            Duration.ofSeconds(1),
            Duration.ofSeconds(10),
            Duration.ofMinutes(1),
            Duration.ofMinutes(10),
            Duration.ofHours(1));
    /** Then live revisions thin to one in each of these spans, in turn, for as long as more room is needed. */
    private static final List<Duration> SPANS = List.of(Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofDays(1));

    private final Database database;
    private final Contents contents;
    private final ContentStore files;
    private final long limit;

    Compactor(Database database, Contents contents, ContentStore files, StoreSettings settings) {
        this.files = files;
        this.database = database;
        this.contents = contents;
        this.limit = settings.historySize().toBytes();
    }

    /** A snapshot waits for as much log as it is large itself, so snapshots at most double what is written. */
    public boolean needsSnapshot(SceneRow row) {
        return row.tailBytes() > usualTail(row);
    }

    private long usualTail(SceneRow row) {
        return Math.max(row.snapshotBytes(), Math.min(LOG_BETWEEN_SNAPSHOTS, limit / 8));
    }

    /**
     * Keeps a snapshot, unless another instance was quicker or its revision is gone. Returns whether it did.
     *
     * @param meshes those that the snapshot holds or names
     * @param isUrgent whether it is wanted however short the log since the last one is
     */
    public boolean keepSnapshot(
            String scene, long revision, List<byte[]> pieces, Collection<MeshSource> meshes, boolean isUrgent) {
        SceneHistory history = new SceneHistory(database, files, scene);
        return new SnapshotInsertion(
                        database,
                        history,
                        revision,
                        pieces,
                        row -> revision >= row.restored()
                                && revision > row.snapshot()
                                && (isUrgent || needsSnapshot(row)))
                .runAsNewest(() -> history.pages().addSnapshot(revision, meshes));
    }

    /** Nothing after the newest snapshot is touched, so the newest state is always kept, whatever its size.
     *
     * @param snapshotsWork whether the writes that come meanwhile can be left to the next compaction */
    public void compact(SceneRow row, boolean snapshotsWork) {
        SceneHistory history = new SceneHistory(database, files, row.id());
        if (row.base() >= row.snapshot() || history.bytes() <= limit * START_SHARE || !new Surveying(history).run()) {
            return;
        }
        if (snapshotsWork) {
            history.countTailUpTo(usualTail(row));
        }
        try {
            makeRoom(history);
        } finally {
            history.releasePages();
        }
    }

    private void makeRoom(SceneHistory history) {
        long target = (long) (limit * TARGET_SHARE);
        BULK_SPANS.forEach(span -> new Shedding(history, target, span).run());
        HistoryThinning thinning = new HistoryThinning(history, target);
        SPANS.forEach(thinning::run);
        boolean thinned = true;
        while (thinned) {
            thinned = thinning.run(Duration.ofMillis(Long.MAX_VALUE));
        }
        Trimming trimming = new Trimming(database, history, contents, target, INTOLERABLE_MULTIPLE * limit);
        trimming.dropSpareSnapshots();
        trimming.dropOldest();
    }
}
