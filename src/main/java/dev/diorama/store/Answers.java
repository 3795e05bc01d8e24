package dev.diorama.store;

import dev.diorama.guard.Refusal;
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
    }

    private final Database database;
    private final Clock clock;

    Answers(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    public Optional<String> find(String scope, Request request) {
        return database.query(sql -> sql.sql(
                        "select fingerprint, answer from answers where scope = ? and request_key = ? and answered_at > ?")
                .params(scope, request.key(), oldestKept())
                .query((row, index) -> {
                    request.requireSameAs(new Request(request.key(), row.getString(1)));
                    return row.getString(2);
                })
                .optional());
    }

    void keep(String scope, Request request, String answer) {
        database.update(sql -> sql.sql("insert into answers values (?, ?, ?, ?, ?) on conflict (scope, request_key)"
                        + " do update set answered_at = excluded.answered_at, fingerprint = excluded.fingerprint,"
                        + " answer = excluded.answer")
                .params(scope, request.key(), clock.millis(), request.fingerprint(), answer)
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
