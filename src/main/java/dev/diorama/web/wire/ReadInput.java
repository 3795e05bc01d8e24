package dev.diorama.web.wire;

import dev.diorama.json.Value;
import dev.diorama.service.request.Read;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads which state of a scene a request or a view asks for. */
public final class ReadInput {
    public static final List<String> FIELDS = List.of("revision", "at", "time");

    private ReadInput() {}

    public static @Nullable Long revision(Value fields) {
        return fields.optional("revision", revision -> revision.whole(0, Read.HIGHEST_REVISION));
    }

    public static Read.@Nullable At at(Value fields, Consumer<String> warn) {
        return fields.optional("at", at -> {
            if (fields.get("revision") != null) {
                throw at.invalid("stands in place of 'revision'; give one of them");
            }
            return new Read.At(instant(at), warn);
        });
    }

    public static Instant instant(Value text) {
        try {
            // In a URL, the + of an offset arrives as a space.
            return OffsetDateTime.parse(
                            text.text().replaceFirst("(?<=^.{10}) ", "T").replace(' ', '+'))
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw text.invalid("must be an RFC 3339 instant with its offset, such as 2026-03-01T12:00:00Z");
        }
    }
}
