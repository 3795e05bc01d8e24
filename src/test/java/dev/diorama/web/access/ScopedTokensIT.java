package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.material.TestHdr;
import dev.diorama.model.TestFiles;
import dev.diorama.model.tiles.TestLas;
import dev.diorama.store.OnEachStore;
import dev.diorama.store.TestStore;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.EventClient;
import dev.diorama.web.StreamClient;
import dev.diorama.web.TestServer;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.parser.OpenAPIV3Parser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A token for chosen scenes finds nothing of the others. */
class ScopedTokensIT {
    /** In every id and name that the token must not learn. */
    private static final String MARK = "confidential";

    private static final OpenAPI DESCRIPTION =
            new OpenAPIV3Parser().read(Path.of("api.yaml").toUri().toString());

    /** What answers a scoped token without naming a scene, an asset or an entry of the trash. All else must refuse it. */
    private static final Pattern OPEN =
            Pattern.compile("\\w+ /session|GET /(status|scenes|trash|assets|imports)|POST /thumbnail.*");

    private record Call(String method, String route, String body) {
        /** Each parameter of the path is given what the map has for the segment before it, or else the mark. */
        Answer send(Client server, Map<String, String> ids, Issued token) {
            String path = Pattern.compile("([\\w-]+)/\\{\\w+}")
                    .matcher(route)
                    .replaceAll(found -> "$1/" + ids.getOrDefault(found.group(1), MARK));
            return server.sendUnchecked(HttpRequest.newBuilder(URI.create(server.url("/api/v1" + path)))
                    .headers(token.header())
                    .timeout(Duration.ofMinutes(1))
                    .method(method, HttpRequest.BodyPublishers.ofString(body))
                    .build());
        }

        @Override
        public String toString() {
            return method + " " + route;
        }
    }

    @OnEachStore
    void noRouteShowsOrChangesAnythingOfAnotherScene(TestStore.Kind kind) {
        TestServer server = Deployment.on(kind).one();
        String other = "/scenes/" + MARK;
        server.put("/assets/" + MARK, model(1), WRITER).ok();
        server.put(other + "-old", "{}", WRITER).ok();
        server.delete(other + "-old", WRITER).ok();
        server.put(other + "/nodes/" + MARK, "{'model':{'asset':'" + MARK + "'}}", WRITER)
                .ok();
        Issued foreign = Issued.on(server, MARK, "'access':'read'," + Issued.scenes(other));
        Map<String, String> real =
                Map.of("trash", server.get("/trash", WRITER).each("id").get(0), "tokens", foreign.id());
        Map<String, String> absent =
                Map.of("trash", "absent", "tokens", "absent", "scenes", "absent", "assets", "absent");
        String own = Guarded.sceneOn(server);
        List<Issued> tokens = List.of(
                Issued.reader(server, own),
                Issued.on(server, "Full", "'access':'read','full':true," + Issued.scenes(own)),
                Issued.writer(server, own));
        List<String> before = state(server, other);
        assertThat(calls()).hasSizeGreaterThan(60);

        for (Issued token : tokens) {
            for (Call call : calls()) {
                Answer answer = call.send(server, real, token);
                if (OPEN.matcher(call.toString()).matches()) {
                    assertThat(answer.status()).as("%s", call).isLessThan(500);
                    assertThat(answer.text()).as("%s", call).doesNotContain(MARK);
                } else if (call.toString().equals("PUT /assets/{id}")) {
                    answer.expect(403);
                } else {
                    assertThat(answer.status()).as("%s", call).isIn(403, 404);
                    assertThat(answer.text().replace(MARK, "absent").replace(real.get("trash"), "absent"))
                            .as("%s, beside the answer for what does not exist", call)
                            .isEqualTo(call.send(server, absent, token).text());
                }
            }
            assertThat(RawAnswer.to(server, "GET /actuator/prometheus", "Authorization: " + token.header()[1])
                            .status())
                    .isEqualTo(403);
            server.get("/later", token.header()).refused(403, null, "chosen scenes");
            assertThat(server.get("/scenes", token.header()).each("id")).containsExactly(Issued.idOf(own));
            assertThat(server.get("/scenes?id=" + MARK, token.header()).each("id"))
                    .isEmpty();
        }

        assertThat(state(server, other)).isEqualTo(before);
    }

