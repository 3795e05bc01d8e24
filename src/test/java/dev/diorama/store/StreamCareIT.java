package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Client;
import dev.diorama.web.StreamClient;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a stream does when the store, or its client, is in trouble. */
class StreamCareIT {
    private static final int MIB = 1 << 20;
    private static TestStore store;
    private static TestServer server;

    @BeforeAll
    static void start() {
        store = TestStore.Kind.SQLITE.create();
        server = store.start("--diorama.limits.uploads=1", "--diorama.limits.silence=3s");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aViewerGetsItsPictureOnceTheStoreGivesItThoughNothingIsWritten() {
        server.post("/scenes/loaded/nodes", "{'mesh':{'shape':'box'}}").ok();
        store.sql("update scenes set id = 'unloaded' where id = 'loaded'");
        store.sql("update records set checksum = checksum + 1");
        try (StreamClient stream = StreamClient.json(server, "/scenes/unloaded").view("")) {
            assertThat(stream.next().get("status").asInt()).isEqualTo(503);

            store.sql("update records set checksum = checksum - 1");

            assertThat(stream.nextFrame().get("upsert")).hasSize(1);
        }
    }

    @Test
    void aViewerLearnsOfACommitThatWasKeptThoughItSeemedToFail() {
        List.of("seen", "kept")
                .forEach(scene -> server.put("/scenes/" + scene + "/nodes/a", "{'mesh':{'shape':'box'}}")
                        .ok());
        server.put("/scenes/kept/nodes/b", "{'mesh':{'shape':'box'}}").ok();
        try (StreamClient stream = StreamClient.json(server, "/scenes/seen").view("")) {
            stream.nextFrame();
            store.sql("delete from scenes where id = 'seen'");
            store.sql("update scenes set id = 'seen' where id = 'kept'");
            store.sql("alter table scenes rename to elsewhere");
            server.put("/scenes/seen/nodes/b", "{'mesh':{'shape':'box'}}").expect(503);
            assertThat(stream.next().get("status").asInt()).isEqualTo(503);
            store.sql("alter table elsewhere rename to scenes");

            assertThat(stream.nextFrame().at("/upsert/0/node").asString()).isEqualTo("b");
        }
    }

    @Test
    void aHalfSentMessageKeepsNobodyOutAndAClientThatFallsSilentIsDropped() throws IOException {
        String scene = Client.newScene();
        server.post(scene + "/nodes", "{'mesh':{'shape':'box'}}").ok();
        String largeView = "{'type':'view'}" + " ".repeat(2 * MIB);
        try (StreamClient quiet = StreamClient.json(server, scene);
                StreamClient other = StreamClient.json(server, scene);
                Socket vanished = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            startMessage(vanished, scene, 2 * MIB);
            assertThat(other.send(largeView).nextFrame().get("upsert")).hasSize(1);

            Eventually.holds(() -> Metrics.of(server).value("diorama_viewers") == 2);

            // This one has said nothing for as long, but has answered the pings.
            assertThat(quiet.send(largeView).nextFrame().get("upsert")).hasSize(1);
        }
    }

    /** Opens a stream by hand, so that no ping is answered, and sends a message that never ends. */
    private static void startMessage(Socket socket, String scene, int bytes) throws IOException {
        OutputStream out = socket.getOutputStream();
        out.write(("GET /api/v1" + scene + "/stream HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                        + "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                        + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
                .getBytes(StandardCharsets.US_ASCII));
        assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.US_ASCII))
                .isEqualTo("HTTP/1.1 101");
        // A binary frame that is not the last of its message, with a long length and a mask of zeros.
        out.write(ByteBuffer.allocate(14 + bytes)
                .put((byte) 2)
                .put((byte) 0xFF)
                .putLong(bytes)
                .array());
    }
}
