package dev.diorama.service.request;

import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which scene to read, at which revision and scene time; null is now.
 *
 * @param asksStore whether the read must see even a write on another instance that has not been announced yet
 */
public record Read(
        String scene,
        @Nullable Long revision,
        @Nullable At at,
        @Nullable Double time,
        boolean asksStore) {
    /** Revisions stay exact in a JSON number. */
    public static final long HIGHEST_REVISION = 1L << 53;

    /** An instant, in place of a revision. {@code warn} hears if its own revision is no longer kept. */
    public record At(Instant instant, Consumer<String> warn) {}

    public static Read now(String scene) {
        return new Read(scene, null, null, null, true);
    }

    /** For a watcher of the scene, who is told of every write in any case. */
    public static Read asAnnounced(String scene) {
        return new Read(scene, null, null, null, false);
    }
}
