package dev.diorama.store;

import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.StoreSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The deleted scenes that can be restored. A scene's records and pins stay where they are, under its number, so a move
 * in or out changes two rows whatever the scene's size.
 */
@Component
public final class TrashTable {
    /** The columns that go with a scene from one table to the other. */
    private static final String CARRIED = "number, head, base, snapshot, snapshot_bytes, tail_bytes, bytes, summary";

    /** Those of an entry's records and pages. */
    static final String OWN_BYTES = "bytes + (select coalesce(sum(pages.bytes), 0) from pages"
            + " where name in (select page from scene_pages where scene_pages.scene = trash.number))";

    private static final String AFTER_ALL_IDS = "g";
    private static final String RESTORABLE = " from trash where not erasing and deleted_at > ?";
    private static final String ENTRY =
            "select id, scene, deleted_at, " + OWN_BYTES + " + (select coalesce(sum(contents.bytes), 0)"
                    + " from contents where hash in (select hash from pins where pins.scene = trash.number and ended is null))";

    /** {@code bytes} counts the scene's history and the files that it uses. */
    public record Entry(String id, String scene, Instant deletedAt, long bytes) {}

    private final Database database;
    private final Clock clock;
    private final Duration keptFor;

    TrashTable(Database database, Clock clock, StoreSettings settings) {
        this.database = database;
        this.clock = clock;
        this.keptFor = settings.trashTime();
        if (keptFor.isNegative()) {
            throw Refusal.invalid("diorama.trash-time cannot be negative.");
        }
    }

    public static Refusal missing(String id) {
        return Refusal.missing("There is nothing with the id " + Refusal.quote(id) + " in the trash.");
    }

    /** Newest first, from the entry {@code from} on. */
    public List<Entry> list(@Nullable String from, int limit) {
        return entries(" and id <= ? order by id desc limit " + limit, from == null ? AFTER_ALL_IDS : from);
    }

    /** The scene that has the answer to this request, if it still exists. */
    public Optional<String> sceneRestoredBy(Answers.Request request) {
        return database.query(sql -> sql.sql("select id from scenes join answers on scope = '/' || number"
                        + " where present and restored > 0 and request_key = ? and fingerprint = ? limit 1")
                .params(request.key(), request.fingerprint())
                .query((row, index) -> row.getString(1))
                .optional());
    }

    public Optional<Entry> find(String id) {
        return entries(" and id = ?", id).stream().findFirst();
    }

    private List<Entry> entries(String condition, String id) {
        // PostgreSQL fails on a NUL.
        return database.query(sql -> sql.sql(ENTRY + RESTORABLE + condition)
                .params(expiredUpTo(), id.replace('\0', ' '))
                .query((row, index) -> new Entry(
                        row.getString(1), row.getString(2), Instant.ofEpochMilli(row.getLong(3)), row.getLong(4)))
                .list());
    }

    /** What was deleted at this millisecond or before has had its time. */
    long expiredUpTo() {
        return clock.millis() - keptFor.toMillis();
    }

    /** Frees the scene's name, which goes on from {@code revision} with a new number. */
    void moveIn(SceneRow scene, long revision, long newNumber, boolean erasing) {
        Instant now = clock.instant();
        String id = Ids.generate(now);
        database.update(sql -> {
            sql.sql("insert into trash (id, scene, deleted_at, erasing, " + CARRIED + ") select ?, id, ?, ?, " + CARRIED
                            + " from scenes where id = ?")
                    .params(id, now.toEpochMilli(), erasing, scene.id())
                    .update();
            sql.sql("update scenes set present = false, number = ?, head = ?, base = 0, snapshot = 0,"
                            + " snapshot_bytes = 0, tail_bytes = 0, bytes = 0, summary = null where id = ?")
                    .params(newNumber, revision, scene.id())
                    .update();
        });
    }

    /** Returns the entry's newest revision. Other instances wait for the entry until this transaction ends. */
    long holdForRestoring(String id) {
        return database.query(sql -> sql.sql(
                                "select head" + RESTORABLE + " and id = ?" + (database.isShared() ? " for update" : ""))
                        .params(expiredUpTo(), id)
                        .query((row, index) -> row.getLong(1))
                        .optional())
                .orElseThrow(() -> missing(id));
    }

    /** Gives the entry's scene a name that is free, and returns the scene's number. */
    long moveOut(String id, String name, long revision, @Nullable String author) {
        return database.write(true, sql -> {
            // On SQLite this is the first read under the lock.
            holdForRestoring(id);
            // Its physics may be running. If it is not, whoever looks at it first settles it.
            sql.sql("update scenes set present = true, unsettled = true, (" + CARRIED + ") = (select " + CARRIED
                            + " from trash where id = ?) where id = ?")
                    .params(id, name)
                    .update();
            sql.sql("delete from trash where id = ?").param(id).update();
            SceneRow scene = SceneRow.find(sql, name, false).orElseThrow();
            scene.appendRestoration(sql, revision, clock.instant(), author);
            nameAssetsAgain(sql, scene);
            return scene.number();
        });
    }

    /** An asset that was deleted meanwhile comes back, with the newest of the files that the scene uses by its id. */
    private static void nameAssetsAgain(JdbcClient sql, SceneRow scene) {
        sql.sql(
                        "insert into assets (id, hash) select asset, pins.hash from pins join contents on contents.hash = pins.hash"
                                + " where scene = ? and ended is null order by asset, stored_at desc on conflict do nothing")
                .param(scene.number())
                .update();
    }
}
