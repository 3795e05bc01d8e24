package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Scenes are grown until they are refused. What was accepted can be loaded, backed up and deleted in the same heap. */
class FullHeapIT {
    private static final String HEAP = "256m";

    @Test
    @LongRun
    void whateverItIsThatFillsAScene() throws IOException {
        TestStore store = TestStore.Kind.SQLITE.create();
        List<String> scenes = List.of("/scenes/capsules", "/scenes/nodes", "/scenes/data");
        Map<String, Long> revisions = new HashMap<>();
        try (JarProcess jar = Jars.start(store, HEAP, List.of())) {
            Client server = jar.client();
            Abuse.post(server, "/scenes/capsules/nodes", Abuse.list(0, 25_000, i -> "{'id':'n" + i + "'}"))
                    .ok();
            grow(i -> Abuse.post(server, "/scenes/capsules/batch", Abuse.capsules(100 * i, 100 * i + 100)));
            grow(i -> Abuse.post(
                    server,
                    "/scenes/nodes/nodes",
                    Abuse.list(0, 10_000, n -> "{'name':'" + i + "-" + n + "','tags':['t" + n + "']}")));
            grow(i -> Abuse.post(
                    server,
                    "/scenes/data/nodes",
                    Abuse.list(0, 20, n -> "{'data':'" + n + "x".repeat(100_000) + "'}")));
            scenes.forEach(scene -> revisions.put(
                    scene,
                    server.get(scene + "/revisions?limit=1")
                            .json()
                            .at("/items/0/revision")
                            .asLong()));
            assertThat(jar.output()).doesNotContain("OutOfMemoryError", "ran out of memory");
        }
        try (JarProcess jar = Jars.start(store, HEAP, List.of())) {
            Client server = jar.client();
            for (String scene : scenes) {
                assertThat(whenServed(() -> server.get(scene)).revision()).isEqualTo(revisions.get(scene));
                byte[] backup = whenServed(() -> Abuse.get(server, scene + "/document"))
                        .ok()
                        .bytes();
                String part = scene + "/nodes";
                whenServed(() -> server.delete(part + "/"
                                + server.get(part + "?limit=1").each("id").get(0)))
                        .ok();
                server.delete(scene).ok();
                whenServed(() -> Abuse.send(server, "PUT", scene + "/document", backup))
                        .expect(201);
                server.delete(scene + "?purge=true").ok();
            }
            Eventually.holds(() -> Metrics.of(server).value("diorama_memory_used_bytes") < 4 << 20);
            assertThat(jar.output()).doesNotContain("OutOfMemoryError", "ran out of memory");
        }
    }

    private static void grow(IntFunction<Answer> step) {
        for (int i = 0; ; i++) {
            int next = i;
            Answer answer = whenServed(() -> step.apply(next));
            if (answer.status() >= 300) {
                answer.refused(
                        413,
                        answer.text().contains("pointer")
                                ? JsonMapper.shared()
                                        .readTree(answer.bytes())
                                        .get("pointer")
                                        .asString()
                                : null,
                        "-Xmx");
                assertThat(i).isGreaterThan(5);
                return;
            }
        }
    }

    /** The snapshot of another scene may hold its memory for a moment. */
    private static Answer whenServed(Callable<Answer> request) {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .until(request, answer -> answer.status() != 429);
    }
}