    @Test
    void everyRouteOfItsOwnSceneAnswersItAsItDoesTheOwner() {
        TestServer server = Deployment.on(TestStore.Kind.SQLITE).one();
        String owners = Guarded.sceneOn(server);
        String own = Guarded.sceneOn(server);
        Issued owner = new Issued("", Guarded.WRITE_TOKEN);
        Issued token = Issued.writer(server, own);

        for (Call call : calls()) {
            if (call.route.startsWith("/scenes/")
                    && !call.toString().matches("GET .*/events|DELETE /scenes/\\{scene}")) {
                assertThat(call.send(server, Map.of("scenes", Issued.idOf(own), "nodes", "crate"), token)
                                .status())
                        .as("%s", call)
                        .isEqualTo(call.send(server, Map.of("scenes", Issued.idOf(owners), "nodes", "crate"), owner)
                                .status());
            }
        }
    }

    @Test
    void noSpellingOfItsOwnSceneOpensAnother() {
        TestServer server = Deployment.on(TestStore.Kind.SQLITE).one();
        String own = Guarded.sceneOn(server);
        Issued token = Issued.writer(server, own);
        for (String other : List.of(own + ";x", own + "%3Bx", own + "%20", own + ".x", own.replace("test", "Test"))) {
            server.put(other, "{}", WRITER).ok();
            for (String route : List.of("", "/revisions", "/events")) {
                server.get(other + route, token.header()).expect(404);
            }
        }
    }

    @OnEachStore
    void itHasTheAssetsThatItsScenesUseInTheVersionsThatTheyUse(TestStore.Kind kind) {
        TestServer server = Deployment.on(kind).one();
        String scene = Guarded.sceneOn(server);
        String[] token = Issued.writer(server, scene).header();
        String first = hash(server.put("/assets/pump", model(2), WRITER));
        server.put(scene + "/nodes/pump", "{'model':{'asset':'pump'}}", WRITER).ok();
        String second = hash(server.put("/assets/pump", model(3), WRITER));
        String hidden = hash(server.put("/assets/hidden", model(4), WRITER));
        server.put("/assets/hidden.png", TestFiles.PAINT, WRITER).ok();
        server.put("/assets/hidden.hdr", TestHdr.redOverGreen(), WRITER).ok();

        assertThat(server.get("/assets", token).each("id")).containsExactly("pump");
        assertThat(hash(server.get("/assets/pump", token))).isEqualTo(first);
        server.get("/assets/pump/thumbnail.png?environment=hidden.hdr", token).expect(422);
        server.put(scene, "{'environment':'hidden.hdr'}", token).expect(422);
        for (String node : List.of(
                "{'model':{'asset':'hidden'}}",
                "{'model':{'asset':'hidden','hash':'" + hidden + "'}}",
                "{'model':{'asset':'pump','hash':'" + hidden + "'}}",
                "{'model':{'asset':'pump','hash':'" + second + "'}}",
                "{'material':{'texture':'hidden.png'}}")) {
            assertThat(server.post(scene + "/nodes", node, token).expect(422).text())
                    .contains("There is no asset")
                    .doesNotContain(second);
            String document = "{'format':'diorama-scene','version':1,'nodes':[" + node + "]}";
            assertThat(server.put(scene + "/document", document, token)
                            .expect(422)
                            .text())
                    .contains("There is no asset");
        }
        server.put("/assets/pump", model(5), token).refused(403, null, "has uploaded");
        server.delete("/assets/pump", token).expect(403);

        server.delete(scene + "/nodes/pump", token).ok();
        server.get("/assets/pump", token).expect(404);
        server.put(scene + "/nodes/back", "{'model':{'asset':'pump'}}", token).ok();
        assertThat(server.get(scene + "/nodes/back", token)
                        .json()
                        .at("/model/hash")
                        .asString())
                .isEqualTo(first);
    }

    @OnEachStore
    void aDocumentThatBringsAFileUnderATakenIdOpensOnlyThatFile(TestStore.Kind kind) {
        TestServer server = Deployment.on(kind).one();
        String scene = Guarded.sceneOn(server);
        String[] token = Issued.writer(server, scene).header();
        String real = hash(server.put("/assets/taken", model(6), WRITER));
        String brought = ContentHash.of(model(7));

        server.put(
                        scene + "/document",
                        "{'format':'diorama-scene','version':1,'assets':[{'id':'taken','data':'%s'}],'nodes':[{'id':'a','model':{'asset':'taken','hash':'%s'}}]}"
                                .formatted(Base64.getEncoder().encodeToString(model(7)), brought),
                        token)
                .ok();
        server.put(scene + "/nodes/b", "{'model':{'asset':'taken'}}", token).ok();

        assertThat(hash(server.get("/assets/taken", token))).isEqualTo(brought);
        assertThat(server.get(scene + "/document", token).text()).doesNotContain(real);
        assertThat(hash(server.get("/assets/taken", WRITER))).isEqualTo(real);
    }

