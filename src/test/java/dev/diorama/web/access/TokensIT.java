package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.CRATE;
import static dev.diorama.web.access.Guarded.READER;
import static dev.diorama.web.access.Guarded.READ_TOKEN;
import static dev.diorama.web.access.Guarded.SERVER;
import static dev.diorama.web.access.Guarded.WRITER;
import static dev.diorama.web.access.Guarded.WRITE_TOKEN;
import static dev.diorama.web.access.Guarded.bearer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.UriUtils;

/** What each token may do, and what needs none. */
class TokensIT {
    private static final String MOVE = "{\"type\":\"transforms\",\"ids\":[\"crate\"],\"positions\":[1,2,3]}";

    @Test
    void aMissingOrWrongTokenIsToldWhatToSend() {
        Answer missing = SERVER.get("/scenes").refused(401, null, "Authorization: Bearer", "diorama.token");
        assertThat(missing.header("WWW-Authenticate")).isEqualTo("Bearer realm=\"Diorama\"");
        assertThat(missing.header("Set-Cookie")).isNull();

        for (String token : List.of("x", WRITE_TOKEN + "x", WRITE_TOKEN.substring(1), "OF-THE-WRITER")) {
            Answer wrong = SERVER.get("/scenes", bearer(token)).refused(401, null, "not a token");
            assertThat(wrong.header("WWW-Authenticate")).endsWith("error=\"invalid_token\"");
        }
        SERVER.get("/scenes", "Authorization", WRITE_TOKEN).expect(401);
        SERVER.get("/scenes", "Authorization", "Bearer").expect(401);
        SERVER.get("/scenes", "Authorization", "bearer  " + WRITE_TOKEN).ok();
    }

    @Test
    void everyRouteNeedsATokenAndEveryWriteTheOneThatMayWrite() {
        List<String> routes = SERVER
                .bean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(mapping -> mapping.getPatternValues().stream()
                        .filter(path -> path.startsWith("/api/") && !path.equals(Routes.SESSION))
                        .flatMap(path -> mapping.getMethodsCondition().getMethods().stream()
                                .map(method -> method + " " + path.replaceAll("\\{\\w+}", "absent"))))
                .toList();
        assertThat(routes).contains("GET /api/v1/scenes/absent/stream", "POST /api/v1/scenes/absent/batch");

        for (String route : routes) {
            assertThat(RawAnswer.to(SERVER, route).status()).as(route).isEqualTo(401);
            int ofReader =
                    // The parameter is refused, so that the events route too comes to an end.
                    RawAnswer.to(SERVER, route + "?unknown", "Authorization: " + READER[1])
                            .status();
            assertThat(ofReader).as(route).isNotEqualTo(401);
            assertThat(ofReader == 403)
                    .as("%s is a write", route)
                    .isEqualTo(
                            route.endsWith("/tokens")
                                    || !route.matches(
                                            "GET .*|POST .*/(convert|raycast|overlaps|collisions|distance|nearest|path|outline|events|simulate|thumbnail|thumbnail.jpg)"));
        }
    }

