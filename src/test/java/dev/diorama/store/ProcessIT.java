package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.StreamClient;
import dev.diorama.web.TestServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One real process on the embedded store: its disk, its folder, its metrics and its end. */
class ProcessIT {
    private static final String SCENE = "/scenes/plant";

    private final TestStore store = TestStore.Kind.SQLITE.create();
    private JarProcess jar;
    private Client server;

    @BeforeEach
    void start() throws IOException {
        jar = Jars.start(store);
        server = jar.client();
        server.post(SCENE + "/nodes", "{'id':'crate','mesh':{'shape':'box'}}").ok();
    }

    @AfterEach
    void kill() {
        jar.close();
    }

    @Test
    void aDiskThatTakesNoMoreRefusesWritesUnseenUntilItDoes() throws IOException, InterruptedException {
        try (StreamClient viewer = StreamClient.json(server, SCENE).view("'eye':[0,0,50],'target':[0,0,0]")) {
            viewer.nextFrame();
            JsonNode state = FullScene.state(server, SCENE);

            limitFileSize("1");
            server.delete(SCENE + "/nodes/crate").refused(503, null, "did not take the write", "disk");
            server.post(SCENE + "/transforms?durable=false", "{'ids':['crate'],'positions':[1,0,0]}")
                    .expect(503);
            assertThat(FullScene.state(server, SCENE)).isEqualTo(state);
            assertThat(Metrics.health(server, "readiness")).isEqualTo(503);
            viewer.expectSilence();

            limitFileSize("unlimited");
            assertThat(Metrics.health(server, "readiness")).isEqualTo(200);
            assertThat(server.patch(SCENE + "/nodes/crate", "{'position':[2,0,0]}")
                            .revision())
                    .isEqualTo(2);
            assertThat(viewer.nextFrame().at("/upsert/0/world/12").asInt()).isEqualTo(2);
            server.get(SCENE + "/render.png").ok();

            Metrics metrics = Metrics.of(server);
            assertThat(metrics.value("diorama_writes_seconds_count")).isEqualTo(2);
            assertThat(metrics.value("diorama_writes_refused_total")).isEqualTo(2);
            assertThat(metrics.value("diorama_writes_queued")).isZero();
            assertThat(metrics.value("diorama_frames_total")).isEqualTo(2);
            assertThat(metrics.value("diorama_viewers")).isOne();
            assertThat(metrics.value("diorama_renders_seconds_count")).isOne();
            assertThat(metrics.value("diorama_renders_queued")).isZero();
            assertThat(metrics.value("diorama_culls_seconds_count")).isGreaterThanOrEqualTo(5);
        }
    }

    @Test
    void itHoldsItsFolderUntilItHasFinishedItsRequestsAndEnded() throws IOException {
        assertThatThrownBy(() -> Jars.start(store).close())
                .hasMessageContaining("is in use by another Diorama")
                .hasMessageNotContaining("\tat ");
        server.post(SCENE + "/transforms?durable=false", "{'ids':['crate'],'positions':[1,0,0]}")
                .ok();
        server.post(SCENE + "/transforms?durable=false", "{'ids':['crate'],'positions':[7,0,0]}")
                .ok();

        try (Socket slow = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            OutputStream out = slow.getOutputStream();
            out.write(("PUT /api/v1" + SCENE + "/nodes/late HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n"
                            + "Expect: 100-continue\r\n\r\n")
                    .getBytes(StandardCharsets.US_ASCII));
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(slow.getInputStream(), StandardCharsets.US_ASCII));
            assertThat(in.readLine()).startsWith("HTTP/1.1 100");
            ProcessHandle.of(jar.pid()).orElseThrow().destroy();
            Eventually.holds(() -> !acceptsConnections());
            out.write("{}".getBytes(StandardCharsets.US_ASCII));
            assertThat(in.lines().filter(line -> !line.isEmpty()).findFirst().orElseThrow())
                    .startsWith("HTTP/1.1 201");
        }
        jar.stop();

        assertThat(store.folder().resolve("diorama.db-wal")).doesNotExist();
        try (TestServer again = store.start()) {
            assertThat(again.get(SCENE + "/nodes").each("id")).containsExactly("crate", "late");
            assertThat(again.get(SCENE + "/nodes/crate").numbers("/position")).containsExactly(7, 0, 0);
        }
    }

    private boolean acceptsConnections() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    /** The system then fails the process's writes to its files, much as on a full disk. */
    private void limitFileSize(String bytes) throws IOException, InterruptedException {
        Process prlimit =
                new ProcessBuilder("prlimit", "--pid", Long.toString(jar.pid()), "--fsize=" + bytes + ":").start();
        assertThat(prlimit.waitFor()).isZero();
    }
}
