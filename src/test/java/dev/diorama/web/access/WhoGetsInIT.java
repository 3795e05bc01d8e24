package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.CRATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.diorama.web.JarProcess;
import dev.diorama.web.Program;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar with its default settings, and who it asks for a token. */
class WhoGetsInIT {
    private static final String SCENE = "/api/v1/scenes/plant";

    private static JarProcess jar;
    private static Nginx nginx;
    private static String direct;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        jar = JarProcess.startUnpacked(folder, List.of("-XX:TieredStopAtLevel=1"), "--diorama.showcase=false");
        jar.client().post("/scenes/plant/nodes", CRATE).ok();
        direct = "http://127.0.0.1:" + jar.client().port();
        String manual = Files.readString(Path.of("docs", "access.md"))
                .split("```nginx", 2)[1]
                .split("```", 2)[0];
        nginx = new Nginx("""
                location /stock/ { proxy_pass http://127.0.0.1:8080/; }
                location /http10/ { proxy_pass http://127.0.0.1:8080/; proxy_http_version 1.0; }
                location /http11/ { proxy_pass http://127.0.0.1:8080/; proxy_http_version 1.1; }
                """.concat(manual).replace("http://127.0.0.1:8080", direct));
    }

    @AfterAll
    static void stop() throws IOException {
        jar.stop();
        nginx.close();
    }

    @Test
    void theServicesOwnUserNeedsNoTokenWhateverPortItsTunnelHas() throws IOException {
        assertThat(run(curl(direct + SCENE))).endsWith("200");
        assertThat(run(curl(direct + SCENE, "-H", "Host: localhost:9"))).endsWith("200");
        assertThat(run(curl(direct + SCENE, "--interface", "127.0.0.2"))).endsWith("200");
    }

    @Test
    void anOldProtocolNeedsOneEvenFromThatUser() throws IOException {
        assertThat(run(curl(direct + SCENE, "--http1.0"))).contains("HTTP/1.0").endsWith("401");
        assertShutOut(nginx.url("/http10"), false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/stock", "/http11", "/plant/7"})
    void aProxyLetsNobodyInWithoutOne(String prefix) throws IOException {
        Stranger.assumeAvailable();
        assertShutOut(nginx.url(prefix), false);
        assertThat(run(curl(nginx.url(prefix + SCENE), "-H", "Authorization: Bearer " + printedToken())))
                .endsWith("200");
    }

    @Test
    void anotherUserNeedsOne() throws IOException {
        Stranger.assumeAvailable();
        assertShutOut(direct, true);
        assertThat(run(Stranger.command(curl(direct + SCENE))))
                .contains("another user")
                .endsWith("401");
        assertThat(run(Stranger.command(curl(direct + SCENE, "-H", "Authorization: Bearer " + printedToken()))))
                .endsWith("200");
    }

    @Test
    void theStreamPassesTheManualsProxyWithOne() throws Exception {
        run(curl(direct + SCENE, "--http1.0"));
        HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .header("Authorization", "Bearer " + printedToken())
                .buildAsync(
                        URI.create(nginx.url("/plant/7" + SCENE + "/stream").replace("http:", "ws:")),
                        new WebSocket.Listener() {})
                .get(2, TimeUnit.MINUTES)
                .abort();
    }

    @Test
    void onlyTheFirstRefusalIsLoggedWithWhatToDo() throws IOException {
        run(curl(direct + SCENE, "--http1.0"));
        run(curl(direct + SCENE, "--http1.0"));
        await().atMost(Duration.ofMinutes(2)).until(() -> jar.output().contains("set DIORAMA_TOKEN"));
        assertThat(jar.output())
                .containsOnlyOnce("A request was refused because")
                .contains("Authorization: Bearer")
                .doesNotContain("WARN");
    }

    private static void assertShutOut(String base, boolean asStranger) throws IOException {
        String[] upgrade = {"-H", "Connection: Upgrade", "-H", "Upgrade: websocket", "-H", "Sec-WebSocket-Version: 13"};
        for (String[] request : List.of(
                curl(base + "/api/v1/scenes"),
                curl(base + SCENE + "/render.png"),
                curl(base + SCENE + "/events"),
                curl(base + SCENE + "/stream", upgrade),
                curl(base + SCENE + "/nodes", "-d", "{}"),
                curl(base + SCENE, "-X", "DELETE"),
                curl(base + "/api/v1/session", "-X", "POST"),
                curl(base + "/actuator/prometheus"))) {
            assertThat(run(asStranger ? Stranger.command(request) : request))
                    .as(String.join(" ", request))
                    .endsWith("401");
        }
        String[] session = curl(base + "/api/v1/session");
        assertThat(run(asStranger ? Stranger.command(session) : session)).contains("\"access\":\"none\"");
        String[] probe = curl(base + "/actuator/health/readiness");
        assertThat(run(asStranger ? Stranger.command(probe) : probe)).endsWith("200");
        assertThat(jar.client().get("/scenes/plant/nodes").each("id")).containsExactly("crate");
    }

    private static String printedToken() {
        return await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> Pattern.compile("Token +(\\w{32,})")
                                .matcher(jar.output())
                                .results()
                                .findFirst(),
                        found -> found.isPresent())
                .map((MatchResult line) -> line.group(1))
                .orElseThrow();
    }

    /** It prints the body, and then the status. */
    private static String[] curl(String url, String... options) {
        return Stream.concat(
                        Stream.of("curl", "-qs", "--noproxy", "*", "-m", "60", "-w", "%{http_code}", url),
                        Stream.of(options))
                .toArray(String[]::new);
    }

    private static String run(String... command) throws IOException {
        return Program.run(Path.of("/"), command);
    }
}
