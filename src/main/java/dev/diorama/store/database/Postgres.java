package dev.diorama.store.database;

import com.zaxxer.hikari.HikariDataSource;
import dev.diorama.guard.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.util.UriUtils;

/** A PostgreSQL server that any number of instances share. Diorama's tables are in a schema of their own. */
final class Postgres implements Engine {
    /** The longest wait for a row that another instance holds. */
    static final int LOCK_MILLIS = 5000;

    /** Whatever the server's default, a commit waits for the disk. Only {@code remote_apply} promises more. */
    private static final String DURABLE =
            "select set_config('synchronous_commit', case current_setting('synchronous_commit')"
                    + " when 'remote_apply' then 'remote_apply' else 'on' end, true)";

    private static final String SCHEMA = "diorama";
    private static final int CONNECT_MILLIS = 5000;

    private final HikariDataSource pool = new HikariDataSource();
    private final Properties properties = new Properties();
    private final SceneLocks turns = new SceneLocks();
    private final Disk disk = new RemoteDisk();
    private final String url;

    private Postgres(String given, Environment environment) {
        url = given.startsWith("jdbc:postgresql:") ? given : fromUri(given);
        set("user", environment.getProperty("spring.datasource.username"));
        set("password", environment.getProperty("spring.datasource.password"));
        set("ApplicationName", "diorama");
        set("tcpKeepAlive", "true");
        set("socketTimeout", "120");
        pool.setJdbcUrl(url);
        pool.setDataSourceProperties(properties);
        pool.setPoolName("store");
        pool.setConnectionTimeout(CONNECT_MILLIS);
        // An instance that hangs or is cut off while it holds a scene's row must not keep the others out for good.
        pool.setConnectionInitSql("set search_path = " + SCHEMA + "; set idle_in_transaction_session_timeout = '100s'");
        Binder.get(environment).bind("spring.datasource.hikari", Bindable.ofInstance(pool));
    }

    static Postgres open(String url, Environment environment) {
        Postgres postgres = new Postgres(url, environment);
        Schema schema = new Schema("The PostgreSQL store", "bytea", "unlogged", SCHEMA);
        try {
            postgres.connect().close();
            schema.refuseIfNewer(postgres.pool);
            schema.migrate(postgres.pool);
            return postgres;
        } catch (SQLException e) {
            postgres.close();
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "PostgreSQL cannot be reached: " + e.getMessage() + " The settings are spring.datasource.url,"
                            + " .username and .password.");
        } catch (RuntimeException e) {
            postgres.close();
            throw e;
        }
    }

    /** Hosting services hand out {@code postgres://user:password@host/database}. */
    private String fromUri(String given) {
        try {
            URI uri = new URI(given);
            String authority = uri.getRawAuthority();
            if (authority != null && String.valueOf(uri.getScheme()).matches("postgres(ql)?")) {
                int at = authority.lastIndexOf('@');
                String[] login = authority.substring(0, Math.max(0, at)).split(":", 2);
                set("user", decode(login[0]));
                set("password", login.length > 1 ? decode(login[1]) : null);
                return "jdbc:postgresql://" + authority.substring(at + 1)
                        + (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
                        + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
            }
        } catch (URISyntaxException e) {
            // Its message would show the password.
            throw notPostgres();
        }
        throw notPostgres();
    }

    private static String decode(String text) {
        return UriUtils.decode(text, StandardCharsets.UTF_8);
    }

    private static Refusal notPostgres() {
        return Refusal.invalid("spring.datasource.url must look like jdbc:postgresql://host:5432/database, or"
                + " postgres://user:password@host/database. Leave it out to use the embedded store.");
    }

    private void set(String name, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            properties.setProperty(name, value);
        }
    }

    /** A connection outside the pool. */
    Connection connect() throws SQLException {
        return DriverManager.getConnection(url, properties);
    }

    @Override
    public String kind() {
        return "postgresql";
    }

    @Override
    public String location() {
        return url.split("\\?", 2)[0];
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public HikariDataSource pool() {
        return pool;
    }

    @Override
    public void beginReading(Connection connection) throws SQLException {
        begin(connection, "set transaction isolation level repeatable read, read only");
    }

    @Override
    public void beginWriting(Connection connection, boolean waitForDisk) throws SQLException {
        begin(
                connection,
                "set local lock_timeout = " + LOCK_MILLIS + "; "
                        + (waitForDisk ? DURABLE : "set local synchronous_commit = off"));
    }

    @Override
    public <T> T inTurn(JdbcClient sql, Connection connection, String scene, Supplier<T> work) {
        return turns.inTurn(sql, connection, scene, work);
    }

    @Override
    public Disk disk() {
        return disk;
    }

    private static void begin(Connection connection, String first) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute(first);
        }
    }

    @Override
    public void close() {
        pool.close();
        turns.close();
    }
}
