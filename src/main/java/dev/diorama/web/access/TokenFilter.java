package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.service.access.Permit;
import dev.diorama.web.Problems;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;

/** Tells Spring Security who is calling. One with no access stays anonymous, and may still use the public routes. */
final class TokenFilter extends OncePerRequestFilter {
    private final Tokens tokens;

    TokenFilter(Tokens tokens) {
        this.tokens = tokens;
    }

    /** A health probe then waits for no lookup of its connection's owner. */
    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return Routes.PUBLIC.matches(request);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Tokens.Identity caller;
        try {
            caller = tokens.identify(request);
            if (caller.permit().isScoped() && !Routes.API.matches(request)) {
                throw ScopeRules.outside();
            }
        } catch (Refusal refusal) {
            Problems.send(Problem.of(refusal), response);
            return;
        }
        if (caller.access() != Access.NONE) {
            SecurityContextHolder.setContext(
                    new SecurityContextImpl(caller.access().toAuthentication(caller.permit())));
        }
        try (Permit.Binding binding = caller.permit().bind()) {
            chain.doFilter(request, response);
        }
    }
}
