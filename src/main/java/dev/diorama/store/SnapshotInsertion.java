package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;
import static dev.diorama.store.Records.SNAPSHOT;

import dev.diorama.store.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Stores a snapshot a few parts at a time, so that writers get their turns in between. Part 0 goes last, and until then
 * no reader finds it. What a crash or another instance leaves unfinished is cleared away by the next newest snapshot, or
 * if it is of the past, by the next trimming.
 */
final class SnapshotInsertion {
    private static final int PARTS_AT_ONCE = 4;

    private final Database database;
    private final SceneHistory history;
    private final long revision;
    private final List<byte[]> pieces;
    private final long bytes;
    private final Predicate<SceneRow> isWanted;
    private final List<Long> stored = new ArrayList<>();
    private Runnable onceNewest = () -> {};
    private boolean isNewest;
    private boolean goesOn;

    SnapshotInsertion(
            Database database, SceneHistory history, long revision, List<byte[]> pieces, Predicate<SceneRow> isWanted) {
        this.database = database;
        this.history = history;
        this.revision = revision;
        this.pieces = pieces;
        this.bytes = Records.bytesOf(pieces);
        this.isWanted = isWanted;
    }

    /** Returns whether it has become the newest. If so, {@code finishing} has run in the transaction that made it that. */
    boolean runAsNewest(Runnable finishing) {
        onceNewest = finishing;
        run();
        return isNewest;
    }

    void run() {
        database.requireRoom(bytes);
        boolean unfinished = true;
        while (unfinished) {
            unfinished = step();
        }
    }

    /** Takes one transaction, and returns whether another is needed. */
    boolean step() {
        goesOn = false;
        history.grow(this::insertSome);
        return goesOn;
    }

    private long insertSome(Records records, SceneRow row) {
        Optional<Records.Header> edit = records.find(EDIT, revision);
        if (edit.isEmpty()
                || revision <= row.base()
                || records.find(SNAPSHOT, revision).isPresent()
                || !isWanted.test(row)) {
            return 0;
        }
        if (stored.isEmpty()) {
            records.delete(SNAPSHOT, revision, revision);
        } else if (!records.checksums(SNAPSHOT, revision).equals(stored)) {
            // Another instance has started on the same revision.
            return 0;
        }
        Records.Header header = new Records.Header(edit.get().revision(), bytes);
        int end = Math.min(pieces.size(), stored.size() + 1 + PARTS_AT_ONCE);
        for (int part = stored.size() + 1; part < end; part++) {
            stored.add(records.insertPart(SNAPSHOT, header, part, pieces, null));
        }
        goesOn = end < pieces.size();
        return goesOn ? 0 : finish(records, row, header);
    }

    private long finish(Records records, SceneRow row, Records.Header header) {
        records.insertPart(SNAPSHOT, header, 0, pieces, null);
        if (revision > row.snapshot()) {
            records.delete(SNAPSHOT, row.snapshot() + 1, revision - 1);
            database.update(
                    sql -> sql.sql("update scenes set snapshot = ?, snapshot_bytes = ?, tail_bytes = ? where id = ?")
                            .params(revision, bytes, records.bytes(EDIT, revision + 1, row.head()), row.id())
                            .update());
            onceNewest.run();
            isNewest = true;
        }
        return bytes;
    }
}
