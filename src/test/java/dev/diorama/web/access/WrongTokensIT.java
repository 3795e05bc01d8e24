package dev.diorama.web.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.TestServer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WrongTokensIT {
    private static final String SHORT = "short";
    private static final String LONG = "0123456789abcdef".repeat(2);

    @Test
    void wrongTokensHoldBackAShortTokenAndNeverALongOne() {
        try (TestServer server = TestServer.start(
                "--diorama.showcase=false", "--diorama.token=" + LONG, "--diorama.read-token=" + SHORT)) {
            String cookie = server.post("/session", "", Guarded.bearer(SHORT))
                    .ok()
                    .header("Set-Cookie")
                    .split(";", 2)[0];
            assertThat(server.get("/scenes", Guarded.bearer("wrong"))
                            .expect(401)
                            .header("Retry-After"))
                    .isNull();
            server.get("/scenes", "Cookie", cookie).ok();

            // So many at once that the wait outlasts the test.
            String many = IntStream.range(0, 100)
                    .mapToObj(i -> "diorama-" + i + "=" + i)
                    .collect(Collectors.joining("; "));
            server.get("/scenes", "Cookie", many).expect(401);

            for (String[] credentials :
                    List.of(Guarded.bearer(SHORT), Guarded.bearer("wrong"), new String[] {"Cookie", cookie})) {
                Answer held = server.get("/scenes", credentials).refused(401, null, "Too many wrong tokens");
                assertThat(Long.valueOf(held.header("Retry-After"))).isPositive();
                Answer session = server.get("/session", credentials);
                assertThat(session.json().get("access").asString()).isEqualTo("none");
                assertThat(session.header("Retry-After")).isNotNull();
                server.post("/session", "", credentials).expect(401);
            }
            server.get("/scenes", Guarded.bearer(LONG)).ok();
            server.get("/scenes").refused(401, null, "needs a token");
        }
    }
}