    @Test
    void aReadTokenLooksAndChangesNothing() {
        String scene = Guarded.sceneOn(SERVER);
        long revision = SERVER.get(scene, READER).revision();

        SERVER.patch(scene + "/nodes/crate", "{'name':'mine'}", READER).refused(403, null, "read token");
        RawAnswer overridden = RawAnswer.to(
                SERVER, "DELETE /api/v1" + scene, "Authorization: " + READER[1], "X-HTTP-Method-Override: GET");

        assertThat(overridden.status()).isEqualTo(403);
        SERVER.post(scene + "/simulate", "{'seconds':1,'nodes':['crate']}", READER)
                .refused(403, null, "read token");
        SERVER.post(scene + "/simulate", "{'seconds':1,'nodes':['crate'],'dryRun':true}", READER)
                .ok();
        assertThat(SERVER.get(scene, READER).revision()).isEqualTo(revision);
        assertThat(RawAnswer.to(SERVER, "HEAD /api/v1" + scene, "Authorization: " + READER[1])
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aReadTokensSocketGetsFramesAndMayNotWrite() throws InterruptedException {
        String scene = Guarded.sceneOn(SERVER);
        Inbox inbox = new Inbox();
        WebSocket socket = inbox.open(scene, newSocket().header(READER[0], READER[1]));

        socket.sendText(MOVE, true).join();
        assertThat(inbox.next()).contains("\"type\":\"error\"", "\"status\":403", "\"request\":\"transforms\"");
        socket.sendText("{\"type\":\"view\"}" + " ".repeat(1 << 16), true).join();
        assertThat(inbox.next()).contains("\"type\":\"error\"", "\"status\":403");
        socket.sendText("{\"type\":\"view\"}", true).join();
        assertThat(inbox.next()).contains("\"type\":\"frame\"", "crate");

        assertThat(SERVER.get(scene + "/nodes/crate", READER).numbers("/world/position"))
                .containsExactly(0, 0, 0);
        socket.abort();
    }

    @Test
    void aSocketsTokenMayComeAsASubprotocol() throws InterruptedException {
        String scene = Guarded.sceneOn(SERVER);
        for (String token : List.of(READ_TOKEN, WRITE_TOKEN)) {
            Inbox inbox = new Inbox();
            WebSocket socket =
                    inbox.open(scene, newSocket().subprotocols("bearer." + UriUtils.encode(token, UTF_8), "diorama"));

            socket.sendText(MOVE, true).join();

            assertThat(socket.getSubprotocol()).isEqualTo("diorama");
            assertThat(inbox.next()).contains(token.equals(WRITE_TOKEN) ? "\"written\"" : "\"status\":403");
            socket.abort();
        }
        SERVER.get(scene + "/stream", "Sec-WebSocket-Protocol", "diorama, bearer.%zz")
                .refused(401, null, "not a token");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/view/a%3Bb%25",
                "/docs",
                "/api.yaml",
                "/favicon.svg",
                "/css/base.css",
                "/js/api.js",
                "/shaders/frame.glsl",
                "/webjars/swagger-ui/swagger-ui.css",
                "/api/v1/session"
            })
    void thePagesThemselvesNeedNoToken(String path) {
        assertThat(RawAnswer.to(SERVER, "GET " + path).status()).isEqualTo(200);
    }

    @Test
    void whatIsNotListedAsPublicIsNot() {
        for (String route : List.of(
                "GET /actuator/prometheus", "GET /actuator", "GET /later", "POST /", "PUT /js/api.js", "BREW /docs")) {
            assertThat(RawAnswer.to(SERVER, route).status()).as(route).isEqualTo(401);
        }
        for (String route : List.of("GET /actuator/health", "GET /actuator/health/readiness")) {
            assertThat(RawAnswer.to(SERVER, route).status()).as(route).isNotIn(401, 403);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a;b",
                "50%",
                "%2F",
                "%3b%00",
                "v1.2",
                "...",
                "..;x",
                "session",
                "倉庫 שלום",
                "a\u2028b",
                "api.yaml"
            })
    void anyIdWorksAndIsGuardedLikeAnother(String id) {
        String segment = UriUtils.encode(id, UTF_8);
        String node = "/scenes/" + segment + "/nodes/" + segment;

        SERVER.put(node, "{}").expect(401);
        SERVER.put(node, "{}", READER).expect(403);
        SERVER.put(node, "{}", WRITER).expect(201);

        SERVER.get(node).expect(401);
        assertThat(SERVER.get(node, READER).json().get("id").asString()).isEqualTo(id);
    }

    @Test
    void anIdsSemicolonNeedsNoEscapeAndAHeaderMayBeInAnyScript() {
        String scene = Client.newScene();
        SERVER.put(scene + "/nodes/a;b=c", "{}", WRITER).expect(201);

        assertThat(RawAnswer.to(
                                SERVER,
                                "GET /api/v1" + scene + "/nodes/a%3bb=c",
                                "Authorization: " + READER[1],
                                "Cookie: theirs=倉庫",
                                "If-None-Match: \"倉庫\"")
                        .text())
                .contains("\"id\":\"a;b=c\"");
        assertThat(RawAnswer.to(SERVER, "GET /api/v1/scenes/a;b=%zz", "Authorization: " + READER[1])
                        .text())
                .contains(" 400 ", "application/problem+json");
    }

    @Test
    void noSpellingOfAPathLeadsFromAPublicRouteToAScene() {
        SERVER.post("/scenes/vault/nodes", CRATE, WRITER).ok();
        String vault = "api/v1/scenes/vault";
        List<String> ups = List.of("/..", "/%2e%2e", "/.%2E", "/..;", "/..;a=b", "/%252e%252e", "%2f..", "/..%5c", ";");
        for (String start : List.of("/js", "/view/a", "/webjars/a", "/api/v1/session", "/actuator/health", "/docs")) {
            for (String up : ups) {
                assertKeptOut(start + up.repeat(start.split("/", -1).length - 1) + "/" + vault);
            }
        }
        for (String path : List.of(
                "//" + vault,
                "/;/" + vault,
                "/./" + vault,
                "/%61pi/v1/scenes/vault",
                "/api;js/v1/scenes/vault",
                "/" + vault + ";/js/api.js",
                "/" + vault + ";.css",
                "/" + vault + "?/js/api.js",
                "/view/;/../" + vault)) {
            assertKeptOut(path);
        }
        SERVER.get("/scenes/vault/nodes/crate", READER).ok();
    }

    private static void assertKeptOut(String path) {
        for (String route : List.of("GET " + path, "DELETE " + path)) {
            RawAnswer answer = RawAnswer.to(SERVER, route);
            assertThat(answer.status()).as(route).isIn(400, 401, 404);
            // Actuator's 404 for an unknown health check is empty.
            assertThat(answer.text()).as(route).containsAnyOf("application/problem+json", "Content-Length: 0");
        }
        assertThat(RawAnswer.to(SERVER, "DELETE " + path, "Authorization: " + READER[1])
                        .status())
                .as(path)
                .isIn(400, 403);
    }

    private static WebSocket.Builder newSocket() {
        return HttpClient.newHttpClient().newWebSocketBuilder();
    }

    private static final class Inbox implements WebSocket.Listener {
        private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
        private final StringBuilder pieces = new StringBuilder();

        WebSocket open(String scene, WebSocket.Builder socket) {
            String url = SERVER.url("/api/v1" + scene + "/stream?format=json").replace("http:", "ws:");
            return socket.buildAsync(URI.create(url), this).join();
        }

        String next() throws InterruptedException {
            return messages.poll(1, MINUTES);
        }

        @Override
        public CompletionStage<?> onText(WebSocket socket, CharSequence piece, boolean isLast) {
            pieces.append(piece);
            if (isLast) {
                messages.add(pieces.toString());
                pieces.setLength(0);
            }
            return WebSocket.Listener.super.onText(socket, piece, isLast);
        }
    }
}
