package dev.diorama.service.request;

import dev.diorama.guard.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A write's {@code If-Match} and {@code If-None-Match}: the tags of each without their quotes, or none if it is absent. */
public record Precondition(List<String> ifMatch, List<String> ifNoneMatch) {
    public static final String ANY = "*";
    public static final Precondition NONE = new Precondition(List.of(), List.of());

    public boolean isNone() {
        return equals(NONE);
    }

    /** Whether the write may only create. */
    public boolean forbidsReplacing() {
        return ifNoneMatch.contains(ANY);
    }

    /** For a subject that has one tag, which is null if it does not exist. */
    public void checkTag(String subject, @Nullable String current) {
        check(
                subject,
                current != null,
                tag -> tag.equals(current)
                        ? Optional.empty()
                        : Optional.of(subject + " has the tag \"" + current + "\", and not the " + Refusal.quote(tag)
                                + " in If-Match."));
    }

    /** {@code mismatch} says why a tag is not that of the subject as it is now. */
    void check(String subject, boolean exists, Function<String, Optional<String>> mismatch) {
        Function<String, Optional<String>> objection = tag -> exists
                ? tag.equals(ANY) ? Optional.empty() : mismatch.apply(tag)
                : Optional.of(subject + " does not exist, so If-Match cannot hold.");
        if (!ifMatch.isEmpty() && ifMatch.stream().map(objection).allMatch(Optional::isPresent)) {
            throw new Refusal(
                    Refusal.Kind.STALE, objection.apply(ifMatch.get(0)).orElseThrow());
        }
        if (ifNoneMatch.stream().map(objection).anyMatch(Optional::isEmpty)) {
            throw forbidsReplacing()
                    ? exists(subject)
                    : new Refusal(Refusal.Kind.STALE, subject + " matches a tag in If-None-Match.");
        }
    }

    public static Refusal exists(String subject) {
        return new Refusal(Refusal.Kind.STALE, subject + " exists already, so If-None-Match: * cannot hold.");
    }
}
