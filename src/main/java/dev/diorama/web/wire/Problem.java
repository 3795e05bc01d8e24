package dev.diorama.web.wire;

import dev.diorama.guard.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** An error in an answer, after RFC 9457. */
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable String pointer) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(Refusal refusal) {
        return of(refusal.kind().status(), refusal.detail(), refusal.pointer());
    }

    public static Problem of(int status, String detail, @Nullable String pointer) {
        HttpStatus known = HttpStatus.resolve(status);
        return new Problem("about:blank", known == null ? "Error" : known.getReasonPhrase(), status, detail, pointer);
    }
}
