package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How long a freshly started jar with a 1 GiB heap takes to open a million stored nodes. {@code scripts/bench-open}. */
public final class OpenBenchmark {
    private static final String SCENE = "/scenes/flat1m";
    private static final int NODES = 1_000_000;
    private static final int NODES_A_REQUEST = 50_000;

    private OpenBenchmark() {}

    public static void main(String[] args) throws IOException {
        for (TestStore.Kind kind : TestStore.Kind.values()) {
            TestStore store = kind.create();
            try (JarProcess jar = start(store)) {
                fill(jar.client());
                await().atMost(Duration.ofMinutes(5)).until(() -> store.sql("select count(summary) from scenes") == 1);
            }
            try (JarProcess jar = start(store)) {
                Client server = jar.client();
                server.get("/status").ok();
                long start = System.nanoTime();
                int nodes = server.get(SCENE).json().get("nodeCount").asInt();
                double seconds = (System.nanoTime() - start) / 1e9;
                assertThat(nodes).isEqualTo(NODES);
                System.out.printf(
                        "%-10s opens %,d nodes in %.1f s, from a snapshot of %d MiB and a log of %d MiB%n",
                        kind,
                        nodes,
                        seconds,
                        store.sql("select snapshot_bytes from scenes") >> 20,
                        store.sql("select tail_bytes from scenes") >> 20);
            }
        }
    }

    private static JarProcess start(TestStore store) throws IOException {
        String[] settings = store.settings("--diorama.showcase=false").toArray(String[]::new);
        return JarProcess.start(Path.of("target"), List.of("-Xmx1g"), settings);
    }

    private static void fill(Client server) {
        Random random = new Random(1);
        for (int first = 0; first < NODES; first += NODES_A_REQUEST) {
            String nodes = IntStream.range(first, first + NODES_A_REQUEST)
                    .mapToObj(i -> "{'id':'n" + i + "','mesh':{'shape':'box'},'eulerDeg':[0," + random.nextInt(360)
                            + ",0],'position':"
                            + List.of(random.nextDouble(1000), random.nextDouble(10), random.nextDouble(1000)) + "}")
                    .collect(Collectors.joining(",", "[", "]"));
            server.post(SCENE + "/nodes", nodes).ok();
        }
    }
}
