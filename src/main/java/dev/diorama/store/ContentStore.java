package dev.diorama.store;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.store.database.Database;
import dev.diorama.store.page.PageTable;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Uploaded files, each kept once for as long as an asset names it or a kept revision uses it. A file is stored and
 * erased in short transactions, so that other writers get their turns.
 */
@Component
public final class ContentStore {
    private static final int PART_BYTES = 1 << 18;
    private static final int PARTS_FETCHED = 16;
    private static final int PARTS_STORED_AT_ONCE = 16;
    private static final int PARTS_ERASED_AT_ONCE = 4;

    /** Content that was just stored is spared, since what will use it may still be on its way. */
    private static final Duration NEW_SPARED_FOR = Duration.ofHours(1);

    /** A write that has looked a file up, or an upload between two of its steps, has this long to go on. */
    private static final Duration SPARED_BRIEFLY_FOR = Duration.ofSeconds(30);

    /** {@code description} is what is told of the file without reading it again. */
    public record Content(String hash, long bytes, String description) {}

    /** Those that were made of a file go with it. */
    final PageTable pages;

    private final Database database;
    private final Clock clock;

    ContentStore(Database database, PageTable pages, Clock clock) {
        this.pages = pages;
        this.database = database;
        this.clock = clock;
    }

    public Optional<Content> withHash(String hash) {
        return content("?", hash);
    }

    /** {@code hash} is an SQL expression with one parameter. */
    Optional<Content> content(String hash, String parameter) {
        // This may be any text from a body, and PostgreSQL fails on a NUL.
        if (parameter.indexOf(0) >= 0) {
            return Optional.empty();
        }
        return database.query(
                sql -> sql.sql("select hash, bytes, description from contents where complete and hash = " + hash)
                        .param(parameter)
                        .query((row, index) -> new Content(row.getString(1), row.getLong(2), row.getString(3)))
                        .optional());
    }

    public byte[] file(String hash) {
        return database.readAtLength(sql -> {
            long bytes = withHash(hash).orElseThrow(() -> damaged(hash)).bytes();
            Memory.reserve(bytes, "Loading an asset");
            ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(bytes));
            RowCallbackHandler append = row -> {
                byte[] part = row.getBytes(1);
                file.put(part, 0, Math.min(part.length, file.remaining()));
            };
            sql.sql("select body from content_parts where hash = ? order by part")
                    .param(hash)
                    .withFetchSize(PARTS_FETCHED)
                    .query(append);
            if (!ContentHash.of(file.array()).equals(hash)) {
                throw damaged(hash);
            }
            return file.array();
        });
    }

    public void keep(String hash, byte[] file, String description) {
        Content content = new Content(hash, file.length, description);
        try {
            if (withHash(hash).isEmpty()) {
                database.requireRoom(file.length);
            }
            boolean complete = false;
            while (!complete) {
                Caller.current().requirePresent();
                complete = database.write(false, sql -> keepSome(sql, content, file));
            }
        } catch (Refusal refusal) {
            database.free(
                    false,
                    sql -> sql.sql("update contents set review_at = 0 where hash = ? and not complete")
                            .param(hash)
                            .update());
            throw refusal;
        }
    }

    /** Parts come from the first on and go from the last back, so their number says where to go on. */
    private boolean keepSome(JdbcClient sql, Content content, byte[] file) {
        String hash = content.hash();
        sql.sql(
                        "insert into contents (hash, stored_at, bytes, description, complete) values (?, ?, ?, ?, false)"
                                + " on conflict (hash) do update set stored_at = excluded.stored_at, description = excluded.description")
                .params(hash, clock.millis(), file.length, content.description())
                .update();
        long from = (long) parts(sql, hash) * PART_BYTES;
        for (int i = 0; i < PARTS_STORED_AT_ONCE && from < file.length; i++, from += PART_BYTES) {
            byte[] part = Arrays.copyOfRange(file, (int) from, (int) Math.min(file.length, from + PART_BYTES));
            sql.sql("insert into content_parts values (?, ?, ?)")
                    .params(hash, from / PART_BYTES, part)
                    .update();
        }
        boolean complete = from >= file.length;
        sql.sql("update contents set complete = ?, review_at = ? where hash = ?")
                .params(complete, clock.millis() + (complete ? NEW_SPARED_FOR : SPARED_BRIEFLY_FOR).toMillis(), hash)
                .update();
        return complete;
    }

    private static int parts(JdbcClient sql, String hash) {
        return sql.sql("select coalesce(max(part) + 1, 0) from content_parts where hash = ?")
                .param(hash)
                .query(Integer.class)
                .single();
    }

    /** The file's size, if it is there. It stays until this transaction ends. */
    Optional<Long> hold(String hash) {
        return database.query(sql -> sql.sql("select bytes from contents where hash = ? and complete"
                        + (database.isShared() ? " for key share" : ""))
                .param(hash)
                .query((row, index) -> row.getLong(1))
                .optional());
    }

    /** For a file that has lost a user, and may have had no other. */
    void reviewNow(String hash) {
        review(hash, Duration.ZERO);
    }

    /** As {@link #reviewNow}, for a file that a write may just have looked up. */
    public void reviewSoon(String hash) {
        review(hash, SPARED_BRIEFLY_FOR);
    }

    private void review(String hash, Duration after) {
        database.free(
                false,
                sql -> sql.sql("update contents set review_at = ? where hash = ?")
                        .params(clock.millis() + after.toMillis(), hash)
                        .update());
    }

    /** Erases the files and pages that are due for review and that nothing needs. */
    public void dropUnused() {
        database.query(sql -> sql.sql("select hash from contents where review_at <= ?")
                        .param(clock.millis())
                        .query((row, index) -> row.getString(1))
                        .list())
                .forEach(this::dropIfUnused);
        pages.dropUnused();
    }

    void dropIfUnused(String hash) {
        boolean unfinished = true;
        while (unfinished) {
            unfinished = database.free(false, sql -> dropSome(sql, hash));
        }
    }

    /** Returns whether more is left. */
    private boolean dropSome(JdbcClient sql, String hash) {
        if (sql.sql("select 1 from contents where hash = ? and review_at <= ?"
                        + (database.isShared() ? " for update skip locked" : ""))
                .params(hash, clock.millis())
                .query()
                .listOfRows()
                .isEmpty()) {
            return false;
        }
        if (sql.sql(
                                "update contents set review_at = null where hash = ? and (exists (select 1 from assets where assets.hash = contents.hash)"
                                        + " or exists (select 1 from pins where pins.hash = contents.hash))")
                        .param(hash)
                        .update()
                > 0) {
            return false;
        }
        int left = parts(sql, hash) - PARTS_ERASED_AT_ONCE;
        sql.sql("delete from content_parts where hash = ? and part >= ?")
                .params(hash, left)
                .update();
        if (left <= 0) {
            pages.releaseFile(sql, hash);
        }
        sql.sql(
                        left > 0
                                ? "update contents set complete = false where hash = ?"
                                : "delete from contents where hash = ?")
                .param(hash)
                .update();
        return left > 0;
    }

    private static Refusal damaged(String hash) {
        return new Refusal(
                Refusal.Kind.UNAVAILABLE, "The stored file with the hash " + hash + " is missing or damaged.");
    }
}
