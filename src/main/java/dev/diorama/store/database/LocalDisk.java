package dev.diorama.store.database;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.sqlite.SQLiteErrorCode;

/**
 * The volume of the embedded store. Even a deletion writes to the log first, and a start needs the log's index, so a
 * file of ballast holds room for both, which nothing else can fill.
 */
final class LocalDisk implements Disk {
    private static final long MOST_BALLAST = 8 << 20;
    private static final int BALLAST_SHARE = 10;
    private static final int STEP = 1 << 18;

    /** Enough for the driver's library, if the temporary folder is on this volume, and for the log's index. */
    private static final long NEEDED_TO_START = 2 << 20;

    private static final long MOST_THAT_IS_SHORT = 256 << 20;
    private static final int SHORT_SHARE = 4;

    private final File folder;
    private final File ballast;
    private final File log;
    private final Runnable emptyLog;
    private final BooleanSupplier shrink;
    private final long total;

    /** {@code emptyLog} moves the write-ahead log into the database, and cuts it to nothing. */
    LocalDisk(Path folder, Runnable emptyLog, BooleanSupplier shrink) {
        this.shrink = shrink;
        this.folder = folder.toFile();
        this.ballast = folder.resolve("diorama.reserve").toFile();
        this.log = folder.resolve("diorama.db-wal").toFile();
        this.emptyLog = emptyLog;
        this.total = this.folder.getTotalSpace();
    }

    /** Some file systems give no size, and then no write is refused ahead of time. */
    private long usable() {
        return total == 0 ? Long.MAX_VALUE / 2 : folder.getUsableSpace();
    }

    private long missingBallast() {
        return Math.max(0, Math.min(MOST_BALLAST, total / BALLAST_SHARE) - ballast.length());
    }

    boolean isFull() {
        return usable() < NEEDED_TO_START;
    }

    void makeRoomToStart() {
        if (isFull()) {
            cutBallast(0);
        }
    }

    /** A write goes to the log and then, with all else in the log, to the database. */
    @Override
    public long missingFor(long bytes) {
        long usable = usable();
        return usable > 2 * bytes + MOST_THAT_IS_SHORT
                ? 0
                : Math.max(0, 2 * bytes + log.length() + missingBallast() + STEP - usable);
    }

    @Override
    public boolean isShort() {
        return total > 0 && usable() - missingBallast() < Math.min(MOST_THAT_IS_SHORT, total / SHORT_SHARE);
    }

    @Override
    public boolean ranOut(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code
                || (failure.getErrorCode() == SQLiteErrorCode.SQLITE_IOERR.code && isFull());
    }

    @Override
    public boolean releaseReserve() {
        long kept = Math.max(STEP, ballast.length() - NEEDED_TO_START / 2);
        return kept < ballast.length() && cutBallast(kept);
    }

    private boolean cutBallast(long length) {
        try (FileChannel file = FileChannel.open(ballast.toPath(), StandardOpenOption.WRITE)) {
            file.truncate(length);
            return true;
        } catch (IOException noBallast) {
            return false;
        }
    }

    @Override
    public boolean isUntidy() {
        return isShort() || canAddBallast();
    }

    private boolean canAddBallast() {
        return missingBallast() > 0 && usable() > 2 * STEP;
    }

    @Override
    public void tidy() {
        if (isShort()) {
            do {
                emptyLog.run();
            } while (isShort() && shrink());
        }
        if (canAddBallast()) {
            addBallast();
        }
    }

    @Override
    public boolean shrink() {
        return shrink.getAsBoolean();
    }

    private void addBallast() {
        // Random, since a file system that compresses would keep no room for zeros.
        byte[] step = new byte[STEP];
        try (OutputStream out = new FileOutputStream(ballast, true)) {
            while (canAddBallast()) {
                ThreadLocalRandom.current().nextBytes(step);
                out.write(step);
            }
        } catch (IOException filledMeanwhile) {
            // The next tidying goes on from here.
        }
    }
}
