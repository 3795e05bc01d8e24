package dev.diorama.store.database;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;

/** The disk of a PostgreSQL server, of which only failed writes tell. */
final class RemoteDisk implements Disk {
    private final AtomicBoolean ranOut = new AtomicBoolean();

    @Override
    public long missingFor(long bytes) {
        return 0;
    }

    /** True once for each time that it has run out. */
    @Override
    public boolean isShort() {
        return ranOut.getAndSet(false);
    }

    @Override
    public boolean ranOut(SQLException failure) {
        boolean isFull = "53100".equals(failure.getSQLState());
        if (isFull) {
            ranOut.set(true);
        }
        return isFull;
    }
}
