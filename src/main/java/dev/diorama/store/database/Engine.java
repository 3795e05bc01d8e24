package dev.diorama.store.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The little that differs between the two databases. The schema and every query are the same for both. */
interface Engine extends AutoCloseable {
    String kind();

    /** Where it is, in words that hold no secret. */
    String location();

    /** Whether other instances may write to it. */
    boolean isShared();

    HikariDataSource pool();

    /** The connections for transactions that write. */
    default HikariDataSource writers() {
        return pool();
    }

    /** Starts a transaction that sees the store as it was at one moment. */
    void beginReading(Connection connection) throws SQLException;

    /** Starts a transaction that writes. Without {@code waitForDisk}, a power cut may undo its commit. */
    void beginWriting(Connection connection, boolean waitForDisk) throws SQLException;

    /** Runs {@code work} in the transaction under way, in the scene's turn among instances. See {@link SceneLocks}. */
    default <T> T inTurn(JdbcClient sql, Connection connection, String scene, Supplier<T> work) {
        return work.get();
    }

    /**
     * Copies the write-ahead log into the database beside the writer, if that is due and is the service's to do. Within
     * a commit it would take, after a long read, as long as all that had piled up.
     */
    default void checkpoint(Executor betweenWrites) {}

    Disk disk();

    @Override
    void close();
}
