package dev.diorama.service.access;

import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.store.token.NamedToken;
import dev.diorama.store.token.TokenTable;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Makes, finds and revokes named tokens. Nothing is cached, so a revocation holds at once on every instance. */
@Service
public final class NamedTokens {
    private static final Pattern ID = Pattern.compile("[0-9a-f]{20}");

    /** What a new token is to be. {@code scenes} is null for all; {@code full} matters only to one that reads chosen scenes. */
    public record Terms(
            String name,
            boolean writes,
            @Nullable NavigableSet<String> scenes,
            boolean full,
            @Nullable Instant expiresAt) {}

    final OpenStreams streams;

    private final TokenTable table;
    private final Clock clock;

    NamedTokens(TokenTable table, OpenStreams streams, Clock clock) {
        this.table = table;
        this.streams = streams;
        this.clock = clock;
    }

    /** One that a named token makes ends with that one at the latest, or nobody's access could ever be ended. */
    public NamedToken create(Terms terms, String hash) {
        NamedToken maker = Permit.current().token();
        Instant now = clock.instant();
        Instant expiresAt = terms.expiresAt();
        if (maker != null && maker.expiresAt() != null && (expiresAt == null || maker.hasExpired(expiresAt))) {
            expiresAt = maker.expiresAt();
        }
        NamedToken token = new NamedToken(
                Ids.generate(now),
                terms.name(),
                terms.writes(),
                terms.scenes(),
                terms.writes() || terms.scenes() == null || terms.full(),
                now.truncatedTo(ChronoUnit.MILLIS),
                expiresAt,
                maker == null ? null : maker.id());
        if (!table.add(token, hash)) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, "This request's own token has just expired or been revoked.");
        }
        return token;
    }

    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    /** Oldest first, from the token {@code from} on. */
    public List<NamedToken> list(@Nullable String from, int limit) {
        return table.list(from == null ? "" : from, limit);
    }

    public void revoke(String id) {
        if (!isId(id) || !table.delete(id)) {
            // The id is not repeated, since a caller may have sent the secret in its place.
            throw Refusal.missing("There is no token with that id. GET /api/v1/tokens lists the ids.");
        }
        streams.closeEnded();
    }

    /** By their hashes. */
    public Map<String, NamedToken> withHashes(Collection<String> hashes) {
        return table.withHashes(hashes);
    }

    public Permit permitOf(NamedToken token) {
        return Permit.of(token, this);
    }

    boolean opens(NamedToken token, String scene) {
        return table.opens(token.id(), scene);
    }

    boolean hasExpired(NamedToken token) {
        return token.hasExpired(clock.instant());
    }
}
