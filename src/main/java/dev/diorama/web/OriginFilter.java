package dev.diorama.web;

import dev.diorama.guard.Refusal;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Keeps other sites' pages out. Bodies are taken whatever their type, so a browser would not ask before it wrote. */
@Component
class OriginFilter extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null || origin.endsWith("://" + request.getHeader(HttpHeaders.HOST))) {
            chain.doFilter(request, response);
        } else {
            String detail = "A page from " + Refusal.quote(origin) + " may not use this service.";
            Problems.send(Problem.of(new Refusal(Refusal.Kind.FORBIDDEN, detail)), response);
        }
    }
}
