package dev.diorama.web.access;

import dev.diorama.store.token.NamedToken;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseCookie;

/**
 * A token that has been recognised, and the cookie that stands for it in a browser.
 *
 * @param named null for a token that is a setting
 */
record Credential(Access access, @Nullable NamedToken named, String cookieName, String cookieValue) {
    private static final Duration SIGNED_IN_FOR = Duration.ofDays(365);

    ResponseCookie signIn(boolean https) {
        return cookie(cookieValue, SIGNED_IN_FOR, https);
    }

    ResponseCookie signOut(boolean https) {
        return cookie("", Duration.ZERO, https);
    }

    /** With no path, the browser takes the folder of the session route as it sees it, a proxy's prefix included. */
    private ResponseCookie cookie(String value, Duration age, boolean https) {
        return ResponseCookie.from(cookieName, value)
                .httpOnly(true)
                .sameSite("Strict")
                .secure(https)
                .maxAge(age)
                .build();
    }
}
