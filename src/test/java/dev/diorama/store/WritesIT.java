package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestHdr;
import dev.diorama.material.TestImages;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.Notifications;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Idempotency, grouped commits, and commits that fail. */
class WritesIT {
    private static final String KEY = "Idempotency-Key";

    @OnEachStore
    void aRepeatedKeyGetsTheFirstAnswerAndAppliesNothing(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        String node = scene + "/nodes/a";
        server.put(node, "{}").ok();

        List<Answer> answers = atOnce(8, i -> server.patch(node, "{'translateBy':[1,0,0]}", KEY, "step"));
        assertThat(answers.stream().map(Answer::revision).distinct()).containsExactly(2L);
        assertThat(server.get(node).numbers("/position")).containsExactly(1, 0, 0);

        server.patch(node, "{'translateBy':[2,0,0]}", KEY, "step").refused(422, null, "'step'", "different request");
        server.put(node, "{'translateBy':[1,0,0]}", KEY, "step").refused(422, null, "different request");
        server.patch(node, "{'parent':'missing'}", KEY, "unused").expect(422);
        server.patch(node, "{'name':'now'}", KEY, "unused").ok();

        Servers.store(kind).sql("update answers set answered_at = answered_at - 86400000 where request_key = 'step'");
        server.patch(node, "{'translateBy':[1,0,0]}", KEY, "step").ok();
        assertThat(server.get(node).numbers("/position")).containsExactly(2, 0, 0);

        long deleted = server.delete(scene, KEY, "bye").revision();
        assertThat(server.delete(scene, KEY, "bye").revision()).isEqualTo(deleted);
        server.put(node, "{}").expect(201);
        server.delete(scene, KEY, "bye").refused(409, null, "'bye'", "scene of that name again");
        server.get(node).ok();
    }

    @OnEachStore
    void aRepeatedKeyGetsTheFirstAnswerThoughWhatItNeededIsGone(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        String node = "{'id':'sign','material':{'texture':'passing'}}";
        server.put("/assets/passing", TestImages.png(1, 0x123456FF)).ok();
        server.put("/assets/passing-sky", TestHdr.redOverGreen()).ok();
        List<Supplier<Answer>> requests = List.of(
                () -> server.put(
                        scene + "/document",
                        "{'version':1,'nodes':[{'material':{'texture':'passing'}}]}",
                        KEY,
                        "restore"),
                () -> server.put(scene, "{'environment':'passing-sky'}", KEY, "settings"),
                () -> server.post(scene + "/nodes", node, KEY, "post"),
                () -> server.put(scene + "/nodes/sign", node, KEY, "put"),
                () -> server.patch(scene + "/nodes/sign", node, KEY, "patch"),
                () -> server.post(
                        scene + "/batch", "{'ops':[{'op':'put','id':'sign','node':" + node + "}]}", KEY, "batch"),
                () -> server.post(scene + "/revert", "{'revision':6}", KEY, "revert"));
        List<JsonNode> first =
                requests.stream().map(request -> request.get().ok().json()).toList();
        server.get(scene + "/nodes")
                .each("id")
                .forEach(id -> server.put(scene + "/nodes/" + id, "{}").ok());
        server.put(scene, "{'environment':null}").ok();
        server.delete("/assets/passing").ok();
        server.delete("/assets/passing-sky").ok();

        assertThat(requests.stream().map(request -> request.get().json())).isEqualTo(first);
    }

    @Test
    void ifMatchDoesNotHoldForARevisionYetToCome() {
        TestServer server = Servers.on(TestStore.Kind.SQLITE);
        String node = Client.newScene() + "/nodes/a";
        server.put(node, "{}").ok();

        server.put(node, "{}", "If-Match", "\"2\"").refused(412, null, "no revision 2");
        server.put(node, "{}", "If-Match", "*").ok();
    }

    @Test
    void theListenerOutlivesAFailure() {
        AtomicInteger connections = new AtomicInteger();
        Servers.on(TestStore.Kind.POSTGRESQL)
                .bean("notifications", Notifications.class)
                .listen(scene -> {}, () -> {
                    if (connections.incrementAndGet() == 1) {
                        throw new OutOfMemoryError("on purpose");
                    }
                });

        Eventually.holds(() -> connections.get() == 2);
    }

