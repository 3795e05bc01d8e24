package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpServer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a page of another origin can do in Chromium. Its server is the test's own. */
class ForeignPageIT {
    /** Tries each way to use a scene, and names those that worked. A blind write shows only in the scene. */
    private static final String TRY_EVERYTHING = """
            async ({scene, token}) => {
              const headers = token ? {Authorization: `Bearer ${token}`} : {};
              const ways = {
                read: async () => (await fetch(scene, {headers})).json(),
                write: async () => {
                  const answer = await fetch(`${scene}/nodes`, {
                    method: "POST",
                    body: '{"id":"asked"}',
                    headers: {...headers, "If-Match": "*", "Idempotency-Key": crypto.randomUUID()},
                  });
                  return answer.headers.get("ETag").length + answer.headers.get("Location").length;
                },
                image: () => Object.assign(new Image(), {src: `${scene}/render.png?width=8&height=8`}).decode(),
                socket: () => new Promise((onopen, onerror) => {
                  const protocols = token ? ["diorama", `bearer.${encodeURIComponent(token)}`] : [];
                  Object.assign(new WebSocket(`${scene.replace("http", "ws")}/stream`, protocols), {onopen, onerror});
                }),
              };
              const blind = {method: "POST", body: '{"id":"blind"}', mode: "no-cors", credentials: "include"};
              await fetch(`${scene}/nodes`, blind).catch(() => {});
              const worked = [];
              for (const [name, way] of Object.entries(ways)) {
                await way().then(() => worked.push(name), () => {});
              }
              return worked.join(" ");
            }""";

    @AutoClose
    private final Visitor visitor = new Visitor();

    private final Page page = visitor.page;
    private HttpServer site;

    @BeforeEach
    void serveABlankPage() throws IOException {
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("<!doctype html><title>Elsewhere</title>".getBytes(UTF_8));
            }
        });
        site.start();
    }

    @AfterEach
    void stop() {
        site.stop(0);
    }

    /** The service is at localhost, so one of these is another site, and one only another port. */
    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost"})
    void itCanNeitherReadNorWrite(String host) {
        assertKeptOut(TestServer.shared(), host);
    }

    @Test
    void itCannotUseTheCookieOfSomebodyWhoIsSignedIn() {
        page.navigate(Guarded.SERVER.url("/"));
        visitor.signIn(Guarded.WRITE_TOKEN);
        page.getByText("Sign out").waitFor();

        assertKeptOut(Guarded.SERVER, "localhost");
    }

    @Test
    void aListedOneCanDoBoth() {
        try (TestServer server =
                TestServer.start("--diorama.allowed-origins=https://other.example, " + origin("127.0.0.1"))) {
            String scene = Guarded.sceneOn(server);

            assertThat(tryEverything("127.0.0.1", server, scene, "")).isEqualTo("read write image socket");

            assertThat(server.get(scene + "/nodes").each("id")).containsExactlyInAnyOrder("crate", "asked", "blind");
            assertKeptOut(server, "localhost");
        }
    }

    @Test
    void aListedOneSendsItsTokenWhereOneIsNeeded() {
        try (TestServer server = Guarded.start("--diorama.allowed-origins=" + origin("127.0.0.1"))) {
            String scene = Guarded.sceneOn(server);

            assertThat(tryEverything("127.0.0.1", server, scene, Guarded.READ_TOKEN))
                    .isEqualTo("read socket");
            assertThat(tryEverything("127.0.0.1", server, scene, Guarded.WRITE_TOKEN))
                    .isEqualTo("read write socket");
        }
    }

    @Test
    void itMayEmbedTheViewWithoutEditingAndLinkToIt() {
        TestServer server = TestServer.shared();
        String scene = Guarded.sceneOn(server);
        server.put(scene + "/controls/speed", "{'type':'slider'}").ok();
        String view = server.url(Guarded.viewOf(scene));
        page.navigate(origin("127.0.0.1"));
        page.setContent("<iframe width=900 height=500 src='%s'></iframe><a href='%s'>Open</a>".formatted(view, view));

        page.frameLocator("iframe").locator("canvas[data-revision]").waitFor();
        assertThat(page.frameLocator("iframe").getByTitle("Move (W)").isVisible())
                .isFalse();
        page.frameLocator("iframe")
                .getByText("--diorama.allowed-origins=http://127.0.0.1:")
                .waitFor();
        page.getByText("Open").click();

        page.getByText("1 item drawn").waitFor();
        page.getByText("speed").waitFor();
        assertThat(page.getByText("allowed-origins").isVisible()).isFalse();
        assertThat(page.getByTitle("Move (W)").isVisible()).isTrue();
    }

    @Test
    void anEmbeddedViewSignsInWithinItsSiteAndSaysWhyItCannotInAnother() {
        String view = Guarded.SERVER.url(Guarded.viewOf(Guarded.sceneOn(Guarded.SERVER)));

        signInWithinFrame("127.0.0.1", view)
                .getByText("did not keep the cookie")
                .waitFor();
        signInWithinFrame("localhost", view).getByText("1 item drawn").waitFor();
    }

    private FrameLocator signInWithinFrame(String host, String view) {
        page.navigate(origin(host));
        page.setContent("<iframe width=700 height=500 src='%s'></iframe>".formatted(view));
        FrameLocator frame = page.frameLocator("iframe");
        frame.locator("input").fill(Guarded.READ_TOKEN);
        frame.locator("input").press("Enter");
        return frame;
    }

    private void assertKeptOut(Client server, String host) {
        String scene = Guarded.sceneOn(server);

        assertThat(tryEverything(host, server, scene, "")).isEmpty();

        assertThat(server.get(scene + "/nodes", Guarded.WRITER).each("id")).containsExactly("crate");
    }

    private String tryEverything(String host, Client server, String scene, String token) {
        page.navigate(origin(host));
        return (String) page.evaluate(TRY_EVERYTHING, Map.of("scene", server.url("/api/v1" + scene), "token", token));
    }

    private String origin(String host) {
        return "http://" + host + ":" + site.getAddress().getPort();
    }
}
