package dev.diorama.store;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.math.Poses;
import dev.diorama.scene.change.IdList;
import dev.diorama.store.format.Encoder;
import dev.diorama.store.format.StoredPoseColumns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One scene's rows in the table of edits and snapshots, within one transaction. */
final class Records {
    static final int EDIT = 0;
    static final int SNAPSHOT = 1;
    static final int ID_LIST = 2;
    static final int GAP = 3;

    private static final int MOST_IDS_REMEMBERED = 1 << 18;

    /** About what a row takes beside its body, so that a flood of tiny edits counts for what it costs. */
    private static final int ROW_BYTES = 128;

    private static final int ROWS_FETCHED = 32;
    private static final String HEADER =
            "select revision, previous, committed_at, scene_time, poses_only, bytes, live, author";
    private static final String RANGE = " from records where scene = ? and kind = ? and revision between ? and ?";

    /** The revision of the list of ids that an edit names, and {@link Encoder.SharedIds#onlyColumns}. */
    record Poses(long idList, int onlyColumns) {}

    /** A record without its body. */
    record Header(Revision revision, long bytes) {
        long number() {
            return revision.number();
        }
    }

    private final JdbcClient sql;
    private final SceneRow scene;
    private final Map<Long, IdList> idLists = new HashMap<>();
    private long idsRemembered;

    Records(JdbcClient sql, SceneRow scene) {
        this.sql = sql;
        this.scene = scene;
    }

    /** Returns the bytes that the record counts for. */
    long insert(int kind, Revision revision, List<byte[]> pieces) {
        return insert(kind, revision, pieces, null);
    }

    long insert(int kind, Revision revision, List<byte[]> pieces, @Nullable Poses poses) {
        long bytes = bytesOf(pieces);
        for (int part = 0; part < pieces.size(); part++) {
            insertPart(kind, new Header(revision, bytes), part, pieces, poses);
        }
        return bytes;
    }

    static long bytesOf(List<byte[]> pieces) {
        return pieces.stream().mapToLong(piece -> piece.length + ROW_BYTES).sum();
    }

