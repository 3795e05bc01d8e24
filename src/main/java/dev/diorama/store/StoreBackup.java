package dev.diorama.store;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import dev.diorama.store.database.DataFolder;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.Sqlite;
import dev.diorama.store.database.SqliteLibrary;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import org.springframework.util.FileSystemUtils;
import org.sqlite.SQLiteConfig;

/** Copies the whole embedded store to one file, and puts such a file back. */
public final class StoreBackup {

    /** {@code oldStore} is the folder that the replaced store's files were moved to. */
    public record Restored(int scenes, Optional<Path> oldStore) {}

    private StoreBackup() {}

    /** The service may be running. The file appears whole or not at all. */
    public static void backUp(Path dataFolder, Path target) throws IOException {
        Path database = dataFolder.resolve(DataFolder.DATABASE).toAbsolutePath();
        if (!Files.isRegularFile(database)) {
            throw Refusal.invalid("There is no store in " + dataFolder + ". Name its folder with --data-dir.");
        }
        if (Files.exists(target) && Files.isSameFile(target, database)) {
            throw Refusal.invalid(target + " is the store itself.");
        }
        Path partial = target.resolveSibling(target.getFileName() + ".partial");
        try {
            copy(database, partial);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Through SQLite, which sees one moment, and takes in what is still in the log. */
    private static void copy(Path database, Path target) throws IOException {
        SqliteLibrary.load();
        Files.deleteIfExists(target);
        DataFolder.keepPrivate(Files.createFile(target));
        SQLiteConfig readOnly = new SQLiteConfig();
        readOnly.setReadOnly(true);
        try (Connection connection = readOnly.createConnection(
                        "jdbc:sqlite:file:" + database.toUri().getRawPath());
                PreparedStatement vacuum = connection.prepareStatement("vacuum into ?")) {
            vacuum.setString(1, target.toAbsolutePath().toString());
            vacuum.execute();
        } catch (SQLException e) {
            throw Refusal.unavailable(database + " cannot be copied: " + e.getMessage() + ". Nothing was changed.");
        }
        try (FileChannel file = FileChannel.open(target, StandardOpenOption.WRITE)) {
            file.force(true);
        }
    }

    /** The service must be stopped. The store stays as it is until the backup has been checked and made ready. */
    public static Restored restore(Path backup, Path dataFolder, Instant now) throws IOException {
        if (!Files.isRegularFile(backup) || Files.size(backup) == 0) {
            throw Refusal.invalid("There is no backup at " + backup + ".");
        }
        try (DataFolder folder = DataFolder.lock(dataFolder)) {
            folder.settleRestore();
            try {
                Path staged = Files.createDirectory(folder.staging()).resolve(DataFolder.DATABASE);
                copy(backup.toAbsolutePath(), staged);
                int scenes;
                try (Sqlite engine = Sqlite.open(folder.staging(), "The backup " + backup)) {
                    scenes = new Database(engine, WaitLimit.DEFAULT).write(true, sql -> RevisionFloor.raise(sql, now));
                }
                Files.move(staged, folder.restored(), StandardCopyOption.ATOMIC_MOVE);
                return new Restored(scenes, folder.settleRestore());
            } finally {
                FileSystemUtils.deleteRecursively(folder.staging());
            }
        }
    }
}
