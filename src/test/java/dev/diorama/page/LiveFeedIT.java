package dev.diorama.page;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Route;
import dev.diorama.material.TestImages;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A cloud and a camera's image that are replaced all the time. Every picture that the page draws has both. */
class LiveFeedIT {
    private static final String CONTENT = "**/content/**";

    /** Looks at a pixel of the red cloud and one of the green image after every drawing. Their blue tells the version. */
    private static final String WITNESS = """
            window.seen = { blinks: 0, cloud: new Set(), image: new Set() };
            const probe = new OffscreenCanvas(400, 300).getContext("2d", { willReadFrequently: true });
            const request = requestAnimationFrame;
            window.requestAnimationFrame = (draw) => request((time) => {
              draw(time);
              probe.drawImage(document.querySelector("canvas"), 0, 0);
              for (const [name, x, channel] of [["cloud", 100, 0], ["image", 300, 1]]) {
                const pixel = probe.getImageData(x, 150, 1, 1).data;
                if (pixel[channel] > 200 && pixel[1 - channel] < 50) {
                  seen[name].add(pixel[2]);
                } else if (seen[name].size > 0) {
                  seen.blinks++;
                }
              }
            });
            window.WebSocket = class extends WebSocket {
              constructor(url) {
                super(url);
                window.socket = this;
              }
            };""";

    @AutoClose
    private final Tab tab = new Tab();

    private LiveScene scene;
    private String image;
    private int version;

    @Test
    void onAFastLine() {
        open("feed-fast");
        feedUntilShown(8);
    }

    @Test
    void onASlowLine() {
        open("feed-slow");
        CDPSession network = tab.page.context().newCDPSession(tab.page);
        network.send("Network.enable");
        network.send(
                "Network.emulateNetworkConditions",
                JsonParser.parseString("{offline:false,latency:200,downloadThroughput:100000,uploadThroughput:100000}")
                        .getAsJsonObject());
        feedUntilShown(3);
    }

    @Test
    void onALineSoSlowThatEachVersionIsGoneWhenItIsAskedFor() {
        open("feed-late");
        tab.page.route(CONTENT, route -> {
            if (route.request().url().contains("revision=")) {
                route.resume();
            } else {
                route.fulfill(new Route.FulfillOptions().setStatus(404));
            }
        });
        feedUntilShown(3);
    }

    @Test
    void acrossALostConnection() {
        open("feed-cut");
        List<Route> held = new ArrayList<>();
        tab.page.route(CONTENT, held::add);
        tab.page.evaluate("window.first = socket; socket.close()");
        long revision = feed();
        tab.page.waitForCondition(() -> held.size() == 2);
        tab.nextFrames();
        held.forEach(Route::resume);
        tab.await(revision);

        assertThat(tab.page.evaluate("socket !== first")).isEqualTo(true);
        assertThat(shown()).isEqualTo(2);
        assertThat(tab.page.evaluate("seen.blinks")).isEqualTo(0);
    }

    private void open(String id) {
        scene = new LiveScene(id);
        image = id;
        scene.upload(image, image());
        scene.putMesh("cloud", cloud());
        long revision = scene.post("""
                [{'id':'cloud','mesh':{'id':'cloud'},'position':[-1,0,0],'material':{'color':'#ffffff','pointSize':6}},
                 {'id':'screen','mesh':{'shape':'box'},'position':[1,0,0],'material':{'color':'#ffffff','texture':'%s','unlit':true}}]""".formatted(image));
        tab.page.addInitScript(WITNESS);
        tab.page.navigate(scene.page("ui=0&antialias=false&eye=0,0,20&target=0,0,0&orthoHeight=3"));
        tab.await(revision);
    }

    /** The feed never rests for the page, which must get on all the same, and end at the newest version. */
    private void feedUntilShown(int versions) {
        long[] revision = {0};
        tab.page.waitForCondition(() -> {
            revision[0] = feed();
            return shown() >= versions;
        });
        tab.await(revision[0]);

        assertThat(tab.page.evaluate("seen.blinks")).isEqualTo(0);
        assertThat(tab.errors).allMatch(error -> error.contains("404"));
        scene.assertShows(tab.picture(), "antialias=false&eye=0,0,20&target=0,0,0&orthoHeight=3");
    }

    private int shown() {
        return (int) tab.page.evaluate("Math.min(seen.cloud.size, seen.image.size)");
    }

    private long feed() {
        version++;
        scene.upload(image + "?durable=false", image());
        return scene.post("/batch?durable=false", """
                {'ops':[{'op':'putMesh','id':'cloud','mesh':%s},{'op':'patch','id':'screen','node':{'material':{'texture':'%s'}}}]}""".formatted(cloud(), image));
    }

    private String cloud() {
        return "{'mode':'points','positions':[%s],'colors':[%s]}"
                .formatted(
                        IntStream.range(0, 400)
                                .mapToObj(i -> (i % 20 - 10) * 0.04 + "," + (i / 20 - 10) * 0.04 + ",0")
                                .collect(joining(",")),
                        IntStream.range(0, 400)
                                .mapToObj(i -> "1,0," + version % 97 / 200.0)
                                .collect(joining(",")));
    }

    private byte[] image() {
        return TestImages.png(
                2,
                IntStream.range(0, 4)
                        .map(i -> 0x00FF00FF | (version % 97 * 2) << 8)
                        .toArray());
    }
}
