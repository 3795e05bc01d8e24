package dev.diorama.store;

import dev.diorama.geometry.ContentHash;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** Uploaded files, each kept once for as long as an asset names it or a kept revision uses it. */
@Component
public final class AssetStore {
    private static final int PART_BYTES = 1 << 18;
    private static final int PARTS_FETCHED = 16;
    private static final String ANSWER_SCOPE = "";
    /** Content that was just stored is spared, since what will use it may still be on its way. */
    private static final Duration GRACE = Duration.ofHours(1);

    /** {@code description} is what is told of the file without reading it again. */
    public record Content(String hash, long bytes, String description) {}

    private final Database database;
    private final Answers answers;
    private final Clock clock;

    AssetStore(Database database, Answers answers, Clock clock) {
        this.database = database;
        this.answers = answers;
        this.clock = clock;
    }

    public NavigableSet<String> ids() {
        return database.query(sql -> new TreeSet<>(sql.sql("select id from assets")
                .query((row, index) -> row.getString(1))
                .list()));
    }

    public Optional<Content> named(String id) {
        return content("(select hash from assets where id = ?)", id);
    }

    public Optional<Content> withHash(String hash) {
        return content("?", hash);
    }

    private Optional<Content> content(String hash, String parameter) {
        // This may be any text from a body, and PostgreSQL fails on a NUL.
        if (parameter.indexOf(0) >= 0) {
            return Optional.empty();
        }
        return database.query(sql -> sql.sql("select hash, bytes, description from contents where hash = " + hash)
                .param(parameter)
                .query((row, index) -> new Content(row.getString(1), row.getLong(2), row.getString(3)))
                .optional());
    }

    public byte[] file(String hash) {
        return database.read(sql -> {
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

    /** Runs a change of the assets in one transaction and returns its answer, or that of the same request before. */
    public String once(Answers.@Nullable Request request, Supplier<String> change) {
        return database.write(true, sql -> {
            if (request == null) {
                return change.get();
            }
            if (database.isShared()) {
                sql.sql("select pg_advisory_xact_lock(?)")
                        .param((long) request.key().hashCode())
                        .query()
                        .listOfRows();
            }
            return answers.find(ANSWER_SCOPE, request).orElseGet(() -> {
                String answer = change.get();
                answers.keep(ANSWER_SCOPE, request, answer);
                return answer;
            });
        });
    }

    public void keep(String hash, byte[] file, String description) {
        database.update(sql -> {
            sql.sql("insert into contents values (?, ?, ?, ?) on conflict (hash)"
                            + " do update set stored_at = excluded.stored_at, description = excluded.description")
                    .params(hash, clock.millis(), file.length, description)
                    .update();
            boolean isNew = sql.sql("select part from content_parts where hash = ? limit 1")
                    .param(hash)
                    .query()
                    .listOfRows()
                    .isEmpty();
            for (long from = 0; isNew && from < file.length; from += PART_BYTES) {
                byte[] part = Arrays.copyOfRange(file, (int) from, (int) Math.min(file.length, from + PART_BYTES));
                sql.sql("insert into content_parts values (?, ?, ?)")
                        .params(hash, from / PART_BYTES, part)
                        .update();
            }
        });
    }

    /** Gives a name to content that is kept, and returns whether the name is new. */
    public boolean name(String id, String hash) {
        return database.write(true, sql -> {
            boolean isNew = sql.sql("insert into assets values (?, ?) on conflict do nothing")
                            .params(id, hash)
                            .update()
                    > 0;
            if (!isNew) {
                sql.sql("update assets set hash = ? where id = ?")
                        .params(hash, id)
                        .update();
            }
            return isNew;
        });
    }

    /** A scene whose newest revision uses the asset. */
    public Optional<String> sceneUsing(String id) {
        return database.query(sql -> sql.sql("select scenes.id from pins join scenes on scenes.number = pins.scene"
                        + " where asset = ? and ended is null limit 1")
                .param(id)
                .query((row, index) -> row.getString(1))
                .optional());
    }

    /** Returns whether there was such an asset. */
    public boolean delete(String id) {
        return database.write(
                true,
                sql -> sql.sql("delete from assets where id = ?").param(id).update() > 0);
    }

    public void dropUnused() {
        database.update(sql -> sql.sql("delete from contents where stored_at < ?"
                        + " and not exists (select 1 from assets where assets.hash = contents.hash)"
                        + " and not exists (select 1 from pins where pins.hash = contents.hash)")
                .param(clock.millis() - GRACE.toMillis())
                .update());
    }

    private static Refusal damaged(String hash) {
        return new Refusal(
                Refusal.Kind.UNAVAILABLE, "The stored file with the hash " + hash + " is missing or damaged.");
    }
}
