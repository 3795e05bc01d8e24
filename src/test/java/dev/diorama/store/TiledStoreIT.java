package dev.diorama.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.tiles.TestLas;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TiledStoreIT {
    private static final byte[] LAS = TestLas.of(2, TestLas.ground(60_000, 50));
    private static final String PICTURE = "/scenes/s/render.png?width=64&height=64";

    @OnEachStore
    void tilesOutliveTheServiceAndGoWithTheirLastUser(TestStore.Kind kind) {
        TestStore store = kind.create();
        byte[] picture;
        long placed;
        try (TestServer first = store.start("--diorama.limits.upload-size=1MB")) {
            // The second finds the tiles there, or waits for them.
            Stream.of("a", "b")
                    .map(id -> CompletableFuture.supplyAsync(() -> first.put("/assets/" + id, LAS)))
                    .toList()
                    .forEach(answer -> answer.join().expect(201));
            placed = first.post("/scenes/s/nodes", "{'id':'m','model':{'asset':'a'},'material':{'colorBy':'height'}}")
                    .revision();
            picture = first.get(PICTURE).ok().bytes();
            first.get("/scenes/s/document").refused(413, null, "assets=false");
            first.get("/scenes/s/document?assets=false").ok();
            first.delete("/scenes/s/nodes/m").ok();
        }
        try (TestServer second = store.start()) {
            assertThat(second.get(PICTURE + "&revision=" + placed).ok().bytes()).isEqualTo(picture);
            assertThat(second.get(PICTURE).ok().bytes()).isNotEqualTo(picture);
            second.delete("/scenes/s?purge=true").ok();
            second.delete("/assets/a").ok();
            second.delete("/assets/b").ok();
            Eventually.holds(() -> store.sql("select count(*) from content_parts") == 0);
        }
    }

    @Test
    void anImportThatIsCutOffRefusedOrKilledLeavesNothing() throws IOException {
        TestStore store = TestStore.usual().create();
        try (TestServer server =
                store.start("--diorama.limits.upload-size=1MB", "--diorama.limits.streamed-size=2MB")) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                socket.getOutputStream()
                        .write(("PUT /api/v1/assets/a HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + LAS.length
                                        + "\r\n\r\n")
                                .getBytes(US_ASCII));
                socket.getOutputStream().write(LAS, 0, LAS.length / 2);
                Eventually.holds(() ->
                        server.get("/imports").json().at("/items/0/progress").asDouble(0) > 0.4);
                assertThat(openImportFiles()).isEqualTo(1);
            }
            Eventually.holds(() -> server.get("/imports").json().get("items").isEmpty());
            server.put("/assets/a", Arrays.copyOf(LAS, LAS.length / 2)).refused(422, null, "60000 points");
            server.put("/assets/a", Arrays.copyOf(LAS, 2 * LAS.length)).refused(413, null, "streamed-size");
            server.put("/assets/a", new byte[LAS.length]).refused(413, null, "upload-size");
            assertThat(openImportFiles()).isZero();
            assertThat(store.sql("select count(*) from contents")).isZero();

            // What a process leaves that is killed while it stores the tiles, a moment before its lease ends.
            String hash = server.put("/assets/a", LAS).json().get("hash").asString();
            store.sql("delete from assets");
            store.sql("delete from content_parts where part > 1");
            store.sql("update contents set complete = false, description = 'killed', review_at = "
                    + (System.currentTimeMillis() + 500));
            assertThat(server.put("/assets/a", LAS).json().get("hash").asString())
                    .isEqualTo(hash);
            server.get("/assets/a/thumbnail.png?width=64&height=64").ok();
        }
    }

    private static long openImportFiles() throws IOException {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors
                    .filter(descriptor -> {
                        try {
                            return Files.readSymbolicLink(descriptor)
                                    .toString()
                                    .matches(".*diorama-import.*\\(deleted\\)");
                        } catch (IOException closedMeanwhile) {
                            return false;
                        }
                    })
                    .count();
        }
    }
}
