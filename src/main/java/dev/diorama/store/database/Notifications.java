package dev.diorama.store.database;

import jakarta.annotation.PreDestroy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Tells the other instances which scene has changed, through PostgreSQL's LISTEN and NOTIFY. That only hastens viewers:
 * reads and writes ask the database for themselves. It also passes on messages about a scene, which are not stored.
 */
@Component
public final class Notifications {
    private static final Logger LOG = LoggerFactory.getLogger(Notifications.class);
    private static final String CHANNEL = "diorama";
    private static final String FAILED = "Listening for other instances' writes failed, and is tried again";
    private static final int WAIT_MILLIS = 500;
    private static final int QUIET_WAITS_BETWEEN_CHECKS = 20;
    private static final int CHECK_SECONDS = 5;

    private final String instance = UUID.randomUUID() + "/";
    private final Engine engine;
    private final Database database;
    private volatile BiConsumer<String, String> messages = (scene, message) -> {};
    private volatile boolean stopped;

    Notifications(Engine engine, Database database) {
        this.database = database;
        this.engine = engine;
    }

    /** {@code anythingMayHaveChanged} runs each time the connection is made, since word may have been missed. */
    public void listen(Consumer<String> sceneChanged, Runnable anythingMayHaveChanged) {
        if (engine instanceof Postgres postgres) {
            Thread thread =
                    new Thread(() -> keepListening(postgres, sceneChanged, anythingMayHaveChanged), "store-listener");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** {@code receiver} is given the scene and the text of each message from another instance. It must not wait. */
    public void receive(BiConsumer<String, String> receiver) {
        messages = receiver;
    }

    /** Sends a few thousand bytes at most to the other instances, if there can be any. */
    public void broadcast(String scene, String message) {
        if (engine.isShared()) {
            database.query(sql -> {
                announce(sql, scene + "/" + message);
                return true;
            });
        }
    }

    /** The word goes out when the transaction commits. */
    public void announce(JdbcClient sql, String word) {
        if (engine.isShared()) {
            sql.sql("select pg_notify(?, ?)")
                    .params(CHANNEL, instance + word)
                    .query()
                    .listOfRows();
        }
    }

    @PreDestroy
    void stop() {
        stopped = true;
    }

    private void keepListening(Postgres postgres, Consumer<String> sceneChanged, Runnable connected) {
        while (!stopped) {
            try (Connection connection = postgres.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("listen " + CHANNEL);
                connected.run();
                relay(connection, sceneChanged);
            } catch (SQLException e) {
                LOG.debug(FAILED, e);
            } catch (RuntimeException | OutOfMemoryError e) {
                LOG.warn(FAILED, e);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WAIT_MILLIS));
        }
    }

    private void relay(Connection connection, Consumer<String> sceneChanged) throws SQLException {
        PGConnection listener = connection.unwrap(PGConnection.class);
        int quietWaits = 0;
        // A connection that a network has dropped in silence looks like one with nothing to say.
        while (!stopped && (++quietWaits % QUIET_WAITS_BETWEEN_CHECKS != 0 || connection.isValid(CHECK_SECONDS))) {
            for (PGNotification notification : listener.getNotifications(WAIT_MILLIS)) {
                quietWaits = 0;
                String word = notification.getParameter();
                if (word.startsWith(instance)) {
                    continue;
                }
                // No id holds a slash.
                String[] parts = word.split("/", 3);
                if (parts.length == 3) {
                    messages.accept(parts[1], parts[2]);
                } else {
                    sceneChanged.accept(parts[parts.length - 1]);
                }
            }
        }
    }
}
