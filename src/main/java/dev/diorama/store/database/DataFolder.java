package dev.diorama.store.database;

import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.FileSystemUtils;

/** The folder of the embedded store, which one process has to itself until it closes this. */
public final class DataFolder implements AutoCloseable {
    public static final String DATABASE = "diorama.db";

    /** The database last: the others mean nothing without it. */
    private static final List<String> FILES = List.of(DATABASE + "-shm", DATABASE + "-wal", DATABASE);

    /** Closing a second channel on the lock file would drop this process's lock, so none is ever opened. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    final Path path;
    private final FileChannel lock;

    private DataFolder(Path path) throws IOException {
        this.path = path;
        this.lock = FileChannel.open(path.resolve("diorama.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    public static DataFolder lock(Path given) throws IOException {
        Path path = (Files.isDirectory(given) ? given : Files.createDirectories(given)).toRealPath();
        if (!IN_USE.add(path)) {
            throw inUse(path);
        }
        DataFolder folder = new DataFolder(path);
        if (folder.lock.tryLock() == null) {
            folder.close();
            throw inUse(path);
        }
        return folder;
    }

    private static Refusal inUse(Path path) {
        return Refusal.unavailable(
                "The data folder " + path + " is in use by another Diorama. Stop that one, choose another"
                        + " diorama.data-dir, or let both share PostgreSQL with spring.datasource.url.");
    }

    Path database() {
        return path.resolve(DATABASE);
    }

    Path log() {
        return path.resolve(DATABASE + "-wal");
    }

    /** Where a backup is made ready to take the store's place. */
    public Path staging() {
        return path.resolve("restoring");
    }

    /** Once a file has this name, the restore is decided, and whoever locks the folder next finishes it. */
    public Path restored() {
        return path.resolve(DATABASE + ".restored");
    }

    /** Finishes a restore that was decided, or clears away one that was not. Returns where the old store went. */
    public Optional<Path> settleRestore() throws IOException {
        FileSystemUtils.deleteRecursively(staging());
        if (!Files.exists(restored())) {
            return Optional.empty();
        }
        Path aside = path.resolve("replaced-"
                + Files.getLastModifiedTime(restored()).toInstant().toString().replaceAll("[-:]", ""));
        for (String name : FILES) {
            if (Files.exists(path.resolve(name))) {
                Files.move(path.resolve(name), Files.createDirectories(aside).resolve(name));
            }
        }
        Files.move(restored(), database(), StandardCopyOption.ATOMIC_MOVE);
        return Optional.of(aside).filter(Files::exists);
    }

    /** Other users of the machine get in only with a token. SQLite gives the files that it makes the database's mode. */
    public static void keepPrivate(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (view != null
                && Files.exists(file)
                && view.readAttributes().permissions().contains(PosixFilePermission.OTHERS_READ)) {
            view.setPermissions(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Override
    public void close() throws IOException {
        try {
            lock.close();
        } finally {
            IN_USE.remove(path);
        }
    }
}
