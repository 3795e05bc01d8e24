package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.diorama.codec.Contents;
import dev.diorama.scene.change.IdList;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.Notifications;
import dev.diorama.store.format.StoredPoseColumns;
import dev.diorama.store.page.ScenePages;
import dev.diorama.store.token.TokenTable;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Commits writes. Among instances, the lock on a scene's row puts them in order: its holder first catches up with the
 * log, then applies its own edits, and appends them.
 */
@Component
public final class SceneLog {
    /** How many revisions may be answered ahead of the disk for each commit that waits for it. */
    private static final long RESERVED_AT_ONCE = 10_000;

    /** By a scene's number. Only its one writer touches a scene's map. */
    private final LoadingCache<Long, Map<IdList, Long>> idLists =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(10)).build(scene -> new WeakHashMap<>());

    private final long floor;
    private final SecureRandom random = new SecureRandom();
    private final Database database;
    private final Answers answers;
    private final Notifications notifications;
    private final Contents contents;
    private final ContentStore files;
    private final TrashTable trash;

    SceneLog(
            Database database,
            Answers answers,
            Notifications notifications,
            Contents contents,
            ContentStore files,
            TrashTable trash,
            RevisionFloor floor) {
        this.files = files;
        this.database = database;
        this.answers = answers;
        this.notifications = notifications;
        this.contents = contents;
        this.trash = trash;
        this.floor = floor.value;
    }

    /** Has {@code writer} fill a commit, and stores it. When this returns, it is committed. */
    public Commit commit(String scene, boolean waitForDisk, Consumer<Commit> writer) {
        Commit commit = store(scene, waitForDisk, writer);
        commit.rememberIdLists();
        return commit;
    }

    private Commit store(String scene, boolean waitForDisk, Consumer<Commit> writer) {
        if (database.isShared()) {
            return database.writeScene(
                    scene, waitForDisk, sql -> append(sql, filled(lock(sql, scene), writer), waitForDisk));
        }
        // The embedded store has one writer for all scenes, so the edits are applied before it is asked for.
        SceneRow row = database.queryBetweenWrites(sql -> SceneRow.find(sql, scene, false))
                .orElseGet(() -> SceneRow.unknown(scene, newNumber()));
        Commit commit = filled(row, writer);
        if (commit.move instanceof Commit.ToTrash) {
            database.free(true, sql -> append(sql, commit, true));
        } else if (!commit.isEmpty()) {
            database.requireRoom(commit.bytes());
            database.write(waitForDisk || !row.hasReserved(commit.lastRevision()), sql -> {
                if (row.head() == 0) {
                    insert(sql, row);
                }
                return append(sql, commit, waitForDisk);
            });
        }
        return commit;
    }

    private Commit filled(SceneRow row, Consumer<Commit> writer) {
        Commit commit = new Commit(row, floor, idLists.get(row.number()), answers, trash, known -> {
            if (!row.present() || (known != null && known.revision() == row.head())) {
                return row.present() ? known : null;
            }
            // The row is read again, since compaction may have moved its base.
            return database.read(
                            known == null,
                            sql -> SceneRow.find(sql, row.id(), false)
                                    .map(now -> new SceneLoader(sql, now, contents).catchUp(known)))
                    .orElse(null);
        });
        writer.accept(commit);
        return commit;
    }

    private SceneRow lock(JdbcClient sql, String scene) {
        return SceneRow.find(sql, scene, true).orElseGet(() -> {
            insert(sql, SceneRow.unknown(scene, newNumber()));
            return lock(sql, scene);
        });
    }

    private static void insert(JdbcClient sql, SceneRow row) {
        sql.sql(
                        "insert into scenes (id, number, present, head, reserved, reserved_in, base, snapshot, snapshot_bytes,"
                                + " tail_bytes, bytes) values (?, ?, false, 0, 0, 0, 0, 0, 0, 0, 0) on conflict (id) do nothing")
                .params(row.id(), row.number())
                .update();
    }

    private Commit append(JdbcClient sql, Commit commit, boolean waitForDisk) {
        SceneRow row = commit.before;
        if (commit.isEmpty()) {
            if (row.head() == 0) {
                sql.sql("delete from scenes where id = ?").param(row.id()).update();
            }
            return commit;
        }
        String scope = Answers.scopeOf(row.number());
        if (commit.move instanceof Commit.ToTrash deletion) {
            trash.moveIn(row, commit.lastRevision(), newNumber(), deletion.purges());
            TokenTable.forgetScene(sql, row.id());
            scope = row.id();
        } else if (commit.move instanceof Commit.FromTrash restore) {
            scope = Answers.scopeOf(trash.moveOut(restore.entry(), row.id(), commit.lastRevision(), restore.author()));
        } else {
            Records records = new Records(sql, row);
            long bytes = commit.edits.stream()
                    .mapToLong(edit -> insert(records, edit, commit))
                    .sum();
            sql.sql("update scenes set present = true, head = ?, bytes = bytes + ?, tail_bytes = tail_bytes + ?,"
                            + " summary = null, unsettled = ? where id = ?")
                    .params(commit.lastRevision(), bytes, bytes, commit.runsPhysics, row.id())
                    .update();
            new Pins(sql, files, row.number()).update(commit.pins, commit.mentions);
            new ScenePages(sql, files.pages, row.number()).addEdits(commit.pages, commit.pageEnds);
        }
        if (!waitForDisk && !row.hasReserved(commit.lastRevision())) {
            reserve(sql, row, commit.lastRevision() + RESERVED_AT_ONCE);
        }
        commit.names.forEach((id, hash) -> sql.sql("insert into assets values (?, ?) on conflict do nothing")
                .params(id, hash)
                .update());
        if (commit.undoesAfter != null) {
            answers.markUndone(scope, commit.undoesAfter);
        }
        for (Commit.Answer answer : commit.answers.values()) {
            answers.keep(scope, answer.request(), answer.text(), answer.revision());
        }
        notifications.announce(sql, row.id());
        return commit;
    }

    /** A list that was stored before is looked for all the same: compaction or a crash may have taken it. */
    private static long insert(Records records, Commit.Edit edit, Commit commit) {
        Revision revision = edit.revision();
        if (edit.ids() == null) {
            return records.insert(EDIT, revision, edit.pieces());
        }
        long storedAt = commit.idsStoredAt(edit.ids().list());
        long listBytes = storedAt != revision.number() && records.has(Records.ID_LIST, storedAt)
                ? 0
                : records.insert(
                        Records.ID_LIST,
                        new Revision(storedAt, 0, revision.committedAt(), revision.time(), false, false, null),
                        StoredPoseColumns.encodeIds(edit.ids().list()));
        return listBytes
                + records.insert(
                        EDIT,
                        revision,
                        edit.pieces(),
                        new Records.Poses(storedAt, edit.ids().onlyColumns()));
    }

    /** The reservation itself must reach the disk, or a crash could take it along with the revisions that it covers. */
    private void reserve(JdbcClient sql, SceneRow row, long upTo) {
        if (database.isShared()) {
            sql.sql("set local synchronous_commit = on").update();
        }
        sql.sql("insert into run values (1, ?) on conflict do nothing")
                .param(newNumber())
                .update();
        sql.sql("update scenes set reserved = ?, reserved_in = (select name from run) where id = ?")
                .params(upTo, row.id())
                .update();
    }

    private long newNumber() {
        return random.nextLong(1, Long.MAX_VALUE);
    }
}
