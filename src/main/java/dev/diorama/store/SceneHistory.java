package dev.diorama.store;

import dev.diorama.store.database.Database;
import dev.diorama.store.page.ScenePages;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Short transactions on one scene's records. Each does nothing if the scene has been deleted meanwhile. */
final class SceneHistory {
    private static final int HEADERS_AT_ONCE = 2000;

    private final Database database;
    private final ContentStore files;
    private final String scene;
    /** That of the scene which had the name at the first transaction; 0 before it. */
    private long number;

    private long mostTail = Long.MAX_VALUE;
    private boolean hasMetTarget;

    SceneHistory(Database database, ContentStore files, String scene) {
        this.files = files;
        this.database = database;
        this.scene = scene;
    }

    Optional<SceneRow> row() {
        return read((records, row) -> row);
    }

    /** Counts the records, and the files and pages that only past revisions use. */
    long bytes() {
        return read((records, row) -> row.bytes()
                        + supersededBytes().values().stream()
                                .mapToLong(Long::longValue)
                                .sum())
                .orElse(0L);
    }

    /** Leaves out of the excess the log that waits for the next snapshot, beyond so much. It can only be thinned after that. */
    void countTailUpTo(long bytes) {
        mostTail = bytes;
    }

    /** What is yet to be freed. Once that is nothing it stays so, or each new write would cost history that is dearer than itself. */
    long excess(long target) {
        long excess = hasMetTarget
                ? 0
                : read((records, row) -> bytes() - Math.max(0, row.tailBytes() - mostTail) - target)
                        .orElse(0L);
        hasMetTarget = excess <= 0;
        return excess;
    }

    boolean exceeds(long target) {
        return excess(target) > 0;
    }

    /** See {@link Pins#supersededBytes}. Pages count too. */
    NavigableMap<Long, Long> supersededBytes() {
        return read((records, row) -> {
                    NavigableMap<Long, Long> bytes = pins().supersededBytes();
                    pages().addSupersededBytes(bytes);
                    return bytes;
                })
                .orElseGet(TreeMap::new);
    }

    /** Only within a transaction of this class. */
    ScenePages pages() {
        return database.query(sql -> new ScenePages(sql, files.pages, number));
    }

    /** Lets go of the pages that only deleted records named. */
    void releasePages() {
        AtomicBoolean goesOn = new AtomicBoolean(true);
        while (goesOn.getAndSet(false)) {
            change((records, row) -> {
                goesOn.set(pages().releaseSomeUnnamed());
                return 0;
            });
        }
    }

    /** Only within a transaction of this class. */
    Pins pins() {
        return database.query(sql -> new Pins(sql, files, number));
    }

    <T> Optional<T> read(BiFunction<Records, SceneRow, T> reader) {
        return database.read(sql -> SceneRow.find(sql, scene, false)
                .filter(this::isSameScene)
                .map(row -> reader.apply(new Records(sql, row), row)));
    }

    /** One that is restored under the name brings revisions with the same numbers. */
    private boolean isSameScene(SceneRow row) {
        if (number == 0) {
            number = row.number();
        }
        return row.present() && row.number() == number;
    }

    /** The next of the edits that come after {@code revision} and the base, up to the newest snapshot. */
    List<Records.Header> editsAfter(long revision) {
        return editsAfter(revision, Long.MAX_VALUE);
    }

    List<Records.Header> editsAfter(long revision, long upTo) {
        return read((records, row) -> records.oldest(
                        Records.EDIT,
                        Math.max(revision, row.base()) + 1,
                        Math.min(upTo, row.snapshot()),
                        HEADERS_AT_ONCE))
                .orElse(List.of());
    }

    /** Those after the base, by their ends. */
    NavigableMap<Long, Gap> gaps() {
        return read((records, row) -> Gap.endingIn(records, row.base() + 1, Long.MAX_VALUE))
                .orElseGet(TreeMap::new);
    }

    /** For a step that frees room. {@code change} returns by how many bytes the scene's records grew. */
    void change(ToLongBiFunction<Records, SceneRow> change) {
        // A crash may undo such a step, and then it is only taken again.
        if (database.isShared()) {
            grow(change);
        } else {
            database.free(false, counting(change));
        }
    }

    /** As {@link #change}, for a step that takes room. */
    void grow(ToLongBiFunction<Records, SceneRow> change) {
        database.writeScene(scene, false, counting(change));
    }

    private Function<JdbcClient, Optional<Integer>> counting(ToLongBiFunction<Records, SceneRow> change) {
        return sql -> SceneRow.find(sql, scene, database.isShared())
                .filter(this::isSameScene)
                .map(row -> sql.sql("update scenes set bytes = bytes + ? where id = ?")
                        .params(change.applyAsLong(new Records(sql, row), row), scene)
                        .update());
    }
}
