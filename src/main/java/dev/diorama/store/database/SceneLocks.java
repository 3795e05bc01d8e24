package dev.diorama.store.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Gives one instance at a time the turn to write a scene, with an advisory lock that lasts for a transaction. The holder
 * shows that it is alive by a statement every so often. So the others can tell a long write, which they wait for, from a
 * stalled instance, which gets them a prompt refusal and at last loses its connection.
 */
final class SceneLocks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SceneLocks.class);
    private static final long HEARTBEAT_MILLIS = 150;
    private static final long STALLED_AFTER_MILLIS = 600;
    private static final long CUT_OFF_AFTER_MILLIS = 15_000;
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** The turn was not free in time. The transaction is lost, and the caller may try again in a new one. */
    static final class Taken extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Taken() {
            super(null, null, false, false);
        }
    }

    private record Holder(int process, long silentMillis) {}

    private final Set<Heartbeat> held = ConcurrentHashMap.newKeySet();
    private final CustomizableThreadFactory threads = new CustomizableThreadFactory("store-heartbeat-");
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(threads);

    /** One thread for each connection at most, so that a stalled one silences no other. */
    private final ExecutorService senders = Executors.newCachedThreadPool(threads);

    SceneLocks() {
        threads.setDaemon(true);
        Future<?> unused = clock.scheduleWithFixedDelay(
                () -> held.forEach(Heartbeat::tick), HEARTBEAT_MILLIS, HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS);
    }

    <T> T inTurn(JdbcClient sql, Connection connection, String scene, Supplier<T> work) {
        long key = UUID.nameUUIDFromBytes(scene.getBytes(UTF_8)).getLeastSignificantBits() & Long.MAX_VALUE;
        if (!sql.sql("select pg_try_advisory_xact_lock(?)")
                .param(key)
                .query(Boolean.class)
                .single()) {
            holderOf(sql, key).ifPresent(holder -> refuseIfStalled(sql, scene, holder));
            awaitBriefly(sql, key);
        }
        Heartbeat heartbeat = new Heartbeat(connection);
        held.add(heartbeat);
        try {
            return work.get();
        } finally {
            held.remove(heartbeat);
            heartbeat.stop();
        }
    }

    /** Empty unless the server is waiting to hear from the holder. */
    private static Optional<Holder> holderOf(JdbcClient sql, long key) {
        return sql.sql(
                        "select pid, (extract(epoch from clock_timestamp() - state_change) * 1000)::bigint"
                                + " from pg_locks join pg_stat_activity using (pid) where locktype = 'advisory' and granted"
                                + " and datname = current_database() and (classid::bigint << 32 | objid::bigint) = ? and wait_event_type = 'Client' limit 1")
                .param(key)
                .query((row, index) -> new Holder(row.getInt(1), row.getLong(2)))
                .optional();
    }

    private static void refuseIfStalled(JdbcClient sql, String scene, Holder holder) {
        if (holder.silentMillis() > CUT_OFF_AFTER_MILLIS) {
            LOG.warn(
                    "Another instance has stalled in a write to scene {}. Its connection is ended.",
                    Refusal.quote(scene));
            sql.sql("select pg_terminate_backend(?)")
                    .param(holder.process())
                    .query()
                    .listOfRows();
        } else if (holder.silentMillis() > STALLED_AFTER_MILLIS) {
            throw Refusal.unavailableForNow("Another instance has stalled in a write to scene " + Refusal.quote(scene)
                    + ". Nothing was changed. The scene takes writes again within " + CUT_OFF_AFTER_MILLIS / 1000
                    + " s.");
        }
    }

    private static void awaitBriefly(JdbcClient sql, long key) {
        try {
            sql.sql("set local lock_timeout = " + HEARTBEAT_MILLIS).update();
            sql.sql("select pg_advisory_xact_lock(?)").param(key).query().listOfRows();
            sql.sql("set local lock_timeout = " + Postgres.LOCK_MILLIS).update();
        } catch (DataAccessException e) {
            throw e.getMostSpecificCause() instanceof SQLException cause
                            && LOCK_NOT_AVAILABLE.equals(cause.getSQLState())
                    ? new Taken()
                    : e;
        }
    }

    @Override
    public void close() {
        clock.shutdownNow();
        senders.shutdownNow();
    }

    /** It runs on another thread than the transaction, and so needs the connection itself. */
    private final class Heartbeat {
        private final Connection connection;
        private final AtomicBoolean sending = new AtomicBoolean();
        private boolean stopped;

        Heartbeat(Connection connection) {
            this.connection = connection;
        }

        void tick() {
            if (sending.compareAndSet(false, true)) {
                senders.execute(this::send);
            }
        }

        private synchronized void send() {
            if (stopped) {
                return;
            }
            try (Statement statement = connection.createStatement()) {
                statement.execute("select 1");
                sending.set(false);
            } catch (SQLException broken) {
                // The transaction's own next statement, or its commit, reports this.
            }
        }

        synchronized void stop() {
            stopped = true;
        }
    }
}
