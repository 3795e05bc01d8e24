package dev.diorama.store;

import dev.diorama.web.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A store of a test's own, which outlives the servers that are started on it.
 *
 * @param folder null for PostgreSQL
 */
public record TestStore(Path folder, String url) {
    /** The two databases, for tests that run on each. */
    public enum Kind {
        SQLITE,
        POSTGRESQL;

        public TestStore create() {
            if (this == POSTGRESQL) {
                return TestPostgres.shared().newStore();
            }
            try {
                Path stores = Files.createDirectories(Path.of("target", "test-stores"));
                Path folder = Files.createTempDirectory(stores, "store").toAbsolutePath();
                return new TestStore(folder, "jdbc:sqlite:" + folder.resolve("diorama.db"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** For tests that do not choose: {@code -Dtest.store=postgresql}, or else SQLite. */
    public static Kind usual() {
        return Kind.valueOf(System.getProperty("test.store", "sqlite").toUpperCase(Locale.ROOT));
    }

    public static boolean isChosenBy(String setting) {
        return setting.startsWith("--diorama.data-dir=") || setting.startsWith("--spring.datasource.url=");
    }

    /** The arguments that start a server on this store, and some more. */
    public List<String> settings(String... more) {
        String own = folder != null ? "--diorama.data-dir=" + folder : "--spring.datasource.url=" + url;
        return Stream.concat(Stream.of(own), Stream.of(more)).toList();
    }

    /** A server in this process, with no showcase. */
    public TestServer start(String... more) {
        return TestServer.start(Stream.concat(settings(more).stream(), Stream.of("--diorama.showcase=false"))
                .toArray(String[]::new));
    }

    /** Runs a statement behind the service's back. Returns a query's first number, or the rows changed. */
    public long sql(String statement) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement direct = connection.createStatement()) {
            direct.execute(folder != null ? "pragma busy_timeout = 10000" : "set search_path = diorama");
            if (!direct.execute(statement)) {
                return direct.getUpdateCount();
            }
            try (ResultSet rows = direct.getResultSet()) {
                return rows.next() ? rows.getLong(1) : 0;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(statement, e);
        }
    }
}
