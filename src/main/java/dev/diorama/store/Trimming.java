package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;
import static dev.diorama.store.Records.SNAPSHOT;

import dev.diorama.codec.Contents;
import dev.diorama.guard.Refusal;
import dev.diorama.store.Records.Header;
import dev.diorama.store.database.Database;
import dev.diorama.store.format.Encoder;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** Frees room when thinning has not freed enough: first what only speeds up reading the past, then the past itself. */
final class Trimming {
    private static final int RECORDS_AT_ONCE = 200;

    private final Database database;
    private final SceneHistory history;
    private final Contents contents;
    private final long target;
    /** Past this size the history gives way even if there is no memory to keep a part of it. */
    private final long intolerable;

    Trimming(Database database, SceneHistory history, Contents contents, long target, long intolerable) {
        this.database = database;
        this.history = history;
        this.contents = contents;
        this.target = target;
        this.intolerable = intolerable;
    }

    /** Those between the base and the newest: the revisions around them can be built from the log alone. */
    void dropSpareSnapshots() {
        List<Header> spare = history.read((records, row) ->
                        records.oldest(SNAPSHOT, row.base() + 1, row.snapshot() - 1, Integer.MAX_VALUE))
                .orElse(List.of());
        for (int i = 0; i < spare.size() && history.exceeds(target); i++) {
            long revision = spare.get(i).number();
            history.change((records, row) -> revision > row.base() ? -records.delete(SNAPSHOT, revision, revision) : 0);
        }
    }

    void dropOldest() {
        // What an interrupted trimming left behind goes first.
        deleteBeforeBase();
        history.row().filter(row -> history.exceeds(target)).ifPresent(row -> {
            long cut = cut(row);
            try (Spool spool = new Spool()) {
                Optional<List<byte[]>> snapshot = cut == row.snapshot() ? Optional.empty() : snapshotAt(cut, spool);
                // Until the base has moved there, it is a spare snapshot like any other.
                snapshot.ifPresent(pieces -> new SnapshotInsertion(database, history, cut, pieces, now -> true).run());
                moveBase(snapshot.isPresent() ? cut : row.snapshot());
            }
            deleteBeforeBase();
        });
    }

    /** The oldest revision that can stay. A new base takes the place of the old one, if there was one. */
    private long cut(SceneRow row) {
        NavigableMap<Long, Long> files = history.supersededBytes();
        long excess = history.excess(target) + (row.base() == 0 ? row.snapshotBytes() : 0);
        long cut = row.base();
        for (List<Header> edits = history.editsAfter(cut); !edits.isEmpty(); edits = history.editsAfter(cut)) {
            for (Header edit : edits) {
                excess -= edit.bytes()
                        + files.subMap(cut, false, edit.number(), true).values().stream()
                                .mapToLong(Long::longValue)
                                .sum();
                cut = edit.number();
                if (excess <= 0) {
                    return cut;
                }
            }
        }
        return row.snapshot();
    }

    /**
     * With no memory for a second graph this refuses, since that may pass. It is empty only once the wait has gone on
     * too long, and then all history before the newest snapshot must go.
     */
    private Optional<List<byte[]>> snapshotAt(long revision, Spool spool) {
        try {
            return database.readAtLength(sql -> history.row()
                    .map(row -> Encoder.snapshot(
                            new SceneLoader(sql, row, contents).load(revision).rows(), spool)));
        } catch (Refusal refusal) {
            if (!refusal.is(Refusal.Reason.SHORT_OF_MEMORY) || history.bytes() <= intolerable) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    /** Does nothing if the revision has no snapshot, which another instance may have taken away. */
    private void moveBase(long revision) {
        history.change((records, row) -> {
            Optional<Revision> edit = records.find(EDIT, revision).map(Header::revision);
            boolean hasSnapshot = records.find(SNAPSHOT, revision).isPresent();
            if (edit.isEmpty()
                    || revision <= row.base()
                    || !hasSnapshot
                    || Gap.wholeBefore(records, revision).isPresent()) {
                return 0;
            }
            records.deleteUnfinished(SNAPSHOT, 0, row.snapshot());
            database.update(sql -> sql.sql("update scenes set base = ? where id = ?")
                    .params(revision, row.id())
                    .update());
            history.pins().dropEndedBy(revision);
            // The base's own edit stays only as its entry in the list of revisions.
            return -records.delete(EDIT, revision, revision)
                    + records.insert(EDIT, edit.get().after(Revision.NOT_KEPT), List.of(new byte[0]));
        });
    }

    private void deleteBeforeBase() {
        for (int kind : new int[] {EDIT, SNAPSHOT, Records.GAP}) {
            for (List<Header> old = beforeBase(kind); !old.isEmpty(); old = beforeBase(kind)) {
                long last = old.get(old.size() - 1).number();
                history.change((records, row) -> -records.delete(kind, 0, Math.min(last, row.base() - 1)));
            }
        }
        history.change((records, row) -> -records.deleteUnusedIdLists(row.base()));
    }

    private List<Header> beforeBase(int kind) {
        return history.read((records, row) -> records.oldest(kind, 0, row.base() - 1, RECORDS_AT_ONCE))
                .orElse(List.of());
    }
}