    @OnEachStore
    void itChangesWhatItUploadedUntilAnotherReplacesThat(TestStore.Kind kind) {
        TestServer server = Deployment.on(kind).one();
        String scene = Guarded.sceneOn(server);
        String other = Guarded.sceneOn(server);
        String[] token = Issued.writer(server, scene).header();

        server.put("/assets/upload", model(8), token).expect(201);
        server.delete("/assets/upload", token).expect(204);
        server.put("/assets/upload", model(8), token).expect(201);
        server.put("/assets/upload", model(9), token).expect(200);
        assertThat(server.get("/assets", token).each("id")).containsExactly("upload");
        server.get("/assets/upload", Issued.writer(server, scene).header()).expect(404);

        server.put(other + "/nodes/" + MARK, "{'model':{'asset':'upload'}}", WRITER)
                .ok();
        assertThat(server.delete("/assets/upload", token).expect(409).text()).doesNotContain(MARK, Issued.idOf(other));

        server.put("/assets/upload", model(10), WRITER).ok();
        server.get("/assets/upload", token).expect(404);
        server.put("/assets/upload", model(8), token).expect(403);
    }

    @Test
    void itSeesTheProgressOfItsOwnImportsAlone() throws IOException {
        TestServer server = Deployment.on(TestStore.Kind.SQLITE).one();
        String scene = Guarded.sceneOn(server);
        String[] token = Issued.writer(server, scene).header();
        String[] neighbour = Issued.writer(server, scene).header();

        try (Socket own = halfUploaded(server, "own", token);
                Socket others = halfUploaded(server, "neighbours", neighbour);
                Socket owners = halfUploaded(server, "owners", WRITER)) {
            Awaitility.await()
                    .untilAsserted(
                            () -> assertThat(server.get("/imports", WRITER).each("asset"))
                                    .containsExactlyInAnyOrder("own", "neighbours", "owners"));

            assertThat(server.get("/imports", token).ok().each("asset")).containsExactly("own");
        }
    }

    private static Socket halfUploaded(TestServer server, String asset, String[] token) throws IOException {
        byte[] cloud = TestLas.of(2, TestLas.ground(20_000, 50));
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.getOutputStream()
                .write(("PUT /api/v1/assets/" + asset + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                                + cloud.length + "\r\nAuthorization: " + token[1] + "\r\n\r\n")
                        .getBytes(StandardCharsets.UTF_8));
        socket.getOutputStream().write(cloud, 0, cloud.length / 2);
        return socket;
    }

