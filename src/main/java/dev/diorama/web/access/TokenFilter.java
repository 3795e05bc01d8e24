package dev.diorama.web.access;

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
        Access access = tokens.accessOf(request);
        if (access != Access.NONE) {
            SecurityContextHolder.setContext(new SecurityContextImpl(access.toAuthentication()));
        }
        chain.doFilter(request, response);
    }
}
