package dev.diorama.store.database;

import com.zaxxer.hikari.HikariDataSource;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import jakarta.annotation.PreDestroy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Runs transactions. Work started inside one joins it. Any failure of the database comes out as a 503 that gives the
 * cause, and costs only that connection, so the service recovers when the database does.
 */
@Component
public final class Database {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    private static final String FULL =
            "The store did not take the write: the disk is full. Delete a scene or an asset, or give the store more room.";

    private static final int QUIET_WRITES = 20;

    /** A short lull in a stream of writes is no reason to shrink a file that is about to grow again. */
    private static final int ROUNDS_AFTER_BUSY = 10;

    private interface Begin {
        void on(Connection connection) throws SQLException;
    }

    private final Engine engine;
    private final Disk disk;
    private final WaitLimit waitLimit;

    /** Half of the connections, so that short work always finds one. */
    private final Semaphore longReads;

    private final ThreadConnections connections = new ThreadConnections();
    private final JdbcClient client = JdbcClient.create(connections);

    /** SQLite takes one writer at a time. Waiting here is in order and prompt, which its own polling is not. */
    private final Lock onlyWriter = new ReentrantLock(true);

    private final AtomicBoolean unflushed = new AtomicBoolean();
    private final AtomicLong commits = new AtomicLong();
    private long commitsAtLastShrink;
    private int quietRounds = ROUNDS_AFTER_BUSY;
    private volatile boolean writesFail;
    private volatile LongPredicate makeRoom = missingBytes -> false;

