package dev.diorama.store.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executor;

/**
 * Keeps SQLite's files small, on a connection of its own. That connection also keeps the write-ahead log's index open
 * while the pool replaces the others: on a full disk the index could not be made again, and reads would fail too.
 */
final class SqliteUpkeep implements AutoCloseable {
    /** From a log of this length commits make checkpoints themselves, which slows a writer that outruns the disk. */
    static final int MOST_LOG_PAGES = 65_536;

    private static final int PAGES_WORTH_A_CHECKPOINT = 1000;
    private static final int MOST_ROUNDS = 3;
    private static final int PAGES_FREED_AT_ONCE = 256;

    private record Log(long pages, long copied) {
        long uncopied() {
            return pages - copied;
        }
    }

    private final Connection connection;

    SqliteUpkeep(Connection connection) {
        this.connection = connection;
    }

    void start() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // The machine may have lost power since the last start.
            statement.execute("delete from run");
            // Writers wait while this connection empties the log, so it gives up soon on a long read.
            statement.execute("pragma busy_timeout = 200");
        }
    }

    /** See {@link Engine#checkpoint}. */
    void checkpoint(Executor betweenWrites) {
        Log log = checkpoint("noop");
        if (log.pages() < PAGES_WORTH_A_CHECKPOINT || log.uncopied() == 0) {
            return;
        }
        for (int round = 0; round < MOST_ROUNDS; round++) {
            checkpoint("passive");
            if (checkpoint("noop").uncopied() < PAGES_WORTH_A_CHECKPOINT) {
                // A write starts the log from its beginning only if all of it has been copied.
                betweenWrites.execute(() -> checkpoint("passive"));
                return;
            }
        }
    }

    /** Moves the log into the database, and cuts it to nothing. */
    void emptyLog() {
        checkpoint("truncate");
    }

    private synchronized Log checkpoint(String mode) {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("pragma wal_checkpoint(" + mode + ")")) {
            row.next();
            return new Log(row.getLong(2), row.getLong(3));
        } catch (SQLException noRoom) {
            // The log stays whole, and the next deletion makes room for this.
            return new Log(0, 0);
        }
    }

    /** Hands some free pages back to the file system, and returns whether there may be more. */
    synchronized boolean shrink() {
        try (Statement statement = connection.createStatement()) {
            try (ResultSet free = statement.executeQuery("pragma freelist_count")) {
                if (!free.next() || free.getLong(1) == 0) {
                    return false;
                }
            }
            statement.executeUpdate("pragma incremental_vacuum(" + PAGES_FREED_AT_ONCE + ")");
            return true;
        } catch (SQLException noRoom) {
            return false;
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        connection.close();
    }
}
