package dev.diorama.store;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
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

    /**
     * Runs a change of the assets in one transaction, and returns its answer. {@code change} is given the answer to the
     * same request before, or null.
     */
    public String once(Answers.@Nullable Request request, Function<@Nullable String, String> change) {
        return database.write(true, sql -> {
            if (request == null) {
                return change.apply(null);
            }
            String earlier = answers.findAndHold(ANSWER_SCOPE, request)
                    .map(Answers.Answer::text)
                    .orElse(null);
            String answer = change.apply(earlier);
            if (!answer.equals(earlier)) {
                answers.keep(ANSWER_SCOPE, request, answer, 0);
            }
            return answer;
        });
    }

    /** The hash of the asset's content. Other instances cannot change the asset until this transaction ends. */
    public Optional<String> hold(String id) {
        return database.query(sql -> sql.sql("select hash from assets where id = ?"
                        + (database.isShared() ? " for update" : ""))
                .param(id)
                .query((row, index) -> row.getString(1))
                .optional());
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

    /**
     * Gives a name to content that is kept, and returns whether the name is new. {@code check} is shown the hash that
     * the name had, or null, and may refuse.
     */
    public boolean name(String id, String hash, Consumer<@Nullable String> check) {
        return database.write(true, sql -> {
            while (true) {
                String earlier = hold(id).orElse(null);
                check.accept(earlier);
                // A name that is not there cannot be held, so another instance may be quicker to insert it.
                String statement = earlier == null
                        ? "insert into assets (hash, id) values (?, ?) on conflict do nothing"
                        : "update assets set hash = ? where id = ?";
                if (sql.sql(statement).params(hash, id).update() > 0) {
                    return earlier == null;
                }
            }
        });
    }

    /** A scene whose newest revision uses the asset. */
    private Optional<String> sceneUsing(String id) {
        return database.query(sql -> sql.sql("select scenes.id from pins join scenes on scenes.number = pins.scene"
                        + " where asset = ? and ended is null limit 1")
                .param(id)
                .query((row, index) -> row.getString(1))
                .optional());
    }

    /**
     * Deletes an asset, or else returns a scene that uses it. {@code check} is shown the asset's hash, or null, and whether
     * the request has come before; it may refuse.
     */
    public Optional<String> delete(
            String id, Answers.@Nullable Request once, BiConsumer<@Nullable String, Boolean> check) {
        return database.free(true, sql -> {
            boolean isRepeated =
                    once != null && answers.findAndHold(ANSWER_SCOPE, once).isPresent();
            check.accept(hold(id).orElse(null), isRepeated);
            Optional<String> user = isRepeated ? Optional.empty() : sceneUsing(id);
            if (!isRepeated && user.isEmpty()) {
                sql.sql("delete from assets where id = ?").param(id).update();
                if (once != null) {
                    answers.keep(ANSWER_SCOPE, once, "", 0);
                }
            }
            return user;
        });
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
