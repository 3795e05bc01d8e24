package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.service.access.Permit;
import java.security.Principal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.SimpleGrantedAuthority;

/** What a caller may do to the scenes that its {@link Permit} opens. */
public enum Access {
    NONE,
    READ,
    WRITE;

    /** The access of a request's or a socket's principal. */
    public static Access of(@Nullable Principal caller) {
        return caller instanceof Authentication known && known.getPrincipal() instanceof Access access ? access : NONE;
    }

    /** The permit of a socket's principal, which the socket cannot have been opened without. */
    public static Permit permitOf(@Nullable Principal caller) {
        return (Permit) Objects.requireNonNull(((Authentication) Objects.requireNonNull(caller)).getDetails());
    }

    /** For writes that do not come as requests of their own, which the filter chain would have judged. */
    public void checkWrite() {
        if (this != WRITE) {
            throw readOnly();
        }
    }

    static Refusal readOnly() {
        return new Refusal(Refusal.Kind.FORBIDDEN, "A read token can only look. Use a token that may write.");
    }

    Authentication toAuthentication(Permit permit) {
        UsernamePasswordAuthenticationToken caller = UsernamePasswordAuthenticationToken.authenticated(
                this, null, List.of(new SimpleGrantedAuthority(name())));
        caller.setDetails(permit);
        return caller;
    }
}