    /** A record is found by its part 0, and counts for nothing without it. Returns the part's checksum. */
    long insertPart(int kind, Header header, int part, List<byte[]> pieces, @Nullable Poses poses) {
        byte[] piece = pieces.get(part);
        long checksum = ContentHash.checksum(piece);
        Revision revision = header.revision();
        sql.sql("insert into records values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(scene.number(), kind, revision.number(), part, pieces.size(), revision.previous())
                .params(revision.committedAt().toEpochMilli(), revision.time(), revision.posesOnly(), header.bytes())
                .params(
                        Encoder.FORMAT_VERSION,
                        checksum,
                        piece,
                        revision.live(),
                        new SqlParameterValue(Types.BIGINT, poses == null ? null : poses.idList()),
                        poses == null ? 0 : poses.onlyColumns(),
                        new SqlParameterValue(Types.VARCHAR, revision.author()))
                .update();
        return checksum;
    }

    /** Those of a record's parts that are there, in order. */
    List<Long> checksums(int kind, long revision) {
        return inRange("select checksum" + RANGE + " order by part", kind, revision, revision)
                .query((row, index) -> row.getLong(1))
                .list();
    }

    /** Returns the bytes that the deleted records counted for. Ranges here include both ends. */
    long delete(int kind, long from, long to) {
        long bytes = bytes(kind, from, to);
        inRange("delete" + RANGE, kind, from, to).update();
        return bytes;
    }

    /** Deletes the lists of ids up to a revision that no record names any more, and returns the bytes that they counted for. */
    long deleteUnusedIdLists(long upTo) {
        return inRange(
                        "select revision" + RANGE
                                + " and part = 0 and revision not in (select id_list from records where scene = ? and kind = 0 and part = 0 and id_list is not null)",
                        ID_LIST,
                        0,
                        upTo)
                .param(scene.number())
                .query((row, index) -> row.getLong(1))
                .list()
                .stream()
                .mapToLong(revision -> delete(ID_LIST, revision, revision))
                .sum();
    }

    /** The edits of a range, without the batches of poses that a later one in it overwrites wholly. */
    List<Long> editsThatCount(long from, long to) {
        return inRange(
                        "select max(revision)" + RANGE
                                + " and part = 0 group by case when pose_columns > 0 then id_list else -revision end, pose_columns order by 1",
                        EDIT,
                        from,
                        to)
                .query((row, index) -> row.getLong(1))
                .list();
    }

    boolean has(int kind, long revision) {
        return inRange("select part" + RANGE + " and part = 0", kind, revision, revision)
                .query((row, index) -> true)
                .optional()
                .isPresent();
    }

    private IdList idList(long revision) {
        if (!idLists.containsKey(revision)) {
            if (idsRemembered > MOST_IDS_REMEMBERED) {
                idLists.clear();
                idsRemembered = 0;
            }
            forEach(ID_LIST, revision, revision, (stored, pieces) -> {
                IdList ids = StoredPoseColumns.decodeIds(pieces);
                idLists.put(revision, ids);
                idsRemembered += ids.size();
                return true;
            });
        }
        return requireNonNull(idLists.get(revision), "a list of ids is missing");
    }

    /** Deletes the parts of records that have no part 0. */
    void deleteUnfinished(int kind, long from, long to) {
        inRange("delete" + RANGE + " and revision not in (select revision" + RANGE + " and part = 0)", kind, from, to)
                .params(scene.number(), kind, from, to)
                .update();
    }

    /** The newest edit of which it is not known whether it is live; 0 if there is none. */
    long newestUnsurveyed() {

        return sql.sql(
                        "select coalesce(max(revision), 0) from records where scene = ? and kind = 0 and part = 0 and live is null")
                .param(scene.number())
                .query(Long.class)
                .single();
    }

    /** Returns false if it was known already. */
    boolean markSurveyed(long revision, boolean live) {
        return sql.sql("update records set live = ? where scene = ? and kind = 0 and revision = ? and live is null")
                        .params(live, scene.number(), revision)
                        .update()
                > 0;
    }

    long bytes(int kind, long from, long to) {
        return inRange("select coalesce(sum(bytes), 0)" + RANGE + " and part = 0", kind, from, to)
                .query(Long.class)
                .single();
    }

    Optional<Header> find(int kind, long revision) {
        return oldest(kind, revision, revision, 1).stream().findFirst();
    }

    List<Header> oldest(int kind, long from, long to, int limit) {
        return headers(kind, from, to, "asc limit " + limit);
    }

    List<Header> newest(int kind, long from, long to, int limit) {
        return headers(kind, from, to, "desc limit " + limit);
    }

    /** Hands over each record in turn, for as long as {@code reader} returns true. It must read each to its end. */
    void forEach(int kind, long from, long to, BiPredicate<Revision, Pieces> reader) {
        ResultSetExtractor<Boolean> each = rows -> {
            boolean goOn = true;
            while (goOn && rows.next()) {
                goOn = reader.test(header(rows).revision(), new Pieces(rows, this::idList));
            }
            return goOn;
        };
        inRange(HEADER + ", part, parts, format, checksum, body" + RANGE + " order by revision, part", kind, from, to)
                .withFetchSize(ROWS_FETCHED)
                .query(each);
    }

    private List<Header> headers(int kind, long from, long to, String order) {
        return inRange(HEADER + RANGE + " and part = 0 order by revision " + order, kind, from, to)
                .query((row, index) -> header(row))
                .list();
    }

    private JdbcClient.StatementSpec inRange(String statement, int kind, long from, long to) {
        return sql.sql(statement).params(scene.number(), kind, from, to);
    }

    private static Header header(ResultSet row) throws SQLException {
        Instant committedAt = Instant.ofEpochMilli(row.getLong(3));
        return new Header(
                new Revision(
                        row.getLong(1),
                        row.getLong(2),
                        committedAt,
                        row.getDouble(4),
                        row.getBoolean(5),
                        row.getBoolean(7),
                        row.getString(8)),
                row.getLong(6));
    }
}
