package dev.diorama.model.tiles.pack;

import dev.diorama.guard.Caller;

/** Is told how far an import has got. */
@FunctionalInterface
public interface ImportProgress {
    ImportProgress IGNORED = (stage, share) -> {};

    /** The steps of an import, in their order. */
    enum Stage {
        RECEIVING,
        READING,
        TILING,
        STORING
    }

    /** {@code share} is how much of the stage is done, from 0 to 1. */
    void report(Stage stage, double share);

    /** Reports, and ends the import if nobody waits for it any more. */
    default void advance(Stage stage, long done, long total) {
        Caller.current().requirePresent();
        report(stage, total <= 0 ? 0 : Math.min(1, (double) done / total));
    }
}
