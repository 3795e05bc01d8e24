package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.LongRun;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.model.tiles.TiledModels;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.StreamClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.WebSocketHandshakeException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The stated limits at their real sizes, against the real jar with a 512 MiB heap. */
class SmallHeapIT {
    private static final String SCENE = "/scenes/plant";
    private static final int MIB = 1 << 20;

    private static JarProcess jar;
    private static Client server;

    @BeforeAll
    static void start() throws IOException {
        List<String> fewAtOnce = List.of("--diorama.limits.viewers=2", "--diorama.limits.uploads=2");
        jar = Jars.start(TestStore.Kind.SQLITE.create(), "512m", fewAtOnce);
        server = jar.client();
        server.post(SCENE + "/nodes", "{'id':'crate','mesh':{'shape':'box'}}").ok();
    }

    @AfterAll
    static void stop() {
        jar.close();
    }

    @AfterEach
    void theNextRequestsAreServedAndTheHeapNeverRanOut() {
        server.patch(SCENE + "/nodes/crate", "{'translateBy':[1,0,0]}").ok();
        assertThat(server.get(SCENE + "/nodes").each("id")).containsExactly("crate");
        server.get(SCENE + "/render.png?width=32&height=32").ok();
        assertThat(jar.output()).doesNotContain("OutOfMemoryError", "ran out of memory");
    }

    @Test
    void json() throws IOException {
        assertThat(answerToPromiseOf("POST " + SCENE + "/nodes", 64 * MIB + 1, "[{},"))
                .contains("413", "diorama.limits.json-size");
        streamed("POST", SCENE + "/nodes", 65).refused(413, null, "diorama.limits.json-size");
    }

    @Test
    void jsonNesting() {
        Answer answer = server.post(SCENE + "/nodes", "{'data':" + "[".repeat(64) + "]".repeat(64) + "}");
        assertThat(answer.expect(413).text()).contains("diorama.limits.json-depth");
    }

    @Test
    void upload() throws IOException {
        // The first bytes tell that it is not a file that is streamed.
        String start = "x".repeat(TiledModels.TELLING_BYTES);
        assertThat(answerToPromiseOf("PUT /assets/big", 512 * MIB + 1, start))
                .contains("413", "diorama.limits.upload-size");
        assertThat(answerToPromiseOf("PUT /assets/big", 512 * MIB, start)).contains("413", "-Xmx");
        streamed("PUT", "/assets/big", 513).refused(413, null, "-Xmx");
    }

    @Test
    void decodedSize() {
        server.put("/assets/bomb", zerosOnly(400_000_000)).refused(413, null, "diorama.limits.decoded-size");
        server.put("/assets/bomb", zerosOnly(30_000_000)).refused(413, null, "-Xmx");
    }

    @Test
    @LongRun
    void nodes() {
        for (int count : new int[] {5_000_001, 1_500_000}) {
            Answer answer = server.post(SCENE + "/nodes", "[" + "{},".repeat(count - 1) + "{}]");
            assertThat(answer.expect(413).text()).containsAnyOf("diorama.limits.nodes", "-Xmx");
        }
    }

    @Test
    void aMeshWithinTheJsonLimit() {
        Answer answer =
                server.put(SCENE + "/meshes/dense", "{'mode':'points','positions':[" + "0,".repeat(32_999_999) + "0]}");
        assertThat(answer.expect(413).text()).contains("-Xmx");
    }

    @Test
    void hierarchy() {
        String chain = IntStream.range(0, 10_001)
                .mapToObj(i -> "{'id':'n" + i + "','parent':" + (i == 0 ? "null" : "'n" + (i - 1) + "'") + "}")
                .collect(Collectors.joining(",", "[", "]"));
        server.post(SCENE + "/nodes", chain).refused(413, "/10000", "diorama.limits.hierarchy-depth");
    }

    @Test
    void imageSide() {
        server.get(SCENE + "/render.png?width=8193").refused(413, null, "diorama.limits.image-side");
        server.put("/assets/wide", TestImages.png(8193, new int[8193])).refused(413, null, "diorama.limits.image-side");
        assertThat(server.get(SCENE + "/render.png?width=8192&height=8192&antialias=false")
                        .status())
                .isIn(200, 413);
    }

    @Test
    void viewers() {
        try (StreamClient first = StreamClient.json(server, SCENE).view("");
                StreamClient second = StreamClient.json(server, SCENE).view("")) {
            first.nextFrame();
            second.nextFrame();
            assertThatThrownBy(() -> StreamClient.json(server, SCENE).close())
                    .cause()
                    .isInstanceOfSatisfying(
                            WebSocketHandshakeException.class,
                            refused -> assertThat(refused.getResponse().statusCode())
                                    .isEqualTo(429));
        }
        Eventually.holds(() -> Metrics.of(server).value("diorama_viewers") == 0);
    }

    @Test
    void uploadsThatStallHoldNoPlace() throws IOException {
        try (Socket first = promise("PUT /assets/a", 8 * MIB, "x");
                Socket second = promise("PUT /assets/b", 8 * MIB, "x")) {
            Eventually.holds(() -> Metrics.of(server).value("diorama_requests") == 2);

            server.put("/assets/c", new byte[2 * MIB]).refused(422, null, "The upload is not a");
        }
    }

    /** A few hundred bytes that declare this many vertices: a sparse accessor, all zeros but one. */
    private static byte[] zerosOnly(int vertices) {
        TestGlb glb = TestGlb.triangle();
        String sparse = "{count: 1, indices: {bufferView: " + glb.view(new byte[4])
                + ", componentType: 5125}, values: {bufferView: 0}}";
        return glb.set(
                        "/accessors/0",
                        "{type: 'VEC3', componentType: 5126, count: " + vertices + ", sparse: " + sparse + "}")
                .set("/meshes/0/primitives/0", "{attributes: {POSITION: 0}, mode: 0}")
                .bytes();
    }

    /** The answer comes though the body never does, which shows that it is quick without a clock. */
    private static String answerToPromiseOf(String route, int bytes, String start) throws IOException {
        try (Socket socket = promise(route, bytes, start)) {
            StringBuilder answer = new StringBuilder();
            InputStream in = socket.getInputStream();
            for (int next = in.read(); next >= 0 && next != '}'; next = in.read()) {
                answer.append((char) next);
            }
            return answer.toString();
        }
    }

    private static Socket promise(String route, int bytes, String start) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(30_000);
        String head = route.replace(" ", " /api/v1") + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + bytes;
        socket.getOutputStream().write((head + "\r\n\r\n" + start).getBytes(UTF_8));
        return socket;
    }

    /** A body of spaces that does not say how long it is. */
    private static Answer streamed(String method, String path, int mebibytes) {
        byte[] piece = " ".repeat(MIB).getBytes(UTF_8);
        List<ByteArrayInputStream> pieces = Stream.generate(() -> new ByteArrayInputStream(piece))
                .limit(mebibytes)
                .toList();
        return server.send(HttpRequest.newBuilder(URI.create(server.url("/api/v1" + path)))
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofInputStream(
                                () -> new SequenceInputStream(Collections.enumeration(pieces))))
                .build());
    }
}
