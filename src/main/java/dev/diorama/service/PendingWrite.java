package dev.diorama.service;

import dev.diorama.edit.Edit;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import dev.diorama.service.access.Permit;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.store.Answers;
import dev.diorama.store.Commit;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A write on its way through a scene's queue, and then what came of it. */
final class PendingWrite {
    /** A client may send a write and close at once. Only one that has been kept waiting is taken to have given up. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Caller caller = Caller.current();
    private final long startNanos = System.nanoTime();
    private final WaitLimit waitLimit;

    final Permit permit = Permit.current();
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

    PendingWrite(Write write, @Nullable Edit edit, Commit.@Nullable Move move, WaitLimit waitLimit) {
        this.waitLimit = waitLimit;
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

    /** Whether it has waited so long that applying it now could undo what its sender has done since. */
    boolean isAbandoned() {
        long waited = System.nanoTime() - startNanos;
        return waited > waitLimit.time().toNanos() || (waited > PATIENCE_NANOS && caller.hasLeft());
    }

    Refusal abandonment() {
        return waitLimit.exceeded("its turn to write scene " + Refusal.quote(write.scene()));
    }
}
