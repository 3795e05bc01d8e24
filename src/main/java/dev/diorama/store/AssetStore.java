package dev.diorama.store;

import dev.diorama.guard.Refusal;
import dev.diorama.store.database.Database;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The ids that uploaded files go by. {@link ContentStore} has the files. */
@Component
public final class AssetStore {

    private static final String ANSWER_SCOPE = "";

    private final Database database;
    private final Answers answers;
    private final ContentStore contents;

    AssetStore(Database database, Answers answers, ContentStore contents) {
        this.database = database;
        this.answers = answers;
        this.contents = contents;
    }

    public NavigableSet<String> ids() {
        return database.query(sql -> new TreeSet<>(sql.sql("select id from assets")
                .query((row, index) -> row.getString(1))
                .list()));
    }

    public Optional<ContentStore.Content> named(String id) {
        return contents.content("(select hash from assets where id = ?)", id);
    }

    /**
     * Runs a change of the assets in one transaction, and returns its answer. {@code change} is given the answer to the
     * same request before, or null.
     */
    public String once(
            boolean waitForDisk, Answers.@Nullable Request request, Function<@Nullable String, String> change) {
        return database.write(waitForDisk, sql -> {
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
        return database.query(
                sql -> sql.sql("select hash from assets where id = ?" + (database.isShared() ? " for update" : ""))
                        .param(id)
                        .query((row, index) -> row.getString(1))
                        .optional());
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
                if (contents.hold(hash).isEmpty()) {
                    throw Refusal.conflict("The same file was being erased as it was uploaded. Send it again.");
                }
                // A name that is not there cannot be held, so another instance may be quicker to insert it.
                String statement = earlier == null
                        ? "insert into assets (hash, id) values (?, ?) on conflict do nothing"
                        : "update assets set hash = ? where id = ?";
                if (sql.sql(statement).params(hash, id).update() > 0) {
                    if (earlier != null && !earlier.equals(hash)) {
                        contents.reviewSoon(earlier);
                    }
                    return earlier == null;
                }
            }
        });
    }

    /** The ids under which scenes have used this content. */
    public Set<String> idsUsedFor(ContentStore.Content content) {
        return database.query(sql -> Set.copyOf(sql.sql("select distinct asset from pins where hash = ?")
                .param(content.hash())
                .query((row, index) -> row.getString(1))
                .list()));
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
        Optional<ContentStore.Content> content = named(id);
        Optional<String> usedBy = database.free(true, sql -> {
            boolean isRepeated =
                    once != null && answers.findAndHold(ANSWER_SCOPE, once).isPresent();
            Optional<String> hash = hold(id);
            check.accept(hash.orElse(null), isRepeated);
            Optional<String> user = isRepeated ? Optional.empty() : sceneUsing(id);
            if (!isRepeated && user.isEmpty()) {
                sql.sql("delete from assets where id = ?").param(id).update();
                hash.ifPresent(contents::reviewNow);
                if (once != null) {
                    answers.keep(ANSWER_SCOPE, once, "", 0);
                }
            }
            return user;
        });
        content.ifPresent(deleted -> contents.dropIfUnused(deleted.hash()));
        contents.pages.dropUnused();
        return usedBy;
    }
}
