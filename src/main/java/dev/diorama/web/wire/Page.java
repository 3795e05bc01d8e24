package dev.diorama.web.wire;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.json.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code next} is the cursor of the page after it. */
public record Page<T>(
        List<T> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {
    private static final int DEFAULT_LIMIT = 1000;
    private static final int HIGHEST_LIMIT = 10_000;

    public static int limit(Value query) {
        return requireNonNullElse(query.optional("limit", limit -> (int) limit.whole(1, HIGHEST_LIMIT)), DEFAULT_LIMIT);
    }

    /** Cursors are opaque, and safe in a URL as they are. */
    public static String cursor(String position) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(position.getBytes(StandardCharsets.UTF_8));
    }

    /** Reads the position in the query's cursor, if it has one. A reader's IllegalArgumentException is a bad cursor. */
    public static <P> @Nullable P position(Value query, Function<String, P> reader) {
        return query.optional("cursor", cursor -> {
            try {
                return reader.apply(new String(Base64.getUrlDecoder().decode(cursor.text()), StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                throw cursor.invalid("is not the 'next' of a page of this list");
            }
        });
    }

    /** A page of things in the order of their ids. One that has gone since the ids were taken is passed over. */
    public static <T> Page<T> byId(Value query, NavigableSet<String> ids, Function<String, Optional<T>> describe) {
        int limit = limit(query);
        String from = position(query, Function.identity());
        List<T> items = new ArrayList<>();
        for (String id : from == null ? ids : ids.tailSet(from, true)) {
            if (items.size() == limit) {
                return new Page<>(items, cursor(id));
            }
            describe.apply(id).ifPresent(items::add);
        }
        return new Page<>(items, null);
    }
}
