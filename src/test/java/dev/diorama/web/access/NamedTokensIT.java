package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestFiles;
import dev.diorama.store.OnEachStore;
import dev.diorama.store.StoreBackup;
import dev.diorama.store.TestStore;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.EventClient;
import dev.diorama.web.StreamClient;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A named token's life. It is made on one instance and used on another. */
class NamedTokensIT {
    private static final String MOVE = "{'type':'transforms','ids':['crate'],'positions':[1,2,3]}";

    @OnEachStore
    void itsSecretIsShownOnceAndStoredNowhere(TestStore.Kind kind) {
        Deployment on = Deployment.on(kind);
        Answer made = on.one()
                .post(
                        "/tokens",
                        "{'name':'倉庫 <b>','access':'read','scenes':['b','a','b'],'expiresAt':'2999-01-01T02:00:00+02:00'}",
                        WRITER);
        ObjectNode token = (ObjectNode) made.expect(201).json();
        String secret = token.remove("token").asString();
        String id = token.get("id").asString();

        assertThat(made.header("Cache-Control")).isEqualTo("no-store");
        assertThat(token.deepCopy().without(List.of("id", "createdAt")))
                .isEqualTo(
                        Answer.parse(
                                "{'name':'倉庫 <b>','access':'read','scenes':['a','b'],'full':false,'expiresAt':'2999-01-01T00:00:00Z'}"));
        assertThat(on.other().get("/tokens", WRITER).json().get("items")).contains(token);
        assertThat(on.other().get("/session", Guarded.bearer(secret)).json().get("token"))
                .isEqualTo(token);
        String cookie = on.other()
                .post("/session", "", Guarded.bearer(secret))
                .header("Set-Cookie")
                .split(";", -1)[0];
        on.one().get("/scenes", "Cookie", cookie).ok();
        for (String kept : List.of(secret.substring(4), cookie.substring(cookie.indexOf('=') + 1))) {
            assertThat(on.store().sql("select count(*) from tokens where hash || id like '%" + kept + "%'"))
                    .isZero();
        }

        on.one().delete("/tokens/" + id, WRITER).expect(204);

        on.other().get("/scenes", Guarded.bearer(secret)).refused(401, null, "revoked");
        on.other().get("/scenes", "Cookie", cookie).expect(401);
        on.other().delete("/tokens/" + id, WRITER).expect(404);
        on.other().delete("/tokens/a%01", WRITER).expect(404);
        assertThat(on.other().get("/tokens", WRITER).each("id")).doesNotContain(id);
    }

