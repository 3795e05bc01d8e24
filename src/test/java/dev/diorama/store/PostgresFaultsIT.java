package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Real jars on a PostgreSQL that is set up carelessly, or that one of them loses. */
class PostgresFaultsIT {
    private static final String SCENE = "/scenes/plant";

    @Test
    void aWriteIsDurableThoughTheServerWouldNotWaitForItsDisk() throws IOException {
        try (TestPostgres postgres =
                new TestPostgres("synchronous_commit=off", "wal_writer_delay=10s", "wal_writer_flush_after=1GB")) {
            TestStore store = postgres.newStore();
            long acknowledged = 0;
            try (JarProcess jar = Jars.start(store)) {
                for (int i = 0; i < 20; i++) {
                    acknowledged =
                            jar.client().put(SCENE + "/nodes/n" + i, "{}").revision();
                }
            }
            postgres.crash();
            postgres.start();
            assertThat(store.sql("select head from scenes")).isEqualTo(acknowledged);
        }
    }

    @Test
    @LongRun
    void aStalledInstanceCostsOnlyItsSceneAndNoRefusedWriteComesLater() throws Exception {
        TestStore store = TestStore.Kind.POSTGRESQL.create();
        int port = URI.create(store.url().substring("jdbc:".length())).getPort();
        try (StallingLink link = new StallingLink(port);
                JarProcess stalling =
                        Jars.start(new TestStore(null, store.url().replace(":" + port, ":" + link.port())))) {
            JarProcess sound = Jars.start(store);
            try (sound) {
                Client server = sound.client();
                server.put(SCENE + "/nodes/cart", "{}").ok();
                link.stallAt("stuck-node");
                CompletableFuture<Answer> stuck = CompletableFuture.supplyAsync(
                        () -> stalling.client().put(SCENE + "/nodes/stuck-node", "{}"),
                        task -> new Thread(task).start());
                link.awaitStall();

                int refused = 0;
                Supplier<Answer> push = () -> server.patch(SCENE + "/nodes/cart", "{'translateBy':[1,0,0]}");
                for (Answer answer = push.get(); answer.status() != 200; answer = push.get()) {
                    answer.refused(503, null, "Another instance has stalled");
                    refused++;
                    server.put("/scenes/other/nodes/a", "{}").ok();
                    server.get(SCENE + "/nodes/cart").ok();
                    assertThat(Metrics.health(server, "readiness")).isEqualTo(200);
                    Thread.sleep(100);
                }
                assertThat(refused).isPositive();

                link.resume();
                stuck.get().expect(503);
                for (Client instance : List.of(server, stalling.client())) {
                    Eventually.holds(() -> instance.get(SCENE).status() == 200);
                    assertThat(instance.get(SCENE + "/nodes").each("id")).containsExactly("cart");
                    assertThat(instance.get(SCENE + "/nodes/cart").numbers("/position"))
                            .containsExactly(1, 0, 0);
                }
            }
        }
    }

    @Test
    void afterGoingBackToADumpNoRevisionIsUsedAgain() {
        TestStore store = TestStore.Kind.POSTGRESQL.create();
        TestStore restored;
        try (TestServer server = store.start()) {
            server.put(SCENE + "/nodes/early", "{}").ok();
            restored = TestPostgres.shared().copyOf(store);
        }
        try (TestServer server = store.start()) {
            assertThat(server.put(SCENE + "/nodes/late", "{}").revision()).isEqualTo(2);
        }
        try (TestServer server = restored.start()) {
            assertThat(server.put(SCENE + "/nodes/other", "{}").revision()).isGreaterThan(2);
            assertThat(server.get(SCENE + "/nodes").each("id")).containsExactly("early", "other");
            server.get(SCENE + "?revision=2").expect(410);
        }
    }
}
