package dev.diorama.store;

import dev.diorama.guard.Refusal;
import dev.diorama.store.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What was answered to each {@code Idempotency-Key}. An answer is stored in the transaction of its write. */
@Component
public final class Answers {
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    /** A key, with a hash of the request that it came with. */
    public record Request(String key, String fingerprint) {
        /** Refuses if the key has been used for something else. */
        public void requireSameAs(Request first) {
            if (!equals(first)) {
                throw Refusal.invalid(
                        "The Idempotency-Key " + Refusal.quote(key) + " was already used for a different request.");
            }
        }

        /** For a repetition whose first answer is no longer true. To apply it again could undo another's write. */
        public Refusal outdated(String since) {
            return Refusal.conflict("The request with the Idempotency-Key " + Refusal.quote(key) + " was applied, but "
                    + since + ". To apply it again, send it with a new key.");
        }
    }

    /** {@code undone} says that a revert or a document has replaced what the write did. */
    public record Answer(String text, boolean undone) {}

    private final Database database;
    private final Clock clock;

    Answers(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** The first answer to a write to the scene that has this name now. */
    public Optional<Answer> find(SceneRow scene, Request request) {
        return find(scopeOf(scene.number()), request);
    }

    /** Not the scene's name, so that its keys go to the trash with it, and come back with it. */
    static String scopeOf(long sceneNumber) {
        return "/" + sceneNumber;
    }

    Optional<Answer> find(String scope, Request request) {
        return database.query(sql -> sql.sql("select fingerprint, answer, undone from answers"
                        + " where scope = ? and request_key = ? and answered_at > ?")
                .params(scope, request.key(), oldestKept())
                .query((row, index) -> {
                    request.requireSameAs(new Request(request.key(), row.getString(1)));
                    return new Answer(row.getString(2), row.getBoolean(3));
                })
                .optional());
    }

    /** {@code revision} is the one that the write made, or 0 if it was not to a scene. */
    void keep(String scope, Request request, String answer, long revision) {
        database.update(sql -> sql.sql("insert into answers values (?, ?, ?, ?, ?, ?, false)"
                        + " on conflict (scope, request_key) do update set answered_at = excluded.answered_at,"
                        + " fingerprint = excluded.fingerprint, answer = excluded.answer,"
                        + " revision = excluded.revision, undone = false")
                .params(scope, request.key(), clock.millis(), request.fingerprint(), answer, revision)
                .update());
    }

    /** The first answer to a request that is not to a scene. Its repetitions wait until this transaction ends. */
    Optional<Answer> findAndHold(String scope, Request request) {
        if (database.isShared()) {
            database.query(sql -> sql.sql("select pg_advisory_xact_lock(?)")
                    .param((long) request.key().hashCode())
                    .query()
                    .listOfRows());
        }
        return find(scope, request);
    }

    void markUndone(String scope, long afterRevision) {
        database.update(sql -> sql.sql(
                        "update answers set undone = true where scope = ? and (revision is null or revision > ?)")
                .params(scope, afterRevision)
                .update());
    }

    public void forgetOld() {
        database.update(sql -> sql.sql("delete from answers where answered_at <= ?")
                .param(oldestKept())
                .update());
    }

    private long oldestKept() {
        return clock.millis() - KEPT_FOR.toMillis();
    }
}
