package dev.diorama.store.database;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** The embedded store: one file in a folder that one process has to itself. */
public final class Sqlite implements Engine {
    private static final int CONNECTIONS = 8;
    private static final int WAL_KEPT_BYTES = 16 << 20;

    private final DataFolder folder;
    private final Path file;
    private final Schema schema;
    private final HikariDataSource pool = new HikariDataSource();

    /** One connection makes all writes, since a connection drops its cached pages when another has written. */
    private final HikariDataSource writer = new HikariDataSource();

    private final LocalDisk disk;

    private @Nullable SqliteUpkeep upkeep;

    private Sqlite(DataFolder folder, String name) {
        this.folder = folder;
        this.file = folder.database();
        this.disk = new LocalDisk(folder.path, () -> upkeep().emptyLog(), () -> upkeep().shrink());
        this.schema = new Schema(name, "blob", "");
    }

    public static Sqlite open(Path given) {
        return open(given, "The store " + given.resolve(DataFolder.DATABASE));
    }

    /** {@code name} stands for it in messages. */
    public static Sqlite open(Path given, String name) {
        try {
            return new Sqlite(DataFolder.lock(given), name).start();
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "The data folder " + given + " cannot be used: " + e + ". The setting is diorama.data-dir.");
        }
    }

    private Sqlite start() throws IOException {
        try {

            disk.makeRoomToStart();
            folder.settleRestore();
            SqliteLibrary.load();
            if (Files.exists(file) && Files.size(file) > 0) {
                inspect();
            }
            if (Files.notExists(file)) {
                Files.createFile(file);
            }
            DataFolder.keepPrivate(file);
            DataFolder.keepPrivate(folder.log());
            prepare();
            return this;
        } catch (SQLException e) {
            close();
            throw schema.refusal(complaint(e));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private String complaint(SQLException failure) {
        int code = failure.getErrorCode();
        if (code == SQLiteErrorCode.SQLITE_CORRUPT.code || code == SQLiteErrorCode.SQLITE_NOTADB.code) {
            return "is damaged: " + failure.getMessage();
        }
        return "cannot be opened" + (disk.isFull() ? ", since its disk is full: " : ": ") + failure.getMessage();
    }

    private SqliteUpkeep upkeep() {
        return requireNonNull(upkeep);
    }

    @Override
    public void checkpoint(Executor betweenWrites) {
        upkeep().checkpoint(betweenWrites);
    }

    @Override
    public Disk disk() {
        return disk;
    }

    /** Looks through a connection that cannot write, so that a store which is refused stays as it was. */
    private void inspect() throws SQLException {
        boolean hasLog = Files.exists(folder.log());
        SQLiteConfig readOnly = new SQLiteConfig();
        readOnly.setReadOnly(true);
        SQLiteDataSource source = source(readOnly, hasLog ? "" : "?immutable=1");
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement();
                ResultSet check = statement.executeQuery("pragma quick_check(1)")) {
            if (check.next() && !check.getString(1).equals("ok")) {
                throw schema.refusal("is damaged (" + check.getString(1).replace('\n', ' ') + "). Restore a backup");
            }
            try (ResultSet tables = statement.executeQuery(
                    "select count(*) > 0 and sum(name = 'flyway_schema_history') = 0 from sqlite_schema")) {
                if (tables.next() && tables.getBoolean(1)) {
                    throw schema.refusal("is a database of some other program");
                }
            }
        }
        schema.refuseIfNewer(source);
    }

    private void prepare() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.enforceForeignKeys(true);
        config.setBusyTimeout(10_000);
        config.setGetGeneratedKeys(false);
        // On macOS a plain fsync leaves the data in the drive's cache.
        config.enableFullSync(true);
        config.setJournalSizeLimit(WAL_KEPT_BYTES);
        pool.setDataSource(new StatementCache(source(config, "")));
        pool.setPoolName("store");
        pool.setMaximumPoolSize(CONNECTIONS);
        pool.setMinimumIdle(1);
        writer.setDataSource(pool.getDataSource());
        writer.setPoolName("store-writer");
        writer.setMaximumPoolSize(1);
        writer.setConnectionInitSql("pragma wal_autocheckpoint = " + SqliteUpkeep.MOST_LOG_PAGES);
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            // A full vacuum would move as many pages at each commit as it has freed, though the log soon fills them
            // again.
            statement.execute("pragma auto_vacuum = incremental");
            statement.execute("pragma journal_mode = wal");
        }
        schema.migrate(pool);
        upkeep = new SqliteUpkeep(source(config, "").getConnection());
        upkeep.start();
    }

    private SQLiteDataSource source(SQLiteConfig config, String parameters) {
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:file:" + file.toUri().getRawPath() + parameters);
        return source;
    }

    @Override
    public String kind() {
        return "sqlite";
    }

    @Override
    public String location() {
        return file.toString();
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public HikariDataSource pool() {
        return pool;
    }

    @Override
    public HikariDataSource writers() {
        return writer;
    }

    @Override
    public void beginReading(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
    }

    @Override
    public void beginWriting(Connection connection, boolean waitForDisk) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(waitForDisk ? "pragma synchronous = full" : "pragma synchronous = normal");
        }
        connection.setAutoCommit(false);
    }

    @Override
    public void close() {
        writer.close();
        pool.close();
        try (folder) {
            if (upkeep != null) {
                upkeep.close();
            }
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("The store could not be closed", e);
        }
    }
}
