package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.LISTED_ORIGIN;
import static dev.diorama.web.access.Guarded.SERVER;
import static dev.diorama.web.access.Guarded.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a page of another origin is told from the service's own. Each request here has a good token. */
class OriginsIT {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Origin: https://other.example",
                "Origin: null",
                "Origin: http://localhost:1",
                "Origin: https://dashboard.example.other.example",
                "Origin: http://dashboard.example",
                "Origin: https://other.example|Referer: https://dashboard.example/",
                "Host: plant.example|Origin: http://plant.example:8080",
                "Host: plant.example|Origin: http://plant.example|X-Forwarded-Proto: https",
                "Host: localhost:8080|Origin: http://localhost:8080|X-Forwarded-Host: plant.example",
                "Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: image",
                "Sec-Fetch-Site: same-site|Sec-Fetch-Dest: script",
                "Sec-Fetch-Site: cross-site|Sec-Fetch-Mode: navigate|Sec-Fetch-Dest: iframe",
                "Referer: http://other.example/page"
            })
    void theseAreRefused(String headers) {
        assertThat(ask("GET /api/v1/scenes", headers).text())
                .contains(" 403 ", "application/problem+json", "diorama.allowed-origins")
                .doesNotContain("Access-Control-Allow");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: plant.example|Origin: http://plant.example",
                "Host: [::1]:8080|Origin: http://[::1]:8080",
                "Host: Plant.example:443|Origin: https://plant.example",
                "Host: plant.example|Origin: https://plant.example:8443|X-Forwarded-Port: 8443",
                "Host: inner:8080|Origin: https://plant.example|X-Forwarded-Host: plant.example|X-Forwarded-Proto: https",
                "Host: inner|Origin: https://plant.example:7|Forwarded: host=\"plant.example:7\";proto=https, host=edge",
                "Host: plant.example|Referer: http://plant.example/view/a?eye=1,2,3",
                "Sec-Fetch-Site: same-origin",
                "Sec-Fetch-Site: none",
                "Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: document|Referer: https://other.example/"
            })
    void theServicesOwnPagesAndFollowedLinksAreServedAndCannotBeEmbedded(String headers) {
        assertThat(ask("GET /api/v1/scenes", headers).text())
                .contains(" 200 ", "Cross-Origin-Resource-Policy: same-origin")
                .doesNotContain("Access-Control-Allow");
    }

    @Test
    void anotherOriginCannotSignInOrOutOrPassAPreflight() {
        String foreign = "Origin: https://other.example|Access-Control-Request-Method: PUT";
        for (String method : new String[] {"GET", "POST", "DELETE", "OPTIONS"}) {
            assertThat(ask(method + " /api/v1/session", foreign).status()).isEqualTo(403);
        }
    }

    @Test
    void aListedOriginsPreflightNeedsNoToken() {
        RawAnswer answer = RawAnswer.to(
                SERVER,
                "OPTIONS /api/v1/scenes/a/nodes/b",
                "Origin: " + LISTED_ORIGIN,
                "Access-Control-Request-Method: PATCH",
                "Access-Control-Request-Headers: authorization,if-match,idempotency-key");

        assertThat(answer.text())
                .contains(
                        " 200 ",
                        "Access-Control-Allow-Origin: " + LISTED_ORIGIN,
                        "Access-Control-Allow-Methods: PATCH",
                        "Access-Control-Allow-Headers: authorization, if-match, idempotency-key");
    }

    @Test
    void aListedOriginStillNeedsATokenAndCanReadWhy() {
        Answer answer = SERVER.get("/scenes", "Origin", LISTED_ORIGIN).expect(401);

        assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo(LISTED_ORIGIN);
        assertThat(answer.header("Access-Control-Expose-Headers"))
                .isEqualTo("ETag, Location, Retry-After, Diorama-Warnings");
        assertThat(answer.header("Vary")).contains("Origin");
    }

    @Test
    void anotherSiteMayFrameTheViewButNotTheApiReference() {
        String framed = "Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: iframe|Referer: https://other.example/";

        assertThat(ask("GET /view/a", framed).text()).contains(" 200 ").doesNotContain("X-Frame-Options");
        assertThat(ask("GET /docs", framed).text()).contains("X-Frame-Options: SAMEORIGIN");
    }

    private static RawAnswer ask(String route, String headers) {
        return RawAnswer.to(SERVER, route, (headers + "|Authorization: " + WRITER[1]).split("\\|", -1));
    }
}
