package dev.diorama.web.access;

import dev.diorama.json.Value;
import dev.diorama.service.access.NamedTokens;
import dev.diorama.store.token.NamedToken;
import dev.diorama.web.wire.ReadInput;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A named token on the wire.
 *
 * @param token its secret, only in the answer that makes it
 * @param full only for a read token that has scenes
 */
record TokenJson(
        String id,
        @Nullable String token,
        String name,
        String access,
        @Nullable NavigableSet<String> scenes,
        @Nullable Boolean full,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable String madeBy) {
    private static final int LONGEST_NAME = 100;
    private static final int MOST_SCENES = 1000;
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

    static TokenJson of(NamedToken token, @Nullable String secret) {
        return new TokenJson(
                token.id(),
                secret,
                token.name(),
                token.writes() ? "write" : "read",
                token.scenes(),
                token.isShareable() ? token.seesHistory() : null,
                token.createdAt(),
                token.expiresAt(),
                token.madeBy());
    }

    static NamedTokens.Terms read(Value body, Instant now) {
        body.object(List.of("name", "access", "scenes", "expiresAt", "full"));
        return new NamedTokens.Terms(
                name(body.required("name")),
                body.required("access").choice("read", "write").equals("write"),
                body.optional("scenes", TokenJson::scenes),
                Boolean.TRUE.equals(body.optional("full", Value::bool)),
                body.optional("expiresAt", instant -> expiry(instant, now)));
    }

    private static String name(Value value) {
        String name = value.text();
        if (name.isBlank() || name.codePointCount(0, name.length()) > LONGEST_NAME) {
            throw value.invalid("must have 1 to " + LONGEST_NAME + " characters, and not only spaces");
        }
        if (name.codePoints()
                .anyMatch(point -> Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE)) {
            throw value.invalid("cannot hold a control character or a broken surrogate pair");
        }
        return name;
    }

    private static NavigableSet<String> scenes(Value list) {
        List<Value> ids = list.elements();
        if (ids.isEmpty() || ids.size() > MOST_SCENES) {
            throw list.invalid("takes 1 to " + MOST_SCENES + " ids; a token without it opens every scene");
        }
        return ids.stream().map(Value::id).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Instant expiry(Value value, Instant now) {
        Instant instant = ReadInput.instant(value).truncatedTo(ChronoUnit.MILLIS);
        if (!instant.isAfter(now) || instant.isAfter(LATEST)) {
            throw value.invalid(
                    "must lie between now, " + now.truncatedTo(ChronoUnit.SECONDS) + ", and the end of the year 9999");
        }
        return instant;
    }
}
