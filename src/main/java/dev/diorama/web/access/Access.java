package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.SimpleGrantedAuthority;

/** What a caller may do. There are no users, so this is also all that is known of who the caller is. */
public enum Access {
    NONE,
    READ,
    WRITE;

    /** The access of a request's or a socket's principal. */
    public static Access of(@Nullable Principal caller) {
        return caller instanceof Authentication known && known.getPrincipal() instanceof Access access ? access : NONE;
    }

    /** For writes that do not come as requests of their own, which the filter chain would have judged. */
    public void checkWrite() {
        if (this != WRITE) {
            throw readOnly();
        }
    }

    static Refusal readOnly() {
        return new Refusal(Refusal.Kind.FORBIDDEN, "A read token can only look. Use the token that may write.");
    }

    Authentication toAuthentication() {
        return UsernamePasswordAuthenticationToken.authenticated(
                this, null, List.of(new SimpleGrantedAuthority(name())));
    }
}
