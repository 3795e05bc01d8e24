package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.edit.Edit;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Write;
import dev.diorama.web.Answer;
import dev.diorama.web.TestServer;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Writes wait for each other. One that has waited too long, or whose sender has gone, is never applied. */
class WaitsIT {
    private static final String SCENE = "/scenes/plant";

    @Test
    void aLongWriteOfAnotherInstanceIsWaitedForAndNotTakenForAStall() throws Exception {
        TestStore store = TestStore.Kind.POSTGRESQL.create();
        try (TestServer slow = store.start();
                TestServer other = store.start()) {
            slow.put(SCENE + "/nodes/first", "{}").ok();
            CompletableFuture<Void> started = new CompletableFuture<>();
            Thread writer =
                    new Thread(() -> slow.bean("scenes", Scenes.class).write(Write.to("plant"), Edit.of(scene -> {
                        started.complete(null);
                        new CompletableFuture<>()
                                .completeOnTimeout(null, 2, TimeUnit.SECONDS)
                                .join();
                    })));
            writer.start();
            started.join();
            other.put(SCENE + "/nodes/second", "{}").ok();
            writer.join();
            assertThat(other.get(SCENE + "/nodes").each("id")).containsExactly("first", "second");
        }
    }

    @Test
    void whileAWriteIsHeldUp() throws Exception {
        try (TestServer server = TestStore.Kind.POSTGRESQL.create().start("--diorama.limits.wait-time=3s")) {
            server.put(SCENE + "/nodes/first", "{}").ok();
            CompletableFuture<Void> started = new CompletableFuture<>();
            CompletableFuture<Void> release = new CompletableFuture<>();
            Thread slow =
                    new Thread(() -> server.bean("scenes", Scenes.class).write(Write.to("plant"), Edit.of(scene -> {
                        started.complete(null);
                        release.join();
                    })));
            slow.start();
            started.join();
            try {
                try (Socket impatient = Abuse.open(server, "PUT " + SCENE + "/nodes/abandoned", 2)) {
                    impatient.getOutputStream().write("{}".getBytes(UTF_8));
                    Eventually.holds(() -> Metrics.of(server).value("diorama_writes_queued") == 2);
                }
                Answer late = server.put(SCENE + "/nodes/late", "{}").refused(503, null, "diorama.limits.wait-time");
                assertThat(late.header("Retry-After")).isEqualTo("1");
                server.get(SCENE + "/nodes").refused(503, null, "diorama.limits.wait-time");
                server.put("/scenes/other/nodes/a", "{}").ok();
            } finally {
                release.complete(null);
                slow.join();
            }
            assertThat(server.get(SCENE + "/nodes").each("id")).containsExactly("first");
        }
    }
}
