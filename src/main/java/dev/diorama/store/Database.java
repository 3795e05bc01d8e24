package dev.diorama.store;

import dev.diorama.guard.Refusal;
import jakarta.annotation.PreDestroy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/**
 * Runs transactions. Work started inside one joins it. Any failure of the database comes out as a 503 that gives the
 * cause, and costs only that connection, so the service recovers when the database does.
 */
@Component
public final class Database {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    private interface Begin {
        void on(Connection connection) throws SQLException;
    }

    private final Engine engine;

    @SuppressWarnings("ThreadLocalUsage") // A transaction belongs to one database, and is always removed.
    private final ThreadLocal<JdbcClient> current = new ThreadLocal<>();
    /** SQLite takes one writer at a time. Waiting here is in order and prompt, which its own polling is not. */
    private final Lock onlyWriter = new ReentrantLock(true);

    private final AtomicBoolean unflushed = new AtomicBoolean();
    private volatile boolean writesFail;

    Database(Engine engine) {
        this.engine = engine;
    }

    /** {@code sqlite} or {@code postgresql}. */
    public String kind() {
        return engine.kind();
    }

    public String location() {
        return engine.location();
    }

    /** Whether other instances may write to it. */
    public boolean isShared() {
        return engine.isShared();
    }

    /** Refuses if the database does not answer, or took no write at the last try and takes none now. */
    public void check() {
        if (writesFail) {
            writeMark();
        } else {
            query(sql -> sql.sql("select 1").query(Integer.class).single());
        }
    }

    /** Makes sure that the commits which did not wait for the disk have reached it. */
    @PreDestroy
    public void flush() {
        if (unflushed.getAndSet(false)) {
            try {
                writeMark();
            } catch (Refusal refusal) {
                unflushed.set(true);
                throw refusal;
            }
        }
    }

    /** Both databases write their log in order, so a commit that waits for the disk takes all earlier ones along. */
    private void writeMark() {
        update(sql -> sql.sql(
                        "insert into settings values ('flushed', ?) on conflict (name) do update set value = excluded.value")
                .param(Long.toString(System.nanoTime()))
                .update());
    }

    /** For work of one statement. */
    <T> T query(Function<JdbcClient, T> work) {
        return run(connection -> {}, false, work);
    }

    /** For work that must see the store as it was at one moment. */
    <T> T read(Function<JdbcClient, T> work) {
        return run(engine::beginReading, false, work);
    }

    void update(Consumer<JdbcClient> work) {
        write(true, sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** For a short write that frees room. */
    <T> T free(boolean waitForDisk, Function<JdbcClient, T> work) {
        return write(waitForDisk, work);
    }

    <T> T write(boolean waitForDisk, Function<JdbcClient, T> work) {
        Begin begin = connection -> engine.beginWriting(connection, waitForDisk);
        T result;
        if (engine.isShared()) {
            result = run(begin, true, work);
        } else {
            onlyWriter.lock();
            try {
                result = run(begin, true, work);
            } finally {
                onlyWriter.unlock();
            }
        }
        if (!waitForDisk) {
            unflushed.set(true);
        }
        return result;
    }

    private <T> T run(Begin begin, boolean writes, Function<JdbcClient, T> work) {
        JdbcClient joined = current.get();
        try {
            if (joined != null) {
                return work.apply(joined);
            }
            T result = transact(begin, work);
            if (writes) {
                writesFail = false;
            }
            return result;
        } catch (SQLException | DataAccessException e) {
            if (writes && !writesFail) {
                writesFail = true;
                LOG.warn("The store takes no writes: {}", reason(e));
            }
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    (writes ? "The store did not take the write: " : "The store cannot be read: ") + reason(e));
        }
    }

    private <T> T transact(Begin begin, Function<JdbcClient, T> work) throws SQLException {
        try (Connection connection = engine.pool().getConnection()) {
            try {
                begin.on(connection);
                current.set(JdbcClient.create(new SingleConnectionDataSource(connection, true)));
                T result = work.apply(current.get());
                if (!connection.getAutoCommit()) {
                    connection.commit();
                }
                return result;
            } catch (SQLException | DataAccessException e) {
                // After a full disk or a lost server nobody knows its state. Other work is rolled back by the pool.
                engine.pool().evictConnection(connection);
                throw e;
            } finally {
                current.remove();
            }
        }
    }

    static String reason(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof SQLException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        // The pool only says that it waited; why is in its cause.
        if (cause.getCause() instanceof SQLException inner) {
            cause = inner;
        }
        return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    }
}
