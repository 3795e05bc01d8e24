package dev.diorama.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsIT extends Scenario {
    private static TestServer small;

    LimitsIT() {
        super(small);
    }

    @BeforeAll
    static void start() {
        small = TestServer.start(
                "--diorama.showcase=false",
                "--diorama.limits.json-size=2KB",
                "--diorama.limits.json-depth=8",
                "--diorama.limits.upload-size=4KB",
                "--diorama.limits.decoded-size=8KB",
                "--diorama.limits.nodes=10",
                "--diorama.limits.rays=3",
                "--diorama.limits.results=4",
                "--diorama.limits.listeners=1",
                "--diorama.limits.hierarchy-depth=3",
                "--diorama.limits.image-side=64");
    }

    @AfterAll
    static void stop() {
        small.close();
    }

    @Test
    void theShowcaseCanBeTurnedOff() {
        api.get("/scenes/showcase").expect(404);
    }

    @Test
    void theRaysAndResultsOfAQuery() {
        create(array(5, i -> "{'position':[" + 2 * i + ",0,0]," + BOX + "}"));
        String ray = "{'origin':[-9,0.1,0.2],'direction':[1,0,0]}";
        api.post(scene + "/raycast", "{'rays':" + array(3, i -> ray) + "}").ok();
        tooLarge(() -> api.post(scene + "/raycast", "{'rays':" + array(4, i -> ray) + "}"), null, "rays");
        tooLarge(() -> api.post(scene + "/raycast", "{'all':true,'rays':[" + ray + "]}"), null, "results");
        api.post(scene + "/overlaps", "{'sphere':{'center':[0,0,0],'radius':7}}")
                .ok();
        tooLarge(() -> api.post(scene + "/overlaps", "{'sphere':{'center':[0,0,0],'radius':9}}"), null, "results");
    }

    @Test
    void theNumberOfListeners() {
        try (EventClient first = new EventClient(api, scene + "/events")) {
            api.get(scene + "/events").refused(429, null, "diorama.limits.listeners");
            create("{}");
            first.expect("change");
        }
    }

    @Test
    void theSizeOfJson() {
        post("{}" + " ".repeat(2046)).ok();
        tooLarge(() -> post("{}" + " ".repeat(2047)), null, "json-size");
        tooLarge(() -> chunked("POST", scene + "/nodes", Client.bytes("{}" + " ".repeat(200_000))), null, "json-size");
        chunked("POST", scene + "/nodes", Client.bytes("{}")).expect(201);
    }

    @Test
    void theNestingOfJson() {
        post("{'data':" + "[".repeat(7) + "]".repeat(7) + "}").ok();
        tooLarge(() -> post("{'data':" + "[".repeat(8) + "]".repeat(8) + "}"), "/data/0/0/0/0/0/0/0", "json-depth");
    }

    @Test
    void theSizeOfAnUpload() {
        byte[] large = Arrays.copyOf(TestGlb.triangle().bytes(), 4097);
        tooLarge(() -> api.put(asset("a"), large), null, "upload-size");
        tooLarge(() -> chunked("PUT", asset("a"), large), null, "upload-size");
        String part = "--cut\r\nContent-Disposition: form-data; name='f'; filename='f'\r\n\r\n" + "x".repeat(4097);
        tooLarge(
                () -> api.put(
                        asset("a"), part + "\r\n--cut--\r\n", "Content-Type", "multipart/form-data; boundary=cut"),
                null,
                "upload-size");
        api.get(asset("a")).expect(404);
    }

    @Test
    void aBinaryBodyCountsAsAnUpload() {
        IntFunction<Answer> points = count -> api.put(
                scene + "/meshes/m",
                new Bytes("DIOM")
                        .u32(0, 0, count, 0, -1)
                        .f32(new float[3 * count])
                        .toArray());
        points.apply(300).ok();
        tooLarge(() -> points.apply(400), null, "upload-size");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/nodes", "/transforms"})
    void aBodyThatSaysItIsTooLargeIsRefusedBeforeItIsSent(String route) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), api.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write(("POST /api/v1" + scene + route + " HTTP/1.1\r\nHost: localhost\r\n"
                                    + "Content-Length: 9000000000\r\nExpect: 100-continue\r\n\r\n")
                            .getBytes(US_ASCII));
            assertThat(new String(socket.getInputStream().readNBytes(12), US_ASCII))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void theSizeOfWhatIsDecoded() {
        api.put(asset("a"), TestImages.png(32, new int[32 * 32])).ok();
        tooLarge(() -> api.put(asset("a"), TestImages.png(64, new int[64 * 64])), null, "decoded-size");
    }

    @Test
    void theNumberOfNodes() {
        tooLarge(() -> post(array(11, i -> "{}")), null, "nodes");
        create(array(8, i -> "{}"));
        api.put(asset("a"), TestGlb.textured().bytes()).ok();
        tooLarge(() -> post("{'model':{'asset':'" + assetId("a") + "'}}"), "/model", "nodes");
        create("[{'id':'a'},{}]");
        tooLarge(() -> api.put(path("b"), "{}"), null, "nodes");
        tooLarge(() -> batch("{'op':'create','node':{}}"), "/ops/0", "nodes");
        batch("{'op':'delete','id':'a'},{'op':'create','node':{}}").ok();
    }

    @Test
    void theDepthOfTheHierarchy() {
        create("[{'id':'a','children':[{'id':'b','children':[{'id':'c'}]}]},{'id':'x','children':[{'id':'y'}]}]");
        tooLarge(() -> post("{'parent':'c'}"), "", "hierarchy-depth");
        tooLarge(() -> patch("x", "{'parent':'b'}"), "", "hierarchy-depth");
        api.put(asset("a"), TestGlb.textured().bytes()).ok();
        tooLarge(() -> patch("y", "{'model':{'asset':'" + assetId("a") + "'}}"), "/model", "hierarchy-depth");
        patch("x", "{'parent':'a'}").ok();
    }

    @Test
    void theSideOfAnImage() {
        create("{'id':'eye','camera':{'intrinsics':{'fx':9,'fy':9,'cx':9,'cy':9,'width':65,'height':9}}}");
        api.get(scene + "/render.png?width=64&height=64").ok();
        tooLarge(() -> api.get(scene + "/render.png?width=64&height=65"), null, "image-side");
        tooLarge(() -> api.get(scene + "/render.png?camera=eye"), null, "image-side");
        tooLarge(() -> api.put(asset("a"), TestImages.png(65, new int[65])), null, "image-side");
    }

    @Test
    void aMessageThatIsTooLargeLeavesTheStreamOpen() {
        create("{" + BOX + "}");
        try (StreamClient stream = StreamClient.json(api, scene)) {
            stream.send("{'type':'view'}" + " ".repeat(100_000));
            assertThat(stream.next().get("detail").asString()).contains("diorama.limits.json-size");
            assertThat(stream.view("").nextFrame().get("upsert")).hasSize(1);
        }
    }

    @Test
    void theUsualLimitAllowsAChainOfTenThousand() {
        Client usual = TestServer.shared();
        usual.post(
                        scene + "/nodes",
                        array(
                                10_000,
                                i -> "{'id':'n" + i + "','position':[1,0,0]"
                                        + (i < 9_999 ? ",'parent':'n" + (i + 1) + "'}" : "}")))
                .ok();
        usual.patch(path("n0"), "{" + BOX + "}").ok();

        assertNumbers(usual.get(path("n0")).json().at("/world/position"), 10_000, 0, 0);
        assertThat(usual.get(scene + "/draw-list").each("node")).containsExactly("n0");
        usual.post(scene + "/nodes", "{'parent':'n0'}").refused(413, "", "10,000");
        usual.delete(path("n9999")).ok();
    }

    private void tooLarge(Supplier<Answer> request, String pointer, String setting) {
        changingNothing(request).refused(413, pointer, "diorama.limits." + setting);
    }

    /** A body that does not say how long it is. */
    private Answer chunked(String method, String path, byte[] body) {
        return api.send(HttpRequest.newBuilder(URI.create(api.url("/api/v1" + path)))
                .method(method, HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                .build());
    }
}
