package dev.diorama.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the store knows of one revision beside its content.
 *
 * @param previous the revision that it follows: 0 for a scene's first, -1 if its content is only in a snapshot
 * @param time the scene's clock at the commit
 * @param live whether it leaves the layout as it was, and so may be thinned
 * @param author the name of the token that wrote it, if that has one
 */
public record Revision(
        long number,
        long previous,
        Instant committedAt,
        double time,
        boolean posesOnly,
        boolean live,
        @Nullable String author) {
    static final long NOT_KEPT = -1;

    Revision after(long newPrevious) {
        return new Revision(number, newPrevious, committedAt, time, posesOnly, live, author);
    }

    /** As the last of a run that was folded into it. */
    Revision endingRun(long newPrevious, boolean runIsPosesOnly) {
        return new Revision(number, newPrevious, committedAt, time, runIsPosesOnly, live, author);
    }

    /** Whether it stands for a run of revisions, or comes after some that a crash has lost. */
    public boolean isFolded() {
        return live && previous != number - 1;
    }
}
