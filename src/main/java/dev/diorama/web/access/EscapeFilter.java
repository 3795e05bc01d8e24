package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.web.Problems;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Tomcat does not check the escapes after a semicolon, and Spring fails on a bad one before its firewall sees it. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class EscapeFilter extends OncePerRequestFilter {
    private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String path = request.getRequestURI();
        if (BAD_ESCAPE.matcher(path).find()) {
            String detail = "The path " + Refusal.quote(path) + " has a % that starts no escape. Write it as %25.";
            Problems.send(Problem.of(Refusal.unparseable(detail)), response);
        } else {
            chain.doFilter(request, response);
        }
    }
}
