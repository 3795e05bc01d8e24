package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.web.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The page under change: slow content, lost connections and contexts, and how much work a change makes. */
class StreamingIT {
    private static final String VIEW = "eye=0,0,5&target=0,0,0&orthoHeight=3";
    private static final String MESHES = "**/content/meshes/*";
    private static final String RED = "'material':{'color':'#ff0000','unlit':true}";

    @AutoClose
    private Tab tab = Tab.regular(Tab.WIDTH, Tab.HEIGHT);

    @Test
    void aSlowMeshIsFetchedOnceWhileItsOldOneStaysAndMoves() {
        LiveScene scene = open("slow", "{'id':'a','mesh':{'shape':'box','size':[2,0.5,1]}," + RED + "}");
        List<Route> held = new ArrayList<>();
        tab.page.route(MESHES, held::add);

        long revision = scene.patch("a", "{'mesh':{'shape':'sphere'}}");
        for (int step = 1; step <= 12; step++) {
            int acks = tab.acks;
            revision = scene.patch("a", "{'position':[0," + step / 12.0 + ",0]}");
            tab.page.waitForCondition(() -> tab.acks > acks);
        }
        tab.page.waitForCondition(() -> tab.picture().patch(Rgba::isRed).equals(new Picture.Patch(200 * 50, 200, 50)));
        held.get(0).resume();

        tab.await(revision);
        scene.assertShows(tab.picture(), VIEW);
        assertThat(held).hasSize(1);
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void aMeshThatChangesFasterThanItArrivesSkipsVersions() {
        LiveScene scene = new LiveScene("growing");
        scene.putMesh("bar", bar(1));
        scene.post("{'mesh':{'id':'bar'}," + RED + "}");
        List<Runnable> answers = new ArrayList<>();
        tab.page.route(MESHES, route -> {
            Route.FulfillOptions answer = new Route.FulfillOptions().setResponse(route.fetch());
            answers.add(() -> route.fulfill(answer));
        });
        tab.page.navigate(scene.page("ui=0&" + VIEW));
        tab.page.waitForCondition(() -> answers.size() == 1 && tab.acks > 0);

        long revision = 0;
        for (int length = 2; length <= 5; length++) {
            int acks = tab.acks;
            revision = scene.putMesh("bar", bar(length));
            tab.page.waitForCondition(() -> tab.acks > acks);
        }
        answers.get(0).run();
        tab.page.waitForCondition(() -> answers.size() == 2);
        assertThat(tab.picture().patch(Rgba::isRed).area()).isEqualTo(10 * 100);

        answers.get(1).run();
        tab.await(revision);
        assertThat(tab.picture().patch(Rgba::isRed).area()).isEqualTo(50 * 100);
    }

    @Test
    void aFailedFetchIsTriedAgain() {
        tab.page.route(MESHES, Route::abort, new Page.RouteOptions().setTimes(2));

        LiveScene scene = open("flaky", "{'mesh':{'shape':'cone'}}");

        scene.assertShows(tab.picture(), VIEW);
        assertThat(tab.requests).filteredOn(url -> url.contains("/meshes/")).hasSize(3);
    }

    @Test
    void manyBoxesAreOneCallOneMoveUploadsLittleAndRestDrawsNothing() {
        LiveScene scene = open(
                "many", IntStream.range(0, 2000).mapToObj(StreamingIT::tile).collect(joining(",", "[", "]")));
        int calls = tab.glCalls("drawElementsInstanced");
        int bytes = tab.glBytes("bufferSubData");

        tab.await(scene.patch("b1234", "{'position':[1.9,0,0]}"));
        tab.nextFrames();

        assertThat(tab.glCalls("drawElementsInstanced") - calls).isEqualTo(1);
        assertThat(tab.glBytes("bufferSubData") - bytes).isBetween(1, 64 * 96);
        scene.delete("b7");
        tab.await(scene.patch("b1500", "{'scale':[-3,3,3],'position':[-1.9,0,0]}"));
        scene.assertShows(tab.picture(), VIEW);
    }

    @Test
    void aMeshIsKeptForAWhileAfterItsLastUseAndThenFreed() {
        tab.close();
        tab = new Tab();
        tab.page.clock().install();
        LiveScene scene = open("freed", "[{'id':'a','mesh':{'shape':'cone'}},{'mesh':{'shape':'box'}}]");

        tab.await(scene.delete("a"));
        tab.page.clock().fastForward(30_000);
        assertThat(tab.glCalls("deleteVertexArray")).isZero();

        tab.page.clock().fastForward(60_000);
        assertThat(tab.glCalls("deleteVertexArray")).isEqualTo(1);
    }

    @Test
    void aLostContextComesBackWithWhatHappenedMeanwhile() {
        LiveScene scene = open("lost", "{'id':'a','mesh':{'shape':'box'}}");

        tab.page.evaluate("""
                () => {
                  window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
                  loser.loseContext();
                }""");
        tab.page.waitForSelector("canvas:not([data-revision])");
        long revision = scene.post("{'mesh':{'shape':'sphere'},'position':[1.2,0,0]}");
        tab.page.evaluate("() => loser.restoreContext()");

        tab.await(revision);
        scene.assertShows(tab.picture(), VIEW);
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void thePageOutlivesItsServerAndKeepsItsCamera() {
        int port;
        String framed;
        try (TestServer first = TestServer.start()) {
            port = first.port();
            LiveScene scene = new LiveScene(first, "restart");
            tab.page.navigate(scene.page(""));
            tab.await(scene.post("{'mesh':{'shape':'box'}}"));
            assertThat(tab.page.locator(".connection")).hasText("Live");
            framed = scene.framing();
        }
        assertThat(tab.page.locator(".connection")).hasText("Reconnecting…");

        try (TestServer second = TestServer.start("--server.port=" + port)) {
            tab.page.getByText("This scene has been deleted").waitFor();
            assertThat(tab.page.locator(".count")).hasText("0 items drawn");
            LiveScene scene = new LiveScene(second, "restart");
            tab.await(scene.post("{'mesh':{'shape':'sphere','radius':0.2}}"));

            tab.page.keyboard().press("g");
            tab.settle();
            tab.page.evaluate("() => document.querySelector('.hud').style.display = 'none'");
            scene.assertShows(tab.picture(), framed);
        }
    }

    private LiveScene open(String id, String nodes) {
        LiveScene scene = new LiveScene(id);
        long revision = scene.post(nodes);
        tab.page.navigate(scene.page("ui=0&" + VIEW));
        tab.await(revision);
        return scene;
    }

    /** A small box in a wall of 50 a row, with a size and colour of its own. */
    private static String tile(int i) {
        int row = i / 50;
        return "{'id':'b%s','mesh':{'shape':'box','size':%s},'position':[%s,%s,0],'material':{'color':'#%06x'}}"
                .formatted(i, 0.03 + i % 3 * 0.01, i % 50 * 0.07 - 1.7, row * 0.07 - 1.4, i * 8000);
    }

    /** A rectangle of 1 m by so many decimetres. */
    private static String bar(int length) {
        return "{'mode':'triangleStrip','positions':[0,0,0, 0.%d,0,0, 0,1,0, 0.%d,1,0]}".formatted(length, length);
    }
}
