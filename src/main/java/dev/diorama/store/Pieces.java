package dev.diorama.store;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.change.IdList;
import dev.diorama.store.format.Encoder;
import dev.diorama.store.format.StoredRecord;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.LongFunction;
import org.springframework.jdbc.UncategorizedSQLException;

/** The parts of the record that a result stands on, each checked as it is fetched. */
final class Pieces implements StoredRecord {
    private final ResultSet rows;
    private final long revision;
    private final int parts;
    private final LongFunction<IdList> idLists;
    private int next;

    Pieces(ResultSet rows, LongFunction<IdList> idLists) throws SQLException {
        this.idLists = idLists;
        this.rows = rows;
        this.revision = rows.getLong("revision");
        this.parts = rows.getInt("parts");
        int format = rows.getInt("format");
        if (format > Encoder.FORMAT_VERSION) {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "Revision " + revision + " was stored by a newer Diorama, in format " + format + ".");
        }
    }

    @Override
    public IdList idList(long storedAt) {
        return idLists.apply(storedAt);
    }

    @Override
    public boolean hasNext() {
        return next < parts;
    }

    @Override
    public byte[] next() {
        Caller.current().requirePresent();
        try {
            if ((next > 0 && !rows.next()) || rows.getLong("revision") != revision || rows.getInt("part") != next) {
                throw new IllegalStateException("a part of revision " + revision + " is missing");
            }
            byte[] piece = rows.getBytes("body");
            if (piece == null || ContentHash.checksum(piece) != rows.getLong("checksum")) {
                throw new IllegalStateException("revision " + revision + " does not match its checksum");
            }
            next++;
            return piece;
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Reading a record", null, e);
        }
    }
}
