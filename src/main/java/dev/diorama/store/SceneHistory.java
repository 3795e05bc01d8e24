package dev.diorama.store;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;

/** Short transactions on one scene's records. Each does nothing if the scene has been deleted meanwhile. */
final class SceneHistory {
    private static final int HEADERS_AT_ONCE = 2000;

    private final Database database;
    private final String scene;

    SceneHistory(Database database, String scene) {
        this.database = database;
        this.scene = scene;
    }

    Optional<SceneRow> row() {
        return read((records, row) -> row);
    }

    boolean exceeds(long bytes) {
        return row().filter(row -> row.bytes() > bytes).isPresent();
    }

    <T> Optional<T> read(BiFunction<Records, SceneRow, T> reader) {
        return database.read(sql -> SceneRow.find(sql, scene, false)
                .filter(SceneRow::present)
                .map(row -> reader.apply(new Records(sql, row), row)));
    }

    /** The next of the edits that come after {@code revision} and the base, up to the newest snapshot. */
    List<Records.Header> editsAfter(long revision) {
        return read((records, row) -> records.oldest(
                        Records.EDIT, Math.max(revision, row.base()) + 1, row.snapshot(), HEADERS_AT_ONCE))
                .orElse(List.of());
    }

    /** {@code change} returns by how many bytes the scene's records grew. */
    void change(ToLongBiFunction<Records, SceneRow> change) {
        // A crash may undo such a step, and then it is only taken again.
        database.write(
                false,
                sql -> SceneRow.find(sql, scene, database.isShared())
                        .filter(SceneRow::present)
                        .map(row -> sql.sql("update scenes set bytes = bytes + ? where id = ?")
                                .params(change.applyAsLong(new Records(sql, row), row), scene)
                                .update()));
    }
}
