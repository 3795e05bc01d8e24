package dev.diorama.store.database;

import dev.diorama.guard.Refusal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;
import org.sqlite.SQLiteJDBCLoader;

/** Loads the driver's native library, which it must first unpack into a temporary folder. */
public final class SqliteLibrary {
    private static final String FOLDER_SETTING = "org.sqlite.tmpdir";
    private static boolean loaded;

    private SqliteLibrary() {}

    /** The unpacked file is deleted at once, so that a process which is killed leaves none behind. */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        String parent = System.getProperty(FOLDER_SETTING, System.getProperty("java.io.tmpdir"));
        File folder = null;
        try {
            folder =
                    Files.createTempDirectory(Path.of(parent), "diorama-sqlite").toFile();
            System.setProperty(FOLDER_SETTING, folder.getPath());
            loaded = SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            throw Refusal.unavailable(
                    "SQLite's library cannot be unpacked and run in the temporary folder " + parent + " ("
                            + e.getClass().getSimpleName()
                            + "). That folder must exist, have room and not be mounted noexec; java -Djava.io.tmpdir=<folder> chooses another. The store was not touched.");
        } finally {
            System.setProperty(FOLDER_SETTING, parent);
            FileSystemUtils.deleteRecursively(folder);
        }
    }
}
