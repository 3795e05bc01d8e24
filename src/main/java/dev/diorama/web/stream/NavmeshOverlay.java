package dev.diorama.web.stream;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.RetainedSize;
import dev.diorama.service.Navigation;
import dev.diorama.service.request.Read;
import dev.diorama.view.list.ExtraItem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The walkable surface that one client has asked to see. It is made beside the frames, which show the last one meanwhile. */
final class NavmeshOverlay {
    /** A scene that never rests gets a third of a thread at most, and five surfaces a second. */
    private static final int REST_PER_WORK = 2;

    private static final long LEAST_REST = TimeUnit.MILLISECONDS.toNanos(200);

    /** What a surface follows from. {@code time} is 0 if nothing is animated. */
    record Subject(long revision, double time, List<String> exclude) {}

    private record Made(@Nullable ExtraItem item, @Nullable Refusal refusal, long restsUntil) {}

    private final Navigation navigation;
    private final Executor threads;

    private @Nullable Subject asked;
    private @Nullable CompletableFuture<Made> making;
    private @Nullable ExtraItem shown;
    private @Nullable Refusal complaint;
    private long restsUntil = System.nanoTime();
    private long bytes;

    NavmeshOverlay(Navigation navigation, Executor threads) {
        this.navigation = navigation;
        this.threads = threads;
    }

    /** The newest that is ready. */
    @Nullable
    ExtraItem latest(boolean isWanted) {
        if (making != null && making.isDone()) {
            Made made = making.join();
            making = null;
            restsUntil = made.restsUntil();
            shown = asked == null ? null : made.item();
            complaint = asked == null ? null : made.refusal();
            bytes = shown == null ? 0 : RetainedSize.of(shown.part().geometry().mesh());
        }
        if (!isWanted) {
            forget();
        }
        return shown;
    }

    void forget() {
        asked = null;
        shown = null;
        complaint = null;
        bytes = 0;
    }

    /** Sets off the making of a new one, if the last was of something else and none is under way. */
    void follow(Read read, Subject subject) {
        if (making == null && !subject.equals(asked)) {
            asked = subject;
            Caller caller = Caller.current();
            making = CompletableFuture.supplyAsync(
                    () -> caller.serve(() -> Memory.scratch(() -> make(read, subject.exclude()))),
                    CompletableFuture.delayedExecutor(restsUntil - System.nanoTime(), TimeUnit.NANOSECONDS, threads));
        }
    }

    private Made make(Read read, List<String> exclude) {
        long start = System.nanoTime();
        try {
            return new Made(navigation.draw(read, exclude), null, restAfter(start));
        } catch (Refusal refusal) {
            // A frame of its own tells of a scene or a node that has gone.
            return new Made(null, refusal.kind() == Refusal.Kind.MISSING ? null : refusal, restAfter(start));
        }
    }

    private static long restAfter(long start) {
        long now = System.nanoTime();
        return now + Math.max(LEAST_REST, REST_PER_WORK * (now - start));
    }

    /** Completes when {@link #latest} has news; null if none is coming. */
    @Nullable
    CompletableFuture<?> awaited() {
        return making == null ? null : making.handle((made, fault) -> true);
    }

    /** Why the last one could not be made. It is told once. */
    @Nullable
    Refusal takeComplaint() {
        Refusal taken = complaint;
        complaint = null;
        return taken;
    }

    long heapBytes() {
        return bytes;
    }
}
