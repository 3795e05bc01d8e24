package dev.diorama.store;

import dev.diorama.store.format.SceneSummary;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Where a scene stands in the store. The schema says what each column means.
 *
 * @param run the name of this run of the database, or 0 if it has none yet
 */
public record SceneRow(
        String id,
        long number,
        boolean present,
        long head,
        long reserved,
        long reservedIn,
        long base,
        long snapshot,
        long snapshotBytes,
        long tailBytes,
        long bytes,
        long restored,
        long run) {

    private static final String SELECT = "select id, number, present, head, reserved, reserved_in, base, snapshot,"
            + " snapshot_bytes, tail_bytes, bytes, restored, (select name from run) from scenes where id = ?";

    /** A scene that the store has never seen. */
    static SceneRow unknown(String id, long number) {
        return new SceneRow(id, number, false, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** With {@code lock}, other instances wait for the row until this transaction ends. */
    static Optional<SceneRow> find(JdbcClient sql, String id, boolean lock) {
        return sql.sql(lock ? SELECT + " for update" : SELECT)
                .param(id)
                .query((row, index) -> of(row))
                .optional();
    }

    /** Marks a revision as the one that brought the scene back. It changes nothing, so no graph is needed. */
    void appendRestoration(JdbcClient sql, long revision, Instant now, @Nullable String author) {
        Records records = new Records(sql, this);
        double time = records.find(Records.EDIT, head)
                .map(last -> last.revision().time())
                .orElse(0.0);
        long added = records.insert(
                Records.EDIT, new Revision(revision, head, now, time, false, false, author), List.of(new byte[0]));
        byte[] summary = sql.sql("select summary from scenes where id = ? and summary is not null")
                .param(id)
                .query((row, index) -> row.getBytes(1))
                .optional()
                .map(SceneSummary::decode)
                .map(kept -> new SceneSummary(revision, kept.nodeCount(), kept.bounds(), kept.display(), kept.clock())
                        .encode())
                .orElse(null);
        sql.sql("update scenes set head = ?, restored = ?, bytes = bytes + ?, tail_bytes = tail_bytes + ?, summary = ?"
                        + " where id = ?")
                .params(revision, revision, added, added, new SqlParameterValue(Types.BINARY, summary), id)
                .update();
    }

    /** After a crash, revisions that were answered may be missing from the store. They are skipped, never reused. */
    long nextRevision() {
        return (reservedIn == run ? head : Math.max(head, reserved)) + 1;
    }

    /** Whether a revision is safe to answer before it is on the disk. */
    boolean hasReserved(long revision) {
        return run != 0 && reservedIn == run && revision <= reserved;
    }

    private static SceneRow of(ResultSet row) throws SQLException {
        return new SceneRow(
                row.getString(1),
                row.getLong(2),
                row.getBoolean(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10),
                row.getLong(11),
                row.getLong(12),
                row.getLong(13));
    }
}
