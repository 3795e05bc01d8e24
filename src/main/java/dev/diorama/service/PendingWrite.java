package dev.diorama.service;

import dev.diorama.store.Commit;
import dev.diorama.edit.Edit;
import dev.diorama.store.Answers;
import org.jspecify.annotations.Nullable;

/** A write on its way through a scene's queue, and then what came of it. */
final class PendingWrite {
    final Write write;
    /** Null for a move. */
    final @Nullable Edit edit;

    final Commit.@Nullable Move move;

    final Answers.@Nullable Request once;

    // Set by the thread that commits the group, and read after the queue has said that it is done.
    @Nullable
    Receipt receipt;

    @Nullable
    Throwable failure;

    boolean done;

    PendingWrite(Write write, @Nullable Edit edit, Commit.@Nullable Move move) {
        this.write = write;
        this.edit = edit;
        this.move = move;
        this.once = write.once() == null ? null : write.once().get();
    }

    /** Null if the scene left memory before the write had its turn. */
    @Nullable
    Receipt result() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        return receipt;
    }
}
