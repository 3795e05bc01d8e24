package dev.diorama.web.access;

import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import java.util.Arrays;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/**
 * The routes that need less than write access, which is what any other needs. These patterns are matched by the parser
 * that picks a route, so the two cannot read a path differently.
 */
final class Routes {
    static final String SESSION = "/api/v1/session";
    static final String FRAME_CHECK = "/frame-check";

    static final RequestMatcher API = pathPattern("/api/v1/**");

    /** With {@code share}, a page of any origin may show these. */
    static final RequestMatcher PICTURES = gets(
            "/api/v1/scenes/*/*.png", "/api/v1/scenes/*/*.jpg", "/api/v1/assets/*/*.png", "/api/v1/assets/*/*.jpg");

    /** The pages that another site may put in a frame. They offer editing only where {@link FrameCheck} loads. */
    static final RequestMatcher EMBEDDABLE = gets("/", "/view/*", "/view/*/", FRAME_CHECK);

    /** Files that are the same in every Diorama. */
    static final RequestMatcher STATIC = new OrRequestMatcher(
            EMBEDDABLE,
            gets("/docs", "/docs/", "/api.yaml", "/favicon.*", "/css/**", "/js/**", "/shaders/**", "/webjars/**"));

    static final RequestMatcher PUBLIC =
            new OrRequestMatcher(STATIC, pathPattern(SESSION), gets("/actuator/health/**"));

    /** All that a read token may do. The events route itself refuses it all but clicks, and simulate all but dry runs. */
    static final RequestMatcher READS = new OrRequestMatcher(
            gets("/**"),
            posts(
                    "convert",
                    "raycast",
                    "overlaps",
                    "collisions",
                    "distance",
                    "nearest",
                    "path",
                    "outline",
                    "events",
                    "simulate"),
            pathPattern(HttpMethod.POST, "/api/v1/thumbnail"),
            pathPattern(HttpMethod.POST, "/api/v1/thumbnail.jpg"));

    private Routes() {}

    private static RequestMatcher gets(String... paths) {
        return new OrRequestMatcher(Arrays.stream(paths)
                .flatMap(path -> Stream.<RequestMatcher>of(
                        pathPattern(HttpMethod.GET, path), pathPattern(HttpMethod.HEAD, path)))
                .toList());
    }

    /** Routes of a scene that are POSTed and change nothing. */
    private static RequestMatcher posts(String... routes) {
        return new OrRequestMatcher(Arrays.stream(routes)
                .<RequestMatcher>map(route -> pathPattern(HttpMethod.POST, "/api/v1/scenes/*/" + route))
                .toList());
    }
}