    public Database(Engine engine, WaitLimit waitLimit) {
        this.engine = engine;
        this.disk = engine.disk();
        this.waitLimit = waitLimit;
        this.longReads = new Semaphore(Math.max(1, engine.pool().getMaximumPoolSize() / 2), true);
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
            requireRoom(0);
            writeMark();
        } else {
            query(sql -> sql.sql("select 1").query(Integer.class).single());
        }
    }

    /** Makes sure that the commits which did not wait for the disk have reached it, so it waits for a flush under way. */
    @PreDestroy
    public synchronized void flush() {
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
    public <T> T query(Function<JdbcClient, T> work) {
        return run(engine.pool(), connection -> {}, false, work);
    }

    /** As {@link #query}, on the writer's connection if that is free. Any other drops its cached pages after each write. */
    public <T> T queryBetweenWrites(Function<JdbcClient, T> work) {
        if (isShared() || !onlyWriter.tryLock()) {
            return query(work);
        }
        try {
            return run(engine.writers(), connection -> {}, false, work);
        } finally {
            onlyWriter.unlock();
        }
    }

    /** For work that must see the store as it was at one moment. */
    public <T> T read(Function<JdbcClient, T> work) {
        return run(engine.pool(), engine::beginReading, false, work);
    }

    public void update(Consumer<JdbcClient> work) {
        write(true, sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** As {@link #read}, for work that may take long, such as loading a scene. */
    public <T> T readAtLength(Function<JdbcClient, T> work) {
        return read(true, work);
    }

    public <T> T read(boolean atLength, Function<JdbcClient, T> work) {
        if (!atLength || connections.isBound()) {
            return read(work);
        }
        waitLimit.await(() -> "other scenes and files to be loaded", longReads::tryAcquire);
        try {
            return read(work);
        } finally {
            longReads.release();
        }
    }

    public <T> T write(boolean waitForDisk, Function<JdbcClient, T> work) {
        T result = alone(
                () -> run(engine.writers(), connection -> engine.beginWriting(connection, waitForDisk), true, work));
        commits.incrementAndGet();
        if (!waitForDisk) {
            unflushed.set(true);
        }
        return result;
    }

    /** As {@link #write}, while no other instance writes the scene. No connection is held for long while this waits. */
    public <T> T writeScene(String scene, boolean waitForDisk, Function<JdbcClient, T> work) {
        long start = System.nanoTime();
        while (true) {
            try {
                return write(
                        waitForDisk,
                        sql -> engine.inTurn(sql, connections.getConnection(), scene, () -> work.apply(sql)));
            } catch (SceneLocks.Taken taken) {
                if (System.nanoTime() - start > waitLimit.time().toNanos()) {
                    throw waitLimit.exceeded("another instance to end its write to scene " + Refusal.quote(scene));
                }
            }
        }
    }

    /** For a short write that frees room, and so may use the room that is set aside. {@code work} may run again. */
    public <T> T free(boolean waitForDisk, Function<JdbcClient, T> work) {
        if (connections.isBound() || isShared()) {
            return write(waitForDisk, work);
        }
        return alone(() -> {
            while (true) {
                try {
                    T result = write(waitForDisk, work);
                    tidyDisk();
                    return result;
                } catch (Refusal refusal) {
                    if (!refusal.is(Refusal.Reason.DISK_FULL) || !disk.releaseReserve()) {
                        throw refusal;
                    }
                }
            }
        });
    }

    /** Refuses a write that would fill the disk, unless the trash can make room for it. */
    public void requireRoom(long bytes) {
        if (disk.missingFor(bytes) > 0) {
            tidyDisk();
        }
        for (long missing = disk.missingFor(bytes); missing > 0; missing = disk.missingFor(bytes)) {
            if (!makeRoom.test(missing)) {
                // Only a disk with no room for any write makes the service unready.
                if (disk.missingFor(0) > 0) {
                    noteFailedWrite("its disk is full");
                }
                throw Refusal.unavailable(FULL).because(Refusal.Reason.DISK_FULL);
            }
        }
    }

    /** {@code freeSome} is told how many bytes are missing, and returns whether it has freed any. */
    public void whenShortOfRoom(LongPredicate freeSome) {
        makeRoom = freeSome;
    }

    public boolean isShortOfRoom() {
        return disk.isShort();
    }

    /** See {@link Disk#tidy}. */
    public void tidyDisk() {
        if (disk.isUntidy()) {
            runAlone(disk::tidy);
        }
    }

    /** See {@link Engine#checkpoint}. */
    public void checkpoint() {
        engine.checkpoint(this::runAlone);
    }

    /** Gives freed room back. While writes come fast it is left for them to fill again, which costs less. */
    public void shrinkIfQuiet() {
        long before = commits.get();
        long since = before - commitsAtLastShrink;
        commitsAtLastShrink = before;
        quietRounds = since <= QUIET_WRITES ? Math.min(quietRounds + 1, ROUNDS_AFTER_BUSY) : 0;
        boolean hasMore = quietRounds == ROUNDS_AFTER_BUSY;
        while (hasMore && commits.get() - before <= QUIET_WRITES) {
            hasMore = alone(disk::shrink);
        }
    }

    private void runAlone(Runnable work) {
        alone(() -> {
            work.run();
            return true;
        });
    }

    private <T> T alone(Supplier<T> work) {
        if (engine.isShared()) {
            return work.get();
        }
        waitLimit.await(() -> "the store", onlyWriter::tryLock);
        try {
            return work.get();
        } finally {
            onlyWriter.unlock();
        }
    }

    private void noteFailedWrite(String reason) {
        if (!writesFail) {
            writesFail = true;
            LOG.warn("The store takes no writes: {}", reason);
        }
    }

    private <T> T run(HikariDataSource pool, Begin begin, boolean writes, Function<JdbcClient, T> work) {

        try {
            if (connections.isBound()) {
                return work.apply(client);
            }

            T result = transact(pool, begin, work);
            if (writes) {
                writesFail = false;
            }
            return result;
        } catch (SQLException | DataAccessException e) {
            if (writes) {
                noteFailedWrite(reason(e));
                if (NestedExceptionUtils.getMostSpecificCause(e) instanceof SQLException cause && disk.ranOut(cause)) {
                    throw Refusal.unavailable(FULL).because(Refusal.Reason.DISK_FULL);
                }
            }
            throw Refusal.unavailableForNow(
                    (writes ? "The store did not take the write: " : "The store cannot be read: ") + reason(e));
        }
    }

    private <T> T transact(HikariDataSource pool, Begin begin, Function<JdbcClient, T> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            try {
                begin.on(connection);
                connections.bind(connection);
                T result = work.apply(client);
                if (!connection.getAutoCommit()) {
                    connection.commit();
                }
                return result;
            } catch (SQLException | DataAccessException e) {
                // After a full disk or a lost server nobody knows its state. Other work is rolled back by the pool.
                pool.evictConnection(connection);
                throw e;
            } finally {
                connections.bind(null);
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
