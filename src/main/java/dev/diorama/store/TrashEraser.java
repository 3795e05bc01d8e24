package dev.diorama.store;

import dev.diorama.guard.Refusal;
import dev.diorama.store.database.Database;
import dev.diorama.store.page.ScenePages;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Erases scenes from the trash. That takes many short transactions, so that other writers get their turns and a full
 * disk has room for each. Any instance finishes what another has begun.
 */
@Component
public final class TrashEraser {
    private static final Logger LOG = LoggerFactory.getLogger(TrashEraser.class);
    private static final long BYTES_AT_ONCE = 1 << 20;
    private static final int ROWS_AT_ONCE = 2000;
    /** No scene's name has a slash, and the scopes of scenes are numbers. */
    private static final String ANSWER_SCOPE = "/trash";

    private record Part(int kind, long revision, int part, long bytes) {}

    private final Database database;
    private final TrashTable trash;
    private final ContentStore files;
    private final Answers answers;

    TrashEraser(Database database, TrashTable trash, ContentStore files, Answers answers) {
        this.files = files;
        this.database = database;
        this.trash = trash;
        this.answers = answers;
        database.whenShortOfRoom(this::eraseOldestFor);
    }

    /** {@code check} is shown the entry, and may refuse. */
    public void erase(String id, Answers.@Nullable Request once, Consumer<TrashTable.Entry> check) {
        database.free(true, sql -> {
            if (once == null || answers.findAndHold(ANSWER_SCOPE, once).isEmpty()) {
                check.accept(trash.find(id).orElseThrow(() -> TrashTable.missing(id)));
                if (!condemn(id)) {
                    throw TrashTable.missing(id);
                }
                if (once != null) {
                    answers.keep(ANSWER_SCOPE, once, "", 0);
                }
            }
            return true;
        });
        finish(id);
    }

    /** Erases what was purged under this name. */
    public void erasePurged(String scene) {
        ids("where erasing and scene = ?", scene).forEach(this::finish);
    }

    /** Erases what has had its time, and what an instance that ended has left half erased. */
    public void eraseDue() {
        for (String id : ids("where erasing or deleted_at <= ?", trash.expiredUpTo())) {
            condemn(id);
            finish(id);
        }
    }

    /** Erases the oldest entries for as long as the disk is short. */
    public void relieveDisk() {
        boolean mayHelp = true;
        while (mayHelp) {
            mayHelp = database.isShortOfRoom() && eraseOldestFor(0);
        }
    }

    /** Erases the oldest entry, unless the whole trash is less than what is missing. Returns whether it did. */
    private boolean eraseOldestFor(long missingBytes) {
        Optional<String> oldest =
                ids("where (select sum(" + TrashTable.OWN_BYTES + ") from trash) >= ?", missingBytes).stream()
                        .findFirst();
        oldest.ifPresent(id -> {
            trash.find(id)
                    .ifPresent(entry -> LOG.warn(
                            "The disk is short of room, so scene {} leaves the trash early.",
                            Refusal.quote(entry.scene())));
            condemn(id);
            finish(id);
            files.dropUnused();
        });
        return oldest.isPresent();
    }

    private List<String> ids(String condition, Object parameter) {
        return database.query(sql -> sql.sql("select id from trash " + condition + " order by id")
                .param(parameter)
                .query((row, index) -> row.getString(1))
                .list());
    }

    /** Returns whether the entry could have been restored until now. */
    private boolean condemn(String id) {
        return database.free(
                true,
                sql -> sql.sql("update trash set erasing = true where id = ? and not erasing")
                                .param(id)
                                .update()
                        > 0);
    }

    private void finish(String id) {
        boolean unfinished = true;
        while (unfinished) {
            unfinished = database.free(
                    false,
                    sql -> sql.sql("select number from trash where id = ? and erasing"
                                    + (database.isShared() ? " for update" : ""))
                            .param(id)
                            .query((row, index) -> row.getLong(1))
                            .optional()
                            .map(number -> eraseSome(sql, number))
                            .orElse(false));
        }
        files.pages.dropUnused();
    }

    /** Returns whether more is left. */
    private boolean eraseSome(JdbcClient sql, long number) {
        List<Part> newest = sql.sql("select kind, revision, part, length(body) from records where scene = ?"
                        + " order by kind desc, revision desc, part desc limit " + ROWS_AT_ONCE)
                .param(number)
                .query((row, index) -> new Part(row.getInt(1), row.getLong(2), row.getInt(3), row.getLong(4)))
                .list();
        if (newest.isEmpty()) {
            if (new ScenePages(sql, files.pages, number).releaseSome()) {
                return true;
            }
            new Pins(sql, files, number).dropAll();
            sql.sql("delete from trash where number = ?").param(number).update();
            return false;
        }
        int count = 0;
        for (long bytes = 0; count < newest.size() && bytes < BYTES_AT_ONCE; count++) {
            bytes += newest.get(count).bytes();
        }
        Part last = newest.get(count - 1);
        sql.sql("delete from records where scene = ? and (kind, revision, part) >= (?, ?, ?)")
                .params(number, last.kind(), last.revision(), last.part())
                .update();
        return true;
    }
}
