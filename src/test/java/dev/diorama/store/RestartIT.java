package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestGlb;
import dev.diorama.web.Answer;
import dev.diorama.web.TestServer;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** What was written is there after the service has stopped, or has let the scene go. */
class RestartIT {
    private static final String SCENE = "/scenes/plant";

    @OnEachStore
    void everythingComesBackAsItWas(TestStore.Kind kind) {
        TestStore store = kind.create();
        JsonNode state;
        JsonNode nodes;
        byte[] picture;
        long revision;
        long deletedAt;
        Answer first;
        try (TestServer server = store.start()) {
            assertThat(server.get("/status").json().get("store").asString())
                    .isEqualTo(kind.name().toLowerCase(Locale.ROOT));
            FullScene.build(server, SCENE);
            first = server.post(SCENE + "/nodes", "{'mesh':{'shape':'cone'}}", "Idempotency-Key", "k1");
            server.post("/scenes/brief/nodes", "{}").ok();
            deletedAt = server.delete("/scenes/brief").revision();
            revision = server.post(SCENE + "/transforms?durable=false", "{'ids':['guest'],'positions':[9,8,7]}")
                    .revision();
            state = FullScene.state(server, SCENE);
            nodes = server.get(SCENE + "/nodes").json();
            picture = server.get(SCENE + "/render.png?frame=robot").ok().bytes();
        }
        try (TestServer server = store.start()) {
            assertThat(server.get("/scenes").each("id")).containsExactly("plant");
            assertThat(server.get(SCENE).revision()).isEqualTo(revision);
            assertThat(FullScene.state(server, SCENE)).isEqualTo(state);
            assertThat(server.get(SCENE + "/nodes").json()).isEqualTo(nodes);
            assertThat(server.get(SCENE + "/render.png?frame=robot").bytes()).isEqualTo(picture);
            assertThat(server.get("/assets").each("id")).containsExactly("kit", "paint", "sky");
            server.delete("/assets/paint").refused(409, null, "'rover'", "'plant'");

            Answer again = server.post(SCENE + "/nodes", "{'mesh':{'shape':'cone'}}", "Idempotency-Key", "k1");
            assertThat(again.expect(201).json()).isEqualTo(first.json());
            assertThat(server.get(SCENE).revision()).isEqualTo(revision);

            String seen = "\"" + (revision - 1) + "\"";
            server.patch(SCENE + "/nodes/guest", "{}", "If-Match", seen).refused(412, null, "guest");
            assertThat(server.patch(SCENE + "/nodes/lamp", "{}", "If-Match", seen)
                            .revision())
                    .isGreaterThan(revision);
            assertThat(server.post("/scenes/brief/nodes", "{}").revision()).isGreaterThan(deletedAt);
            server.get("/scenes/brief?revision=1").refused(410, null, "not kept");
        }
    }

    @OnEachStore
    void aShowcaseThatWasDeletedStaysAway(TestStore.Kind kind) {
        String[] settings = kind.create().settings().toArray(String[]::new);
        try (TestServer server = TestServer.start(settings)) {
            server.delete("/scenes/showcase").ok();
        }
        try (TestServer server = TestServer.start(settings)) {
            assertThat(server.get("/scenes").each("id")).isEmpty();
        }
    }

    @OnEachStore
    void anIdleSceneLeavesMemoryAndListingDoesNotLoadIt(TestStore.Kind kind) {
        TestStore store = kind.create();
        try (TestServer server = store.start("--diorama.idle-time=3s")) {
            FullScene.build(server, SCENE);
            JsonNode state = FullScene.state(server, SCENE);
            JsonNode listed = server.get("/scenes").json();
            Eventually.holds(() -> Metrics.of(server).value("diorama_scenes_open") == 0);

            assertThat(server.get("/scenes").json()).isEqualTo(listed);
            assertThat(Metrics.of(server).value("diorama_scenes_open")).isZero();
            assertThat(FullScene.state(server, SCENE)).isEqualTo(state);
            assertThat(Metrics.of(server).value("diorama_scenes_open")).isOne();
        }
    }

    @OnEachStore
    void aFileIsStoredOnceAndGoesWhenNothingKeptUsesIt(TestStore.Kind kind) {
        TestStore store = kind.create();
        try (TestServer server = store.start()) {
            ContentStore assets = server.bean("contentStore", ContentStore.class);
            byte[] file = TestGlb.textured().bytes();
            List.of("a", "b").forEach(id -> server.put("/assets/" + id, file).expect(201));
            assertThat(store.sql("select count(*) from contents")).isOne();
            long placed = server.post(SCENE + "/nodes", "{'id':'m','model':{'asset':'a'}}")
                    .revision();
            server.delete(SCENE + "/nodes/m").ok();
            List.of("a", "b").forEach(id -> server.delete("/assets/" + id).ok());
            store.sql("update contents set review_at = 0");

            assets.dropUnused();
            assertThat(store.sql("select count(*) from contents")).isOne();
            assertThat(server.get(SCENE + "/draw-list?revision=" + placed).each("node"))
                    .hasSize(2);

            server.delete(SCENE + "?purge=true").ok();
            assets.dropUnused();
            assertThat(store.sql("select count(*) from content_parts")).isZero();
            assertThat(store.sql("select count(*) from records")).isZero();
        }
    }
}