    @OnEachStore
    void aDeletedSceneLeavesItAndItsStreamsSeeNothingOfTheNext(TestStore.Kind kind) {
        Deployment on = Deployment.on(kind);
        String scene = Client.newScene();
        Issued token = Issued.writer(on.one(), scene);
        on.one().post(scene + "/nodes", Guarded.CRATE, token.header()).expect(201);
        on.one().delete(scene + "?purge=true", token.header()).refused(403, null, "purge");
        try (StreamClient stream = StreamClient.json(on.other(), scene, token.header());
                EventClient events = new EventClient(on.other(), scene + "/events", token.header())) {
            stream.view("").nextFrame();

            on.one().delete(scene, token.header()).ok();
            long anew = on.one()
                    .put(scene + "/nodes/" + MARK, "{'mesh':{'shape':'box'}}", WRITER)
                    .revision();

            assertThat(stream.untilClosed().toString()).doesNotContain(MARK).contains("closed with 1008");
            for (EventClient.Event event = events.next(); !event.name().equals("closed"); event = events.next()) {
                assertThat(event.revision()).isLessThan(anew);
            }
        }
        on.other().get(scene, token.header()).expect(404);
        assertThat(on.other()
                        .get("/session", token.header())
                        .json()
                        .at("/token/scenes")
                        .toString())
                .isEqualTo("[]");
        assertThat(on.other().get("/scenes", token.header()).each("id")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes   | {"id":"late"}
            outline | {}
            """)
    void aRequestThatBeganBeforeTheDeletionDoesNotReachTheNextScene(String route, String body) throws IOException {
        TestServer server = Deployment.on(TestStore.Kind.SQLITE).one();
        String scene = Guarded.sceneOn(server);
        Issued token = Issued.writer(server, scene);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write(("POST /api/v1" + scene + "/" + route
                                    + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nExpect: 100-continue\r\nContent-Length: "
                                    + body.length() + "\r\nAuthorization: " + token.header()[1] + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            assertThat(socket.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 100");

            server.delete(scene, WRITER).ok();
            server.put(scene + "/nodes/" + MARK, "{}", WRITER).ok();
            socket.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));

            assertThat(socket.getInputStream().readAllBytes())
                    .asString()
                    .contains("HTTP/1.1 404")
                    .doesNotContain(MARK);
        }
        assertThat(server.get(scene + "/nodes", WRITER).each("id")).containsExactly(MARK);
    }

    @Test
    void aReadTokenSeesOnlyThePresentUnlessItIsFull() {
        TestServer server = Deployment.on(TestStore.Kind.SQLITE).one();
        String scene = Guarded.sceneOn(server);
        long past = server.get(scene, WRITER).revision();
        String[] present = Issued.reader(server, scene).header();
        String[] full = Issued.on(server, "Full", "'access':'read','full':true," + Issued.scenes(scene))
                .header();
        long seen = server.patch(scene + "/nodes/crate", "{'name':'a'}", WRITER).revision();
        String mesh = server.get(scene + "/draw-list", present)
                .json()
                .at("/items/0/mesh")
                .asString();
        server.patch(scene + "/nodes/crate", "{'mesh':{'shape':'sphere'}}", WRITER)
                .ok();

        for (String route : List.of(
                "/revisions",
                "/document",
                "/export.glb",
                "/nodes?revision=" + past,
                "/render.png?width=8&revision=" + past,
                "/draw-list?at=" + Instant.now(),
                "/content/meshes/" + mesh + "?revision=" + past)) {
            server.get(scene + route, present).refused(403, null, "present only");
            server.get(scene + route, full).ok();
        }
        server.get(scene + "/events?after=0", present).expect(403);
        server.get(scene + "/nodes?time=3", present).ok();
        server.get(scene + "/content/meshes/" + mesh + "?revision=" + seen, present)
                .ok();
        try (StreamClient stream = StreamClient.json(server, scene, present);
                EventClient events =
                        new EventClient(server, scene + "/events", present[0], present[1], "Last-Event-ID", "0")) {
            assertThat(stream.view("'revision':" + past).next().get("status").asInt())
                    .isEqualTo(403);
            long next =
                    server.patch(scene + "/nodes/crate", "{'name':'b'}", WRITER).revision();
            assertThat(events.next().revision()).isEqualTo(next);
        }
    }

    @Test
    void onlyAReadTokenForChosenScenesMayStandInAnAddress() {
        TestServer server = Guarded.SERVER;
        String scene = Guarded.sceneOn(server);
        String picture = scene + "/render.png?width=8&share=";
        String[] elsewhere = {"Origin", "https://elsewhere.example"};
        String share = Issued.reader(server, scene).secret();

        assertThat(server.get(picture + share, elsewhere).ok().header("Cross-Origin-Resource-Policy"))
                .isEqualTo("cross-origin");
        server.get(scene + "/nodes?share=" + share, elsewhere).expect(403);
        server.get(picture + Issued.writer(server, scene).secret()).refused(403, null, "only a read token");
        server.get(picture + Issued.on(server, "All", "'access':'read'").secret())
                .expect(403);
        server.get(picture + Guarded.WRITE_TOKEN).expect(401);
        server.get(picture + "wrong", WRITER[0], WRITER[1], elsewhere[0], elsewhere[1])
                .expect(401);
        server.get(Guarded.sceneOn(server) + "/render.png?share=" + share, WRITER)
                .expect(404);
    }

    /** Every operation of api.yaml, with its example as the body. */
    private static List<Call> calls() {
        List<Call> calls = new ArrayList<>();
        DESCRIPTION
                .getPaths()
                .forEach((route, item) -> item.readOperationsMap().forEach((method, operation) -> {
                    MediaType json = operation.getRequestBody() == null
                                    || operation.getRequestBody().getContent() == null
                            ? null
                            : operation.getRequestBody().getContent().get("application/json");
                    String body = json == null || json.getExample() == null
                            ? ""
                            : json.getExample().toString();
                    calls.add(new Call(method.name(), route, body));
                }));
        return calls;
    }

    private static List<String> state(Client server, String scene) {
        return Stream.of(scene + "/revisions", "/assets", "/trash", "/tokens")
                .map(path -> server.get(path, WRITER).ok().text())
                .toList();
    }

    /** A different file for each size. */
    private static byte[] model(int size) {
        return "v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n".formatted(size).getBytes(StandardCharsets.UTF_8);
    }

    private static String hash(Answer asset) {
        return asset.json().get("hash").asString();
    }
}
