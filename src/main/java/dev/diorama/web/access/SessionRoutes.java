package dev.diorama.web.access;

import dev.diorama.json.JsonOutput;
import dev.diorama.store.token.NamedToken;
import dev.diorama.web.wire.body.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lets a browser trade a token for a cookie, which no script can read. */
@RestController
@RequestMapping(Routes.SESSION)
class SessionRoutes {
    private record Session(
            String access, boolean tokenRequired, @Nullable TokenJson token) {}

    private final Tokens tokens;
    private final Challenge challenge;

    SessionRoutes(Tokens tokens, Challenge challenge) {
        this.tokens = tokens;
        this.challenge = challenge;
    }

    @GetMapping
    void get(HttpServletRequest request, HttpServletResponse response) throws IOException {
        refuseParameters(request);
        Tokens.Identity caller = tokens.identify(request);
        Access access = caller.access();
        NamedToken named = caller.permit().token();
        if (access == Access.NONE && ShareParameter.of(request).isEmpty()) {
            tokens.reportRefusal(request);
            tokens.tellWait(request, response);
        }
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        JsonOutput.write(
                new Session(
                        access.name().toLowerCase(Locale.ROOT),
                        tokens.isRequiredOf(request),
                        named == null ? null : TokenJson.of(named, null)),
                response.getOutputStream());
        response.getOutputStream().write('\n');
    }

    @PostMapping
    void signIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        refuseParameters(request);
        Optional<Credential> token = tokens.sentWith(request);
        if (token.isPresent()) {
            boolean https = isHttps(request);
            tokens.signedInWith(request).stream()
                    .filter(earlier -> !earlier.cookieName().equals(token.get().cookieName()))
                    .forEach(earlier -> response.addHeader(
                            HttpHeaders.SET_COOKIE, earlier.signOut(https).toString()));
            response.addHeader(HttpHeaders.SET_COOKIE, token.get().signIn(https).toString());
        } else if (tokens.isRequiredOf(request)) {
            challenge.send(request, response);
            return;
        }
        get(request, response);
    }

    @DeleteMapping
    void signOut(HttpServletRequest request, HttpServletResponse response) {
        refuseParameters(request);
        for (Credential token : tokens.signedInWith(request)) {
            response.addHeader(
                    HttpHeaders.SET_COOKIE, token.signOut(isHttps(request)).toString());
        }
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    }

    /** The page's origin tells of TLS that a proxy ends without saying so. */
    private static boolean isHttps(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return new Addressing(request).isHttps() || (origin != null && origin.startsWith("https:"));
    }

    private static void refuseParameters(HttpServletRequest request) {
        Query.parse(request.getQueryString(), List.of());
    }
}
