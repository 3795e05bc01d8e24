package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A slip loses nothing. */
class TrashIT {
    private static final String KEY = "Idempotency-Key";

    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());
    private Client server;

    @OnEachStore
    void aDeleteWithABodyDeletesNothing(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        server.post(scene + "/nodes", "[{'id':'n1'},{'id':'n2'}]").ok();
        for (String path : List.of(scene, scene + "/nodes/n2")) {
            server.send("DELETE", path, "{\"ids\":[\"n1\"]}".getBytes(UTF_8)).refused(422, null, "takes no body");
        }
        assertThat(server.get(scene + "/nodes").each("id")).containsExactly("n1", "n2");
    }

    @OnEachStore
    void aSceneComesBackWithItsHistoryAndItsFiles(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        byte[] picture = Noise.png(8, scene.hashCode());
        server.put("/assets/" + id, picture).ok();
        long first = server.post(
                        scene + "/nodes", "{'id':'a','mesh':{'shape':'box'},'material':{'texture':'" + id + "'}}")
                .revision();
        server.post(scene + "/nodes", "{'id':'b'}").ok();
        byte[] rendered =
                server.get(scene + "/render.png?width=32&height=32").ok().bytes();

        server.delete(scene).ok();
        server.get(scene).expect(404);
        server.delete("/assets/" + id).ok();
        String entry = entry();
        long successor = server.post(scene + "/nodes", "{'id':'other'}").revision();
        server.post(entry + "/restore", "").refused(409, null, "already");

        server.delete(scene + "?purge=true").ok();
        assertThat(entry()).isEqualTo(entry);
        assertThat(server.post(entry + "/restore", "").revision()).isGreaterThan(successor);
        assertThat(server.get(scene + "/nodes").each("id")).containsExactly("a", "b");
        assertThat(server.get(scene + "/nodes?revision=" + first).each("id")).containsExactly("a");
        assertThat(server.get(scene + "/render.png?width=32&height=32").ok().bytes())
                .isEqualTo(rendered);
        server.get("/assets/" + id).ok();
        server.post(entry + "/restore", "").expect(404);
    }

    @OnEachStore
    void itIsRestoredUnderAnotherNameOrErased(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        server.post(scene + "/nodes", "{'id':'a'}").ok();
        server.delete(scene).ok();
        server.post(entry() + "/restore", "{'scene':'" + id + "-copy'}").ok();
        assertThat(server.get(scene + "-copy/nodes").each("id")).containsExactly("a");
        server.get(scene).expect(404);

        server.post(scene + "/nodes", "{'id':'b'}").ok();
        String records = "select count(*) from records where scene = "
                + SharedJars.store(kind).sql("select number from scenes where id = '" + id + "'");
        server.delete(scene).ok();
        assertThat(SharedJars.store(kind).sql(records)).isOne();
        server.delete(entry()).expect(204);
        assertThat(SharedJars.store(kind).sql(records)).isZero();
        assertThat(server.get("/trash").each("scene")).doesNotContain(id);
    }

    @OnEachStore
    void itIsErasedOnceItsTimeIsUp(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        server.put(scene, "{}").ok();
        server.delete(scene).ok();
        TestStore store = SharedJars.store(kind);
        String own = " where scene = '" + id + "'";
        store.sql("update trash set deleted_at = deleted_at - "
                + Duration.ofHours(7 * 24 - 1).toMillis() + own);
        assertThat(server.get("/trash").each("scene")).contains(id);
        store.sql("update trash set deleted_at = deleted_at - "
                + Duration.ofHours(1).toMillis() + own);
        assertThat(server.get("/trash").each("scene")).doesNotContain(id);
        Eventually.holds(() -> store.sql("select count(*) from trash" + own) == 0);
    }

    @OnEachStore
    void aRepeatedRequestIsNeverASuccessThatIsNotThere(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        long first = server.post(scene + "/nodes", "{'id':'a'}", KEY, "create").revision();
        server.delete(scene, KEY, "delete").ok();
        server.delete(scene, KEY, "delete").ok();

        assertThat(server.post(scene + "/nodes", "{'id':'a'}", KEY, "create")
                        .expect(201)
                        .revision())
                .isGreaterThan(first);
        server.delete(scene, KEY, "delete").refused(409, null, "a scene of that name again");
        server.get(scene + "/nodes/a").ok();

        server.delete(scene + "/nodes/a").ok();
        server.post(scene + "/nodes", "{'id':'a'}", KEY, "create").refused(409, null, "deleted since");
    }

    @OnEachStore
    void preconditionsHoldOnEveryWrite(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        String mesh = "{'positions':[]}";
        Map<String, String> bodies = Map.of(scene + "-s", "{}", scene + "/nodes/a", "{}", scene + "/meshes/m", mesh);
        bodies.forEach((path, body) -> {
            server.put(path, body, "If-Match", "*").expect(412);
            long revision = server.put(path, body, "If-None-Match", "*").revision();
            server.put(path, body, "If-None-Match", "*").refused(412, null, "exists already");
            server.put(path, body, "If-Match", "\"" + revision + "\"").ok();
        });
        server.delete(scene + "-s", "If-Match", "\"1\"").expect(412);

        String asset = "/assets/" + id;
        String hash = server.put(asset, Noise.png(2, 1), "If-None-Match", "*")
                .expect(201)
                .json()
                .get("hash")
                .asString();
        assertThat(server.get(asset).header("ETag")).isEqualTo("\"" + hash + "\"");
        server.put(asset, Noise.png(2, 2), "If-None-Match", "*").expect(412);
        server.put(asset, Noise.png(2, 2), "If-Match", "\"other\"").expect(412);
        server.delete(asset, "If-Match", "\"other\"").expect(412);
        assertThat(server.get(asset).json().get("hash").asString()).isEqualTo(hash);
        server.put(asset, Noise.png(2, 2), "If-Match", "\"" + hash + "\"").expect(200);
    }

    private String entry() {
        Answer trash = server.get("/trash");
        return "/trash/" + trash.each("id").get(trash.each("scene").indexOf(id));
    }
}
