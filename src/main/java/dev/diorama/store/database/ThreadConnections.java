package dev.diorama.store.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.datasource.SmartDataSource;

/** Gives each thread the connection of the transaction that it is in, so that one {@code JdbcClient} serves all. */
final class ThreadConnections extends AbstractDataSource implements SmartDataSource {
    @SuppressWarnings("ThreadLocalUsage") // A transaction belongs to one database, and is always unbound.
    private final ThreadLocal<@Nullable Connection> current = new ThreadLocal<>();

    void bind(@Nullable Connection connection) {
        current.set(connection);
    }

    boolean isBound() {
        return current.get() != null;
    }

    @Override
    public Connection getConnection() {
        return requireNonNull(current.get(), "SQL is run outside its transaction");
    }

    @Override
    public Connection getConnection(String username, String password) {
        return getConnection();
    }

    @Override
    public boolean shouldClose(Connection connection) {
        return false;
    }
}
