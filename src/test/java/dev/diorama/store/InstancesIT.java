package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Client;
import dev.diorama.web.EventClient;
import dev.diorama.web.JarProcess;
import dev.diorama.web.StreamClient;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two real processes on one PostgreSQL. */
class InstancesIT {
    private static final String SCENE = "/scenes/plant";
    private static final String LITTLE_HISTORY = "--diorama.history-size=60KB";

    @Test
    void twoInstancesHoldOneStateThroughAKillAndADatabaseCrash() throws IOException {
        // With so idle a log writer, a crash does lose the commits that did not wait for it.
        try (TestPostgres postgres = new TestPostgres("wal_writer_delay=10s")) {
            TestStore store = postgres.newStore();
            try (JarProcess first = Jars.start(store, LITTLE_HISTORY);
                    JarProcess second = Jars.start(store, LITTLE_HISTORY);
                    StreamClient viewer = StreamClient.json(second.client(), "/scenes/watched")) {
                Client a = first.client();
                Client b = second.client();
                viewer.view("'eye':[0,0,50],'target':[0,0,0]");

                eachSeesTheOthersWritesAtOnce(a, b);
                aTokenThatOneGeneratesHoldsOnTheOther(first, b);
                eventsOfOneAreHeardOnTheOther(a, b);
                a.post("/scenes/watched/nodes", "{'id':'crate','mesh':{'shape':'box'}}")
                        .ok();
                assertThat(viewer.nextFrame().at("/upsert/0/node").asString()).isEqualTo("crate");

                List<CountingWriter> writers = List.of(
                        new CountingWriter(a, SCENE, "a0"),
                        new CountingWriter(b, SCENE, "b0"),
                        new CountingWriter(a, SCENE, "a1"),
                        new CountingWriter(b, SCENE, "b1"));
                race(writers, a, b);
                writers.forEach(CountingWriter::stop);
                writers.forEach(writer -> writer.verify(a));
                assertThat(FullScene.state(a, SCENE)).isEqualTo(FullScene.state(b, SCENE));
                assertThat(a.get(SCENE + "/nodes").json())
                        .isEqualTo(b.get(SCENE + "/nodes").json());

                race(writers, a, b);
                first.kill();
                awaitMore(List.of(writers.get(1), writers.get(3)));
                postgres.crash();
                writers.forEach(CountingWriter::stop);
                assertThat(b.put(SCENE + "/nodes/refused", "{}")
                                .refused(503, null, "did not take the write")
                                .header("Retry-After"))
                        .isEqualTo("1");
                assertThat(Metrics.health(b, "readiness")).isEqualTo(503);
                assertThat(Metrics.health(b, "liveness")).isEqualTo(200);
                restart(postgres, b);
                writers.forEach(writer -> writer.verify(b));
                b.get(SCENE + "/nodes/refused").expect(404);

                revisionsThatACrashMayHaveLostAreNotReused(postgres, b);

                try (JarProcess third = Jars.start(store)) {
                    assertThat(FullScene.state(third.client(), SCENE)).isEqualTo(FullScene.state(b, SCENE));
                    third.client().delete("/scenes/watched/nodes/crate").ok();
                    assertThat(viewer.nextFrame().at("/remove/0").asString()).isEqualTo("crate/0");
                }
            }
        }
    }

    private static void eventsOfOneAreHeardOnTheOther(Client a, Client b) {
        String scene = "/scenes/gated";
        a.post(
                        scene + "/nodes",
                        "[{'id':'gate','zone':{'shape':'box','tags':['robot']}},{'id':'r1','tags':['robot'],'position':[9,0,0]}]")
                .ok();
        try (EventClient events = new EventClient(b, scene + "/events")) {
            for (int turn = 0; turn < 10; turn++) {
                a.post(scene + "/transforms", "{'ids':['r1'],'positions':[" + turn % 2 * 9 + ",0,0]}")
                        .ok();
            }
            events.expect("inside");
            for (int visit = 0; visit < 5; visit++) {
                events.expect("change", "enter gate r1", "change", "leave gate r1");
            }
            a.post(scene + "/events", "{'type':'click','node':'r1'}").ok();
            events.expect("click");
        }
    }

    private static void eachSeesTheOthersWritesAtOnce(Client a, Client b) {
        FullScene.build(a, SCENE);
        assertThat(FullScene.state(b, SCENE)).isEqualTo(FullScene.state(a, SCENE));
        List<RandomEdits> edits = List.of(new RandomEdits(a, SCENE, 1), new RandomEdits(b, SCENE, 2));
        for (int step = 0; step < 16; step++) {
            assertThat(edits.get(step % 2).next().status()).isIn(200, 404, 409, 422);
            assertThat(FullScene.state(a, SCENE)).isEqualTo(FullScene.state(b, SCENE));
        }
        long revision = a.post("/scenes/brief/nodes", "{'id':'old'}", "Idempotency-Key", "k")
                .revision();
        assertThat(b.post("/scenes/brief/nodes", "{'id':'old'}", "Idempotency-Key", "k")
                        .revision())
                .isEqualTo(revision);
        a.delete("/scenes/brief").ok();
        a.post("/scenes/brief/nodes", "{'id':'new'}").ok();
        assertThat(b.get("/scenes/brief/nodes").each("id")).containsExactly("new");
    }

    private static void aTokenThatOneGeneratesHoldsOnTheOther(JarProcess first, Client other) {
        String proxied = "X-Forwarded-Host";
        first.client().get(SCENE, proxied, "plant.example").expect(401);
        Eventually.holds(() -> first.output().contains("Bearer"));
        String token = first.output().replaceFirst("(?s).*Token +(\\w+).*", "$1");
        other.get(SCENE, proxied, "plant.example").expect(401);
        other.get(SCENE, proxied, "plant.example", "Authorization", "Bearer " + token)
                .ok();
    }

    private static void race(List<CountingWriter> writers, Client a, Client b) {
        for (int i = 0; i < writers.size(); i++) {
            writers.get(i).start(i % 2 == 0 ? a : b);
        }
        awaitMore(writers);
    }

    private static void awaitMore(List<CountingWriter> writers) {
        for (CountingWriter writer : writers) {
            int before = writer.acknowledged();
            Eventually.holds(() -> writer.acknowledged() > before + 10);
        }
    }

    private static void revisionsThatACrashMayHaveLostAreNotReused(TestPostgres postgres, Client server) {
        long seen = 0;
        for (int x = 1; x <= 20; x++) {
            seen = server.post(SCENE + "/transforms?durable=false", "{'ids':['b0'],'scales':[" + x + ",1,1]}")
                    .revision();
        }
        postgres.crash();
        restart(postgres, server);
        long survived = server.get(SCENE).revision();
        assertThat(server.get(SCENE + "/nodes/b0").numbers("/scale")[0]).isEqualTo((double) (20 - (seen - survived)));
        assertThat(server.put(SCENE + "/nodes/after", "{}").revision()).isGreaterThan(seen + 1);
    }

    private static void restart(TestPostgres postgres, Client server) {
        postgres.start();
        Eventually.holds(() -> Metrics.health(server, "readiness") == 200);
    }
}