    @OnEachStore
    void assetsTakeKeysToo(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        byte[] red = TestImages.png(1, 0xFF0000FF);
        byte[] blue = TestImages.png(1, 0x0000FFFF);
        server.put("/assets/flag", red, KEY, "first").expect(201);
        server.put("/assets/flag", red, KEY, "first").expect(201);
        Answer newest = server.put("/assets/flag", blue).expect(200);
        server.put("/assets/flag", red, KEY, "first").refused(409, null, "replaced since");
        server.put("/assets/flag", blue, KEY, "first").refused(422, null, "different request");
        assertThat(server.get("/assets/flag").json()).isEqualTo(newest.json());
        server.delete("/assets/flag", KEY, "remove").expect(204);
        server.delete("/assets/flag", KEY, "remove").expect(204);
    }

    @OnEachStore
    void writesThatQueueShareACommitAndARefusedOneHarmsNoOther(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        server.put(scene + "/nodes/sum", "{}").ok();
        Metrics before = Metrics.of(server);

        // The store is held shut until all have queued, so that the grouping does not hang on timing.
        CompletableFuture<List<Answer>> answers = new CompletableFuture<>();
        Database database = server.bean("database", Database.class);
        database.update(sql -> {
            sql.sql("update scenes set head = head").update();
            answers.completeAsync(() -> atOnce(
                    12,
                    i -> server.post(
                            scene + "/batch",
                            "{'ops':[{'op':'patch','id':'sum','node':{'translateBy':[1,0,0]}},{'op':'create','id':'n"
                                    + i % 8 + "','node':{}}]}")));
            Eventually.holds(() -> Metrics.of(server).value("diorama_writes_queued") == 12);
        });

        assertThat(answers.join().stream().filter(answer -> answer.status() == 409))
                .hasSize(4);
        assertThat(answers.join().stream()
                        .filter(answer -> answer.status() == 200)
                        .map(Answer::revision))
                .containsExactlyInAnyOrder(2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L);
        for (int revision = 2; revision <= 9; revision++) {
            assertThat(server.get(scene + "/nodes/sum?revision=" + revision).numbers("/position"))
                    .containsExactly(revision - 1, 0, 0);
        }
        String commits = "diorama_commits_seconds_count";
        assertThat(Metrics.of(server).value(commits) - before.value(commits)).isLessThanOrEqualTo(3);
    }

    @OnEachStore
    void aCommitThatFailsIsRefusedUnseenAndTheServiceRecovers(TestStore.Kind kind) {
        TestStore store = kind.create();
        try (TestServer server = store.start()) {
            String scene = "/scenes/plant";
            FullScene.build(server, scene);
            JsonNode state = FullScene.state(server, scene);
            long revision = server.get(scene).revision();

            store.sql("alter table records rename to elsewhere");
            server.delete(scene + "/nodes/hall").refused(503, null, "did not take the write", "records");
            server.post("/scenes/new/nodes", "{}").expect(503);
            assertThat(FullScene.state(server, scene)).isEqualTo(state);
            assertThat(server.get(scene).revision()).isEqualTo(revision);
            server.get("/scenes/new").expect(404);

            store.sql("alter table elsewhere rename to records");
            assertThat(server.delete(scene + "/nodes/hall").revision()).isEqualTo(revision + 1);
            assertThat(FullScene.state(server, scene, "&revision=" + revision)).isEqualTo(state);
        }
    }

    @OnEachStore
    void posesThatDidNotWaitForTheDiskAreFlushedUnasked(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        TestStore store = Servers.store(kind);
        String scene = Client.newScene();
        server.put(scene + "/nodes/a", "{}").ok();
        String poses = "{'ids':['a'],'positions':[1,2,3]}";
        store.sql("delete from settings where name = 'flushed'");
        server.post(scene + "/transforms?durable=false", poses).ok();

        String row = " from scenes where id = '" + scene.substring("/scenes/".length()) + "'";
        assertThat(store.sql("select reserved - head" + row)).isPositive();
        Eventually.holds(() -> store.sql("select count(*) from settings where name = 'flushed'") == 1);
    }

    @OnEachStore
    void aWriteToWhatCannotBeASceneIsA404(TestStore.Kind kind) {
        String id =
                new Random(1).ints(3000, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());
        Servers.on(kind).patch("/scenes/" + id + "/nodes/a", "{}").refused(404, null, "no scene");
    }

    private static List<Answer> atOnce(int count, IntFunction<Answer> request) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<CompletableFuture<Answer>> answers = IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> request.apply(i), threads))
                    .toList();
            return answers.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdown();
        }
    }
}
