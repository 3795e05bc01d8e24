package dev.diorama.render;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.diorama.LongRun;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real jar, with pictures that would take many minutes. */
class HeavyRenderIT {
    private static final String FULL_HD = "?width=1920&height=1080&eye=0,0,1.2&target=0,0,0";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    @Test
    @LongRun
    void heavyPicturesKeepNoOtherSceneWaitingAndEndWhenTheirCallersLeave() throws IOException {
        List<Socket> callers = new ArrayList<>();
        try (JarProcess jar = start("--diorama.render.time-limit=1h")) {
            Client client = jar.client();
            fill(client, "heavy");
            fill(client, "other");
            client.post("/scenes/light/nodes", "{'mesh':{'shape':'box'}}").ok();
            byte[] light = client.get("/scenes/light/render.png").ok().bytes();

            // They take both contexts, the rest of the queue, and the spare context.
            for (String scene : List.of("heavy", "heavy", "heavy", "heavy", "other")) {
                callers.add(ask(client, "/scenes/" + scene + "/render.png" + FULL_HD));
                await().atMost(PATIENCE).until(() -> underWay(client) == callers.size());
            }
            client.get("/scenes/heavy/render.png").refused(429, null, "queue is full");
            for (int i = 0; i < 2; i++) {
                assertThat(client.get("/scenes/light/render.png").ok().bytes()).isEqualTo(light);
            }
            client.post("/scenes/heavy/nodes", "{'id':'written meanwhile'}").ok();
            assertThat(underWay(client)).isEqualTo(callers.size());

            for (Socket caller : callers) {
                caller.close();
            }
            await().atMost(PATIENCE).until(() -> underWay(client) == 0);
            // A scene gets no spare context while one of its pictures is drawn, so this needs the drawing to have
            // ended.
            client.get("/scenes/heavy/render.png?width=8&height=8").ok();
        }
    }

    @Test
    @LongRun
    void everyKindOfPictureEndsAtTheTimeLimit() throws IOException {
        try (JarProcess jar = start("--diorama.render.time-limit=1s")) {
            Client client = jar.client();
            fill(client, "heavy");
            String stackedTriangles = "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n".repeat(100_000);
            client.put("/assets/stack", stackedTriangles.getBytes(US_ASCII)).ok();

            for (String route : List.of("render.png", "depth.png", "ids.png", "capture")) {
                client.get("/scenes/heavy/" + route + FULL_HD).refused(413, null, "diorama.render.time-limit");
            }
            client.get("/assets/stack/thumbnail.png?width=2000&height=2000")
                    .refused(413, null, "diorama.render.time-limit");

            client.post("/scenes/light/nodes", "{'mesh':{'shape':'box'}}").ok();
            // On a busy machine even compiling a shader can take longer than this limit.
            await().atMost(PATIENCE)
                    .until(() -> client.get("/scenes/light/render.png").status() == 200);
        }
    }

    private JarProcess start(String timeLimit) throws IOException {
        return JarProcess.startUnpacked(
                folder,
                List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"),
                "--diorama.showcase=false",
                "--diorama.render.device=software",
                "--diorama.render.contexts=2",
                "--diorama.render.queue=4",
                timeLimit);
    }

    /** Translucent boxes, all in one place. */
    private static void fill(Client client, String scene) {
        String boxes = IntStream.range(0, 20_000)
                .mapToObj(i -> "{'mesh':{'shape':'box'}}")
                .collect(Collectors.joining(","));
        byte[] body = ("{'material':{'opacity':0.5},'children':[" + boxes + "]}")
                .replace('\'', '"')
                .getBytes(US_ASCII);
        client.sendUnchecked(HttpRequest.newBuilder(URI.create(client.url("/api/v1/scenes/" + scene + "/nodes")))
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build())
                .ok();
    }

    private static Socket ask(Client client, String path) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), client.port());
        socket.getOutputStream()
                .write(("GET /api/v1" + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(US_ASCII));
        return socket;
    }

    private static int underWay(Client client) {
        return client.sendUnchecked(HttpRequest.newBuilder(URI.create(client.url("/actuator/prometheus")))
                        .build())
                .text()
                .lines()
                .filter(line -> line.startsWith("diorama_renders_queued"))
                .mapToInt(line -> (int) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
