package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.web.Problems;
import dev.diorama.web.wire.Problem;
import dev.diorama.web.wire.WarningsHeader;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsProcessor;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.cors.DefaultCorsProcessor;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps out the pages of other origins, but for those that are listed. CORS alone would not: a browser asks nobody
 * before it posts a form, opens a socket or shows an image.
 */
final class OriginFilter extends OncePerRequestFilter {
    private static final String RESOURCE_POLICY = "Cross-Origin-Resource-Policy";

    private final List<Origin> allowed;
    private final CorsConfiguration cors = new CorsConfiguration();
    private final CorsProcessor corsProcessor = new DefaultCorsProcessor();

    OriginFilter(List<Origin> allowed) {
        this.allowed = allowed;
        cors.setAllowedOrigins(allowed.stream().map(Origin::toString).toList());
        cors.addAllowedMethod(CorsConfiguration.ALL);
        cors.addAllowedHeader(CorsConfiguration.ALL);
        cors.setExposedHeaders(
                List.of(HttpHeaders.ETAG, HttpHeaders.LOCATION, HttpHeaders.RETRY_AFTER, WarningsHeader.NAME));
        cors.setAllowPrivateNetwork(true);
        cors.setMaxAge(Duration.ofHours(1));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        response.addHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        Optional<Origin> page = Optional.ofNullable(request.getHeader(HttpHeaders.ORIGIN))
                .or(() -> Optional.ofNullable(request.getHeader(HttpHeaders.REFERER)))
                .flatMap(Origin::ofUrl);
        boolean shared = ShareParameter.of(request).isPresent();
        if (shared) {
            response.setHeader("Referrer-Policy", "no-referrer");
        }
        if (shared && Routes.PICTURES.matches(request)) {
            // Only the token in the address counts for it, so the page gains nothing from its visitor's cookie or
            // machine.
            response.setHeader(RESOURCE_POLICY, "cross-origin");
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, CorsConfiguration.ALL);
            chain.doFilter(request, response);
        } else if (page.filter(allowed::contains).isPresent()) {
            response.setHeader(RESOURCE_POLICY, "cross-origin");
            if (corsProcessor.processRequest(cors, request, response) && !CorsUtils.isPreFlightRequest(request)) {
                chain.doFilter(request, response);
            }
        } else if (Routes.STATIC.matches(request)) {
            chain.doFilter(request, response);
        } else if (isFromAnotherOrigin(request, page)) {
            Problems.send(Problem.of(refusal(page)), response);
        } else {
            // Over plain HTTP a page can ask for an image without leaving any trace of itself. This stops it there.
            response.setHeader(RESOURCE_POLICY, "same-origin");
            chain.doFilter(request, response);
        }
    }

    private static boolean isFromAnotherOrigin(HttpServletRequest request, Optional<Origin> page) {
        if (request.getHeader(HttpHeaders.ORIGIN) == null) {
            String site = request.getHeader("Sec-Fetch-Site");
            if (site != null) {
                return !site.equals("same-origin") && !site.equals("none") && !isFollowedLink(request);
            }
            if (request.getHeader(HttpHeaders.REFERER) == null) {
                return false;
            }
        }
        return page.filter(new Addressing(request)::isSentTo).isEmpty();
    }

    /** The answer replaces the page that had the link, which learns nothing of it. */
    private static boolean isFollowedLink(HttpServletRequest request) {
        return request.getMethod().equals("GET") && "document".equals(request.getHeader("Sec-Fetch-Dest"));
    }

    private static Refusal refusal(Optional<Origin> page) {
        String origin = page.map(known -> Refusal.quote(known.toString())).orElse("another origin");
        return new Refusal(
                Refusal.Kind.FORBIDDEN,
                "A page from " + origin + " may not use this service unless diorama.allowed-origins lists it."
                        + " If that is this service's own address, its proxy must pass on Host or X-Forwarded-Host.");
    }
}
