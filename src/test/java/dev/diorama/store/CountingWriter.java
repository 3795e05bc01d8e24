package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Client;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes numbered batches until it is stopped or the server fails. Each batch steps a counter, makes two nodes and
 * deletes two old ones, so from the counter alone one can tell every node that must be there.
 */
final class CountingWriter {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final int PAIRS_KEPT = 10;
    private static final int MOST_BATCHES_A_RUN = 100_000;

    private final String scene;
    private final String id;
    private volatile int acknowledged;
    private volatile long highestRevision;
    private volatile boolean stopped;
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    CountingWriter(Client server, String scene, String id) {
        this.scene = scene;
        this.id = id;
        server.post(scene + "/nodes", "{'id':'" + id + "'}").ok();
    }

    int acknowledged() {
        return acknowledged;
    }

    long highestRevision() {
        return highestRevision;
    }

    void start(Client server) {
        stopped = false;
        running = CompletableFuture.runAsync(() -> run(server), task -> new Thread(task, "writer-" + id).start());
    }

    void stop() {
        stopped = true;
        running.join();
    }

    /** Checks that all acknowledged batches are there, whole. The one that was under way may be there or not. */
    void verify(Client server) {
        int count = (int) server.get(scene + "/nodes/" + id).numbers("/position")[0];
        assertThat(count).as("the batches of %s", id).isBetween(acknowledged, acknowledged + 1);
        List<String> expected = IntStream.range(Math.max(0, count - PAIRS_KEPT), count)
                .boxed()
                .flatMap(batch -> Stream.of(node(batch, "a"), node(batch, "b")))
                .toList();
        assertThat(server.get(scene + "/nodes?parent=" + id).each("id")).isEqualTo(expected);
        acknowledged = count;
    }

    private void run(Client server) {
        URI route = URI.create(server.url("/api/v1" + scene + "/batch"));
        try {
            int first = acknowledged;
            for (int batch = first; !stopped && batch < first + MOST_BATCHES_A_RUN; batch++) {
                HttpRequest request = HttpRequest.newBuilder(route)
                        .POST(HttpRequest.BodyPublishers.ofString(body(batch)))
                        .build();
                HttpResponse<String> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
                if (answer.statusCode() == 503) {
                    return;
                }
                assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
                long revision = JsonMapper.shared()
                        .readTree(answer.body())
                        .get("revision")
                        .longValue();
                assertThat(revision).isGreaterThan(highestRevision);
                highestRevision = revision;
                acknowledged = batch + 1;
            }
        } catch (IOException serverIsGone) {
            stopped = true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String body(int batch) {
        String deletions = batch < PAIRS_KEPT ? "" : delete(batch - PAIRS_KEPT, "a") + delete(batch - PAIRS_KEPT, "b");
        return ("{'ops':[" + create(batch, "a") + deletions + create(batch, "b") + "{'op':'patch','id':'" + id
                        + "','node':{'translateBy':[1,0,0]}}]}")
                .replace('\'', '"');
    }

    private String create(int batch, String half) {
        return "{'op':'create','id':'" + node(batch, half) + "','node':{'parent':'" + id
                + "','mesh':{'shape':'box'}}},";
    }

    private String delete(int batch, String half) {
        return "{'op':'delete','id':'" + node(batch, half) + "'},";
    }

    private String node(int batch, String half) {
        return id + "-" + batch + half;
    }
}