    @OnEachStore
    void theListComesInPagesOldestFirst(TestStore.Kind kind) {
        TestServer server = Deployment.on(kind).one();
        List<String> made = Stream.of("a", "b", "c")
                .map(name -> Issued.on(server, name, "'access':'read','scenes':['x','y','z']")
                        .id())
                .toList();

        List<String> listed = new ArrayList<>();
        for (String query = "?limit=2"; query != null; ) {
            Answer page = server.get("/tokens" + query, WRITER);
            listed.addAll(page.each("id"));
            query = page.json().get("next").isNull()
                    ? null
                    : "?limit=2&cursor=" + page.json().get("next").asString();
        }

        assertThat(listed).endsWith(made.toArray(String[]::new)).doesNotHaveDuplicates();
        server.get("/tokens?cursor=AA", WRITER).expect(422);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'name':' ','access':'read'                                    | /name
            'name':'a\\u0000','access':'read'                              | /name
            'name':'a','access':'admin'                                   | /access
            'name':'a','access':'read','scene':['a']                      | /scene
            'name':'a','access':'read','scenes':[]                        | /scenes
            'name':'a','access':'read','scenes':'a'                       | /scenes
            'name':'a','access':'read','scenes':['a/b']                   | /scenes/0
            'name':'a','access':'read','expiresAt':'2020-01-01T00:00:00Z' | /expiresAt
            'name':'a','access':'read','expiresAt':'2999-01-01'           | /expiresAt
            """)
    void termsThatCannotBeMeantAreRefused(String fields, String pointer) {
        Guarded.SERVER.post("/tokens", "{" + fields + "}", WRITER).refused(422, pointer);
    }

    @OnEachStore
    void whatATokenMakesEndsWithIt(TestStore.Kind kind) {
        TestServer server = Deployment.on(kind).one();
        Issued admin = Issued.on(server, "Admin", "'access':'write','expiresAt':'2999-01-01T00:00:00Z'");
        Issued child = Issued.by(server, admin.header(), "Child", "'access':'write'");
        Issued grandchild =
                Issued.by(server, child.header(), "Grandchild", "'access':'read','expiresAt':'3500-01-01T00:00:00Z'");

        JsonNode described = server.get("/session", grandchild.header()).json().get("token");
        assertThat(described.get("expiresAt").asString()).isEqualTo("2999-01-01T00:00:00Z");
        assertThat(described.get("madeBy").asString()).isEqualTo(child.id());
        server.get("/tokens", grandchild.header()).expect(403);
        server.post("/tokens", "{'name':'a','access':'read'}", grandchild.header())
                .expect(403);

        admin.revoke(server);

        server.get("/scenes", child.header()).expect(401);
        server.get("/scenes", grandchild.header()).expect(401);
    }

    @OnEachStore
    void revokingItClosesItsStreamsOnEveryInstance(TestStore.Kind kind) {
        Deployment on = Deployment.on(kind);
        String scene = Guarded.sceneOn(on.one());
        Issued token = Issued.writer(on.one(), scene);
        Issued bystander = Issued.reader(on.one(), scene);
        try (StreamClient stream = StreamClient.json(on.other(), scene, token.header());
                StreamClient staying = StreamClient.json(on.other(), scene, bystander.header());
                EventClient events = new EventClient(on.other(), scene + "/events", token.header())) {
            assertThat(stream.send(MOVE).next().get("type").asString()).isEqualTo("written");
            events.expect("change");

            token.revoke(on.one());

            assertThat(stream.untilClosed()).last().asString().startsWith("closed with 1008");
            events.expect("closed");
            staying.view("").nextFrame();
        }
    }

    @OnEachStore
    void itExpiresWithItsStreams(TestStore.Kind kind) {
        Deployment on = Deployment.on(kind);
        String scene = Guarded.sceneOn(on.one());
        Issued token = Issued.on(on.one(), "Visitor", "'access':'read','expiresAt':'2999-01-01T00:00:00Z'");
        try (StreamClient stream = StreamClient.json(on.other(), scene, token.header());
                EventClient events = new EventClient(on.other(), scene + "/events", token.header())) {
            stream.view("").nextFrame();

            on.store()
                    .sql("update tokens set expires_at = " + System.currentTimeMillis() + " where id = '" + token.id()
                            + "'");

            on.other().get(scene, token.header()).refused(401, null, "expired");
            assertThat(stream.untilClosed()).last().asString().startsWith("closed with 1008");
            events.expect("closed");
            assertThat(on.one().get("/tokens", WRITER).each("id")).doesNotContain(token.id());
        }
    }

    @OnEachStore
    void itsNameIsTheAuthorOfWhatItWrites(TestStore.Kind kind) {
        Deployment on = Deployment.on(kind);
        String scene = Guarded.sceneOn(on.one());
        Issued robot = Issued.writer(on.one(), scene);
        Issued planner = Issued.on(on.one(), "Planning", "'access':'write'");
        try (EventClient events = new EventClient(on.other(), scene + "/events", WRITER);
                StreamClient stream = StreamClient.json(on.one(), scene, robot.header())) {
            on.one()
                    .patch(scene + "/nodes/crate", "{'name':'a'}", planner.header())
                    .ok();
            stream.send(MOVE).next();
            on.one().patch(scene + "/nodes/crate", "{'name':'b'}", WRITER).ok();

            assertThat(Stream.generate(events::next)
                            .limit(3)
                            .map(event -> event.data().path("author").asString("")))
                    .containsExactly("Planning", "Robot", "");
        }
        robot.revoke(on.one());
        on.one().delete(scene, WRITER).ok();
        on.one()
                .post("/trash/" + on.one().get("/trash", WRITER).each("id").get(0) + "/restore", "", planner.header())
                .ok();

        assertThat(authors(on.other(), scene)).containsExactly("Planning", "", "Robot", "Planning", "");
    }

    @Test
    void writesThatShareACommitKeepTheirOwnAuthorsAndAssets() {
        TestServer server = Deployment.on(TestStore.Kind.SQLITE).one();
        String scene = Guarded.sceneOn(server);
        server.put("/assets/of-the-owner", TestFiles.STL.getBytes(StandardCharsets.UTF_8), WRITER)
                .ok();
        Issued robot = Issued.writer(server, scene);
        Map<Long, String> written = new ConcurrentSkipListMap<>(Comparator.reverseOrder());

        Stream.of("", "Robot", "", "Robot")
                .map(author -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < 15; i++) {
                                Answer answer = author.isEmpty()
                                        ? server.post(scene + "/nodes", "{'model':{'asset':'of-the-owner'}}", WRITER)
                                        : server.post(scene + "/nodes", "{}", robot.header());
                                written.put(answer.revision(), author);
                            }
                        },
                        work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(authors(server, scene)).startsWith(written.values().toArray(String[]::new));
    }

    @Test
    void itsLimitsHoldWhereNoTokenIsNeeded() {
        TestServer server = TestServer.shared();
        String scene = Guarded.sceneOn(server);
        String other = Guarded.sceneOn(server);
        Issued token = Issued.reader(server, scene);

        assertThat(server.get("/scenes", token.header()).each("id")).containsExactly(Issued.idOf(scene));
        server.get(other + "/render.png?share=" + token.secret()).expect(404);
        server.delete(scene, token.header()).expect(403);
        token.revoke(server);
        server.get(scene, token.header()).expect(401);
        server.get(scene + "/render.png?share=" + token.secret()).expect(401);
        server.get(scene + "/render.png?share=").expect(401);
    }

    @Test
    void aRestoredBackupHasItAndTheAccessLogDoesNot(@TempDir Path folder) throws IOException {
        Deployment on = Deployment.on(TestStore.Kind.SQLITE);
        String scene = Guarded.sceneOn(on.one());
        Issued token = Issued.reader(on.one(), scene);
        StoreBackup.backUp(on.store().folder(), folder.resolve("copy.db"));
        StoreBackup.restore(folder.resolve("copy.db"), folder.resolve("data"), Instant.now());

        try (TestServer server = new TestStore(folder.resolve("data"), null)
                .start(
                        "--server.tomcat.accesslog.enabled=true",
                        "--server.tomcat.accesslog.rotate=false",
                        "--server.tomcat.accesslog.buffered=false",
                        "--server.tomcat.accesslog.directory=" + folder)) {
            server.get(scene + "/render.png?width=8&share=" + token.secret() + "&height=8")
                    .ok();
            server.get("/scenes/other/render.png?share=" + token.secret()).refused(404, null, "for this token");
            assertThat(RawAnswer.to(server, "GET " + Guarded.viewOf(scene) + "?share=" + token.secret())
                            .text())
                    .contains("Referrer-Policy: no-referrer");
        }

        assertThat(folder.resolve("access_log.log"))
                .content()
                .contains("render.png?width=8&height=8 ", "/view/")
                .doesNotContain("dio_");
    }

    private static List<String> authors(Client server, String scene) {
        return server.get(scene + "/revisions", WRITER)
                .json()
                .get("items")
                .valueStream()
                .map(revision -> revision.path("author").asString(""))
                .toList();
    }
}
