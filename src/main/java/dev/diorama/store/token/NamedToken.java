package dev.diorama.store.token;

import java.time.Instant;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * A token that was made through the API, without its secret.
 *
 * @param scenes null if it opens all
 * @param seesHistory false if it sees only the present
 * @param madeBy the id of the named token that made it
 */
public record NamedToken(
        String id,
        String name,
        boolean writes,
        @Nullable NavigableSet<String> scenes,
        boolean seesHistory,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable String madeBy) {

    public boolean opens(String scene) {
        return scenes == null || scenes.contains(scene);
    }

    /** Whether it may stand in an address, where it is easily seen and passed on. */
    public boolean isShareable() {
        return !writes && scenes != null;
    }

    public boolean hasExpired(Instant now) {
        return expiresAt != null && !now.isBefore(expiresAt);
    }
}
