package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.scene.change.ChangeFeed;
import dev.diorama.scene.slot.Tuning;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.sql.DriverManager;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lists of ids that come again and again, and readers while the store is at work. */
class PoseLogIT {
    private static final int MOVERS = 2000;

    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());

    @OnEachStore
    void aListIsStoredOnceAndEveryKeptRevisionReadsAsItDid(TestStore.Kind kind) {
        Client server = SharedJars.on(kind);
        TestStore store = SharedJars.store(kind);
        Abuse.post(server, scene + "/nodes", Abuse.list(0, MOVERS, i -> "{'id':'mover-" + i + "'}"))
                .ok();
        String own = " from records where part = 0 and scene = "
                + store.sql("select number from scenes where id = '" + id + "'");
        String ids = "{'ids':" + Abuse.list(0, MOVERS, i -> "'mover-" + i + "'");
        Map<String, List<Double>> states = new HashMap<>();
        double position = 0;
        double scale = 1;
        for (int write = 1; write <= 220; write++) {
            boolean scales = write % 7 == 0;
            position = scales ? position : write + 0.1;
            scale = scales ? write + 0.1 : scale;
            long revision = Abuse.post(
                            server,
                            scene + "/transforms",
                            ids + (scales ? ",'scales':" : ",'positions':")
                                    + Collections.nCopies(3 * MOVERS, write + 0.1) + "}")
                    .revision();
            states.put(Long.toString(revision), List.of(position, scale));
            if (write == 20) {
                assertThat(store.sql("select count(*)" + own + " and kind = 2")).isOne();
                assertThat(store.sql("select max(bytes)" + own + " and id_list is not null"))
                        .isLessThan(3L * MOVERS * Double.BYTES + 200);
            }
        }
        Eventually.holds(() -> store.sql("select sum(bytes)" + own) < SharedJars.HISTORY_BYTES * 0.8);

        List<String> kept = server.get(scene + "/revisions").each("revision");
        assertThat(kept).hasSizeLessThan(states.size()).contains("1");
        for (String revision : kept.subList(Math.max(0, kept.size() - 8), kept.size() - 1)) {
            Answer node = server.get(scene + "/nodes/mover-7?revision=" + revision);
            if (node.status() != 410) {
                assertThat(List.of(node.numbers("/position")[0], node.numbers("/scale")[0]))
                        .isEqualTo(states.get(revision));
            }
        }
    }

    @OnEachStore
    @LongRun
    void jointsThinAsPosesDoAndEveryKeptRevisionReadsAsItDid(TestStore.Kind kind) {
        Client server = SharedJars.on(kind);
        Abuse.post(
                        server,
                        scene + "/nodes",
                        Abuse.list(0, MOVERS, i -> "{'id':'j" + i + "','joint':{'type':'prismatic'}}"))
                .ok();
        long layout = server.put(
                        scene + "/nodes/twin", "{'joint':{'type':'prismatic','mimic':{'joint':'j7','multiplier':2}}}")
                .revision();
        int writes = 500;
        for (int write = 1; write <= writes; write++) {
            String value = "':" + (write + 0.1);
            Abuse.post(
                            server,
                            scene + "/joints?durable=false",
                            IntStream.range(0, MOVERS)
                                    .mapToObj(i -> "'j" + i + value)
                                    .collect(Collectors.joining(",", "{'values':{", "}}")))
                    .ok();
        }

        Eventually.holds(() -> server.get(scene + "/revisions").each("revision").size() < writes);
        List<String> kept = server.get(scene + "/revisions").each("revision").stream()
                .filter(revision -> Long.parseLong(revision) > layout)
                .toList();
        assertThat(server.get(scene + "/nodes/twin?revision=" + layout).numbers("/world/position"))
                .containsExactly(0, 0, 0);
        for (String revision : List.of(kept.get(0), kept.get(kept.size() / 2), kept.get(kept.size() - 1))) {
            Answer twin = server.get(scene + "/nodes/twin?revision=" + revision);
            // Thinning may still be at work.
            if (twin.status() != 410) {
                assertThat(twin.numbers("/world/position"))
                        .containsExactly(2 * (Long.parseLong(revision) - layout + 0.1), 0, 0);
            }
        }
    }

    @Test
    void aListNoticesThatItsNodesHaveGoneOrComeAgain() {
        TestServer server = Servers.on(TestStore.Kind.SQLITE);
        server.post(scene + "/nodes", Abuse.list(0, 20, i -> "{'id':'n" + i + "'}"))
                .ok();
        String poses = "{'ids':" + Abuse.list(0, 20, i -> "'n" + i + "'") + ",'positions':"
                + Abuse.list(0, 60, Integer::toString) + "}";
        server.post(scene + "/transforms", poses).ok();
        server.delete(scene + "/nodes/n3").ok();
        server.put(scene + "/nodes/stranger", "{}").ok();
        server.post(scene + "/transforms", poses).refused(404, "/ids/3", "'n3'");

        server.put(scene + "/nodes/n3", "{}").ok();
        server.post(scene + "/transforms", poses).ok();
        assertThat(server.get(scene + "/nodes/n3").numbers("/position")).containsExactly(9, 10, 11);
        assertThat(server.get(scene + "/nodes/stranger").numbers("/position")).containsExactly(0, 0, 0);
    }

    @Test
    void aReaderNeitherWaitsForTheStoreNorSeesWhatItHasYetToTake() throws Exception {
        TestServer server = Servers.on(TestStore.Kind.POSTGRESQL);
        TestStore store = Servers.store(TestStore.Kind.POSTGRESQL);
        long before = server.put(scene + "/nodes/cart", "{}").revision();
        CompletableFuture<Answer> write;
        try (java.sql.Connection blocker = DriverManager.getConnection(store.url())) {
            blocker.setAutoCommit(false);
            blocker.createStatement().execute("lock table diorama.records in exclusive mode");
            write = CompletableFuture.supplyAsync(
                    () -> server.patch(scene + "/nodes/cart", "{'position':[1,2,3]}"),
                    task -> new Thread(task).start());
            Eventually.holds(() ->
                    store.sql("select count(*) from pg_locks where not granted and relation = 'records'::regclass")
                            > 0);

            Answer read = server.get(scene + "/nodes/cart");
            assertThat(read.numbers("/position")).containsExactly(0, 0, 0);
            assertThat(read.header("ETag")).isEqualTo("\"" + before + "\"");
            assertThat(write).isNotDone();
        }
        assertThat(write.get().revision()).isEqualTo(before + 1);
        assertThat(server.get(scene + "/nodes/cart").numbers("/position")).containsExactly(1, 2, 3);
    }

    @Test
    void aLargeSceneThatLiesScatteredIsPutInOrderBesideItsWriter() {
        TestServer server = Servers.on(TestStore.Kind.SQLITE);
        int count = Tuning.DEFAULT.mostRenumberedInCommit() + 20_000;
        Scenes scenes = server.bean("scenes", Scenes.class);
        Abuse.post(server, scene + "/nodes", Abuse.list(0, count, i -> "{'id':'n" + i + "'}"))
                .ok();
        ChangeFeed.Cursor first =
                scenes.read(Read.now(id), (graph, time) -> graph.changes().now());
        Abuse.post(server, scene + "/nodes", Abuse.list(0, count / 5, i -> "{'parent':'n" + i + "'}"))
                .ok();

        AtomicInteger steps = new AtomicInteger();
        Eventually.holds(() -> {
            server.patch(scene + "/nodes/n0", "{'translateBy':[1,0,0]}").ok();
            steps.incrementAndGet();
            return scenes.read(
                    Read.now(id),
                    (graph, time) ->
                            !graph.isFragmented() && graph.changes().now().feed() != first.feed());
        });
        assertThat(server.get(scene + "/nodes/n0").numbers("/position")[0]).isEqualTo(steps.get());
        assertThat(server.get(scene).json().get("nodeCount").asInt()).isEqualTo(count + count / 5);
    }
}
