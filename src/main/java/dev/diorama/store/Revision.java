package dev.diorama.store;

import java.time.Instant;

/**
 * What the store knows of one revision beside its content.
 *
 * @param previous the revision that it follows: 0 for a scene's first, -1 if its content is only in a snapshot
 * @param time the scene's clock at the commit
 */
public record Revision(long number, long previous, Instant committedAt, double time, boolean posesOnly) {
    static final long NOT_KEPT = -1;

    Revision after(long newPrevious) {
        return new Revision(number, newPrevious, committedAt, time, posesOnly);
    }
}
