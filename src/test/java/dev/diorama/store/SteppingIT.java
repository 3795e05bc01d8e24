package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Client;
import dev.diorama.web.EventClient;
import dev.diorama.web.JarProcess;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Running physics through restarts, the trash, compaction and several instances. */
class SteppingIT {
    private static final String SCENE = "/scenes/space";

    /** With no gravity it drifts for ever, a metre a second, and its place tells how long it has been stepped. */
    private static void launchProbe(Client api, String scene) {
        api.put(scene, "{'gravity':[0,0,0],'physics':{'running':true}}").ok();
        api.post(scene + "/nodes", "{'id':'probe','mesh':{'shape':'box'},'body':{'velocity':[1,0,0]}}")
                .ok();
    }

    private static double travelled(Client api, String scene) {
        return api.get(scene + "/nodes/probe").numbers("/position")[0];
    }

    /** It asks only the store, so that no read of the scene can be what sets it going. */
    private static void awaitSteps(TestStore store, String id) {
        String head = "select head from scenes where id = '" + id + "'";
        long before = store.sql(head);
        Eventually.holds(() -> store.sql(head) > before + 5);
    }

    @Test
    void itGoesOnAfterARestartWithNobodyLookingAndItsThinnedHistoryReplays() {
        TestStore store = TestStore.Kind.SQLITE.create();
        JsonNode fallen;
        double before;
        try (TestServer server = store.start("--diorama.history-size=6KB")) {
            launchProbe(server, SCENE);
            server.post(
                            "/scenes/well/nodes",
                            "{'id':'stone','mesh':{'shape':'box'},'body':{'angularVelocity':[1,2,3]}}")
                    .ok();
            for (int turn = 0; turn < 60; turn++) {
                server.post("/scenes/well/simulate", "{'seconds':0.01}").ok();
            }
            Eventually.compacted(store, "well");
            assertThat(server.get("/scenes/well/revisions").each("revision")).hasSizeLessThan(60);
            fallen = server.get("/scenes/well/nodes/stone").json();
            before = travelled(server, SCENE);
        }
        try (TestServer server = store.start("--diorama.limits.query-time=300ms", "--diorama.limits.rigid-bodies=2")) {
            awaitSteps(store, "space");
            assertThat(travelled(server, SCENE)).isGreaterThan(before);
            assertThat(server.get("/scenes/well/nodes/stone").json()).isEqualTo(fallen);
            assertThat(server.get("/scenes")
                            .json()
                            .at("/items/0/physics/running")
                            .asBoolean())
                    .isTrue();

            server.post("/scenes/well/simulate", "{'seconds':3600}").refused(413, null, "300 ms", "query-time");
            server.post("/scenes/well/nodes", "[{'body':true},{'body':true}]").ok();
            server.post("/scenes/well/simulate", "{'seconds':1}").refused(413, null, "diorama.limits.rigid-bodies");
            assertThat(server.get("/scenes/well/nodes/stone").json()).isEqualTo(fallen);
        }
    }

    @OnEachStore
    void itGoesOnAfterTheTrashAndEndsAtRest(TestStore.Kind kind) {
        Client server = Servers.on(kind);
        TestStore store = Servers.store(kind);
        String scene = Client.newScene();
        String id = scene.substring("/scenes/".length());
        launchProbe(server, scene);
        // What is only to be seen may move for ever.
        server.post(
                        scene + "/nodes",
                        "{'role':'visual','mesh':{'shape':'box'},'controllers':[{'type':'spin','axis':[0,1,0],'degPerSecond':9}]}")
                .ok();
        server.delete(scene).ok();
        server.post("/trash/" + server.get("/trash").each("id").get(0) + "/restore", "{}")
                .ok();
        awaitSteps(store, id);
        server.patch(scene + "/nodes/probe", "{'body':{'velocity':null}}").ok();
        Eventually.holds(() -> store.sql("select count(*) from scenes where unsettled and id = '" + id + "'") == 0);
        server.delete(scene + "?purge=true").ok();
    }

    @Test
    void oneInstanceStepsAndAnotherTakesOverWhenItIsKilled() throws IOException {
        TestStore store = TestStore.Kind.POSTGRESQL.create();
        String holder = "select hashtext(instance) from steppers where scene = 'space'";
        try (JarProcess first = Jars.start(store)) {
            launchProbe(first.client(), SCENE);
            awaitSteps(store, "space");
            long firstHolder = store.sql(holder);
            try (TestServer second = store.start();
                    EventClient events = new EventClient(second, SCENE + "/events")) {
                second.post(
                                SCENE + "/nodes",
                                "{'id':'buoy','position':[" + (travelled(second, SCENE) + 3)
                                        + ",0,0],'mesh':{'shape':'box','size':[1,2,2]},'body':{'mass':1,'velocity':[-1,0,0]}}")
                        .ok();
                JsonNode contact = Stream.generate(events::next)
                        .filter(event -> event.name().equals("contact"))
                        .findFirst()
                        .orElseThrow()
                        .data();
                assertThat(contact.get("a").asString() + " " + contact.get("b").asString())
                        .isEqualTo("buoy probe");
                assertThat(store.sql(holder)).isEqualTo(firstHolder);
                double writes = commitsOf(second);
                awaitSteps(store, "space");
                assertThat(commitsOf(second))
                        .as("the second instance's commits")
                        .isEqualTo(writes);

                first.kill();
                double before = travelled(second, SCENE);
                awaitSteps(store, "space");
                assertThat(store.sql(holder)).isNotEqualTo(firstHolder);
                assertThat(travelled(second, SCENE)).isGreaterThan(before);
            }
            assertThat(store.sql("select count(*) from steppers"))
                    .as("a lease is given back at a stop")
                    .isZero();
        }
    }

    private static double commitsOf(Client server) {
        return Metrics.of(server).value("diorama_commits_seconds_count");
    }
}
