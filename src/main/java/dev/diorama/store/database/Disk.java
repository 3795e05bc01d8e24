package dev.diorama.store.database;

import java.sql.SQLException;

/** The room that a database has. Only one writer at a time calls the methods that change anything. */
interface Disk {
    /** How many bytes too few there are for a write of this size; 0 if it fits, or if that cannot be told. */
    long missingFor(long bytes);

    /** Whether what is only kept in case, such as the trash, should give way. */
    boolean isShort();

    /** Hears of a write that failed, and returns whether that was for want of room. */
    boolean ranOut(SQLException failure);

    /** Gives up some of the room that is set aside for deletions, and returns whether any was left. */
    default boolean releaseReserve() {
        return false;
    }

    /** Hands freed room back to the file system, and sets room aside again. */
    default void tidy() {}

    /** Hands a little of the room that deletions have freed back to the file system. Returns false if there was none. */
    default boolean shrink() {
        return false;
    }

    /** Whether {@link #tidy} has anything to do. */
    default boolean isUntidy() {
        return false;
    }
}
