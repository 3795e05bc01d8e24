package dev.diorama.web.access;

import dev.diorama.web.Problems;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Answers a request that lacks a token with 401, after RFC 6750, and says where to get one. */
@Component
class Challenge {
    private final Tokens tokens;

    Challenge(Tokens tokens) {
        this.tokens = tokens;
    }

    void send(HttpServletRequest request, HttpServletResponse response) throws IOException {
        boolean shared = ShareParameter.of(request).isPresent();
        boolean wrong = shared || Bearer.of(request).isPresent();
        response.setHeader(
                HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"Diorama\"" + (wrong ? ", error=\"invalid_token\"" : ""));
        if (shared || Bearer.of(request).filter(NamedSecret::looksLikeOne).isPresent()) {
            String detail = shared
                    ? "The token in 'share' has expired or been revoked, or is not one that POST /api/v1/tokens made."
                    : "That token has expired or been revoked, or is not a token of this service.";
            Problems.send(Problem.of(HttpServletResponse.SC_UNAUTHORIZED, detail, null), response);
            return;
        }
        tokens.reportRefusal(request);
        long seconds = tokens.tellWait(request, response);
        String need = tokens.causeOfNeed(request)
                .map(cause -> "This request needs a token because " + cause + ".")
                .orElse("This request needs a token.");
        String detail = seconds > 0
                ? "Too many wrong tokens have come from this address. Try again in " + seconds + " s."
                : (wrong ? "That is not a token of this service." : need)
                        + " Send 'Authorization: Bearer <token>' with "
                        + (tokens.isGenerated()
                                ? "the token that the service has printed in its output"
                                : "diorama.token")
                        + ", or with diorama.read-token to look.";
        Problems.send(Problem.of(HttpServletResponse.SC_UNAUTHORIZED, detail, null), response);
    }
}
