package dev.diorama.page;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.diorama.material.TestImages;
import dev.diorama.render.Picture.Rgba;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the page fetches, in which order, what it shows meanwhile, and how much of it it keeps on the GPU. */
class ContentIT {
    private static final String VIEW = "eye=0,0,20&target=0,0,0&orthoHeight=3";
    private static final String RED = "'material':{'color':'#ff0000','unlit':true}";

    /** Adds up the bytes of the images that are on the GPU, without their mipmaps. */
    private static final String IMAGE_SPY = """
        const sizes = new Map();
        const gl = WebGL2RenderingContext.prototype;
        const { texImage2D, deleteTexture } = gl;
        gl.texImage2D = function (...args) {
          const image = args.at(-1);
          if (image instanceof ImageBitmap) {
            window.lastImageBytes = 4 * image.width * image.height;
            sizes.set(this.getParameter(this.TEXTURE_BINDING_2D), lastImageBytes);
          }
          texImage2D.apply(this, args);
        };
        gl.deleteTexture = function (texture) {
          sizes.delete(texture);
          deleteTexture.call(this, texture);
        };
        document.addEventListener("webglcontextlost", () => sizes.clear(), true);
        window.imageBytes = () => [...sizes.values()].reduce((a, b) => a + b, 0);""";

    @AutoClose
    private final Tab tab = new Tab();

    @AfterEach
    void nothingWentWrong() {
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void onlyWhatIsInViewIsFetchedTheNearestFirstAndWhatLeavesIsCalledOff() {
        LiveScene scene = new LiveScene("by-need");
        for (int i = 0; i < 12; i++) {
            scene.putMesh("m" + i, strip(2, 0.1 + i / 100.0));
            scene.post("{'id':'n%d','mesh':{'id':'m%1$d'},'position':[%d,0,%d],%s}"
                    .formatted(i, i == 11 ? 50 : 0, i, RED));
        }
        List<String> nearestFirst = scene.drawList(VIEW)
                .get("items")
                .valueStream()
                .sorted(Comparator.comparingDouble(item -> -item.at("/world/14").asDouble()))
                .map(item -> item.get("mesh").asString())
                .toList();
        List<Route> held = new ArrayList<>();
        tab.page.route("**/content/meshes/*", held::add);
        tab.page.navigate(scene.page("ui=0&" + VIEW));

        tab.page.waitForCondition(() -> held.size() == 6);
        assertThat(meshesAskedFor()).containsExactlyElementsOf(nearestFirst.subList(0, 6));

        scene.delete("n0");
        long revision = scene.delete("n10");
        tab.page.waitForCondition(() -> held.size() == 7);
        tab.page.unrouteAll();
        tab.await(revision);
        assertThat(meshesAskedFor()).containsExactlyElementsOf(nearestFirst.subList(0, 10));
    }

    @Test
    void aShapeShowsBeforeItsImage() {
        LiveScene scene = new LiveScene("bare-first");
        scene.upload("green", image(4, 0));
        long revision =
                scene.post("{'mesh':{'shape':'box'},'material':{'color':'#ffffff','texture':'green','unlit':true}}");
        List<Route> held = new ArrayList<>();
        tab.page.route("**/content/images/*", held::add);
        tab.page.navigate(scene.page("ui=0&background=000000&" + VIEW));
        tab.page.waitForCondition(
                () -> tab.picture().patch(pixel -> pixel.red() > 100).area() == 100 * 100);
        assertThat(tab.page.locator("canvas[data-revision]").count()).isZero();
        held.get(0).resume();
        tab.await(revision);
        assertThat(tab.picture().patch(Rgba::isGreen).area()).isEqualTo(100 * 100);
    }

    @Test
    void anotherLevelOfAMeshStandsIn() {
        LiveScene scene = new LiveScene("levels");
        String view = "eye=0,0,20&target=0,0,0&orthoHeight=3&maxErrorPx=1";
        tab.page.navigate(scene.page("ui=0&" + view));
        tab.await(scene.post(
                "{'mesh':{'shape':'sphere'},'scale':200,'position':[-100,0,-200],'material':{'unlit':true}}"));
        List<Route> held = new ArrayList<>();
        tab.page.route("**/content/meshes/*", held::add);
        scene.post("{'mesh':{'shape':'sphere'},'scale':0.2,'position':[1,0,0]," + RED + "}");
        tab.page.waitForCondition(() -> !held.isEmpty());
        assertThat(held.get(0).request().url()).contains("~");
        tab.page.waitForCondition(() -> tab.picture().patch(Rgba::isRed).area() > 250);
    }

    @Test
    void imagesShrinkToTheBudgetAndSharpenWhenThereIsRoom() {
        LiveScene scene = new LiveScene("shrunk");
        int full = 4 * 512 * 512;
        tab.page.addInitScript(IMAGE_SPY);
        tab.page.navigate(scene.page("ui=0&memoryMiB=4&" + VIEW));
        for (int i = 0; i < 5; i++) {
            scene.upload("shrunk" + i, image(512, i));
            tab.await(scene.post(
                    "{'id':'n%d','mesh':{'shape':'box','size':0.5},'position':[%s,0,0],'material':{'color':'#ffffff','texture':'shrunk%1$d','unlit':true}}"
                            .formatted(i, i * 0.6 - 1.5)));
        }
        assertThat(imageBytes()).isBetween(full, 3 * full);
        assertThat(tab.picture().patch(Rgba::isGreen).area()).isEqualTo(5 * 50 * 50);

        for (int i = 3; i >= 0; i--) {
            tab.await(scene.delete("n" + i));
        }
        assertThat(imageBytes()).isGreaterThan(full).isLessThanOrEqualTo(3 * full);
        assertThat(tab.page.evaluate("lastImageBytes")).isEqualTo(full);

        // After a loss, the page makes do with less.
        tab.page.evaluate("""
        async () => {
          const canvas = document.querySelector("canvas");
          const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
          loser.loseContext();
          await new Promise((lost) => canvas.addEventListener("webglcontextlost", () => setTimeout(lost)));
          loser.restoreContext();
        }""");
        tab.settle();
        assertThat(imageBytes()).isEqualTo(full / 4);
        assertThat(tab.picture().patch(Rgba::isGreen).area()).isEqualTo(50 * 50);
    }

    @Test
    void aMeshThatDoesNotFitWaitsForRoom() {
        LiveScene scene = new LiveScene("crowded");
        scene.putMesh("narrow", strip(9000, 0.1));
        scene.putMesh("wide", strip(9000, 0.2));
        List<String> said = new ArrayList<>();
        tab.page.onConsoleMessage(message -> said.add(message.text()));
        tab.page.navigate(scene.page("ui=0&memoryMiB=1.5&" + VIEW));
        tab.await(scene.post("{'id':'a','mesh':{'id':'narrow'}," + RED + "}"));
        tab.await(scene.post("{'mesh':{'id':'wide'},'position':[0,-1,0]," + RED + "}"));
        assertThat(tab.picture().patch(Rgba::isRed).area()).isEqualTo(10 * 100);
        assertThat(said).anyMatch(text -> text.contains("memoryMiB"));
        tab.await(scene.delete("a"));
        assertThat(tab.picture().patch(Rgba::isRed).area()).isEqualTo(20 * 100);
        assertThat(tab.glCalls("deleteVertexArray")).isEqualTo(1);
    }

    @Test
    void aTrailGrowsAndItsPastIsFetchedFromThePast() {
        LiveScene scene = new LiveScene("trail");
        scene.putMesh("trail", "{'mode':'lineStrip','positions':[-1,0,0, 0,0,0]}");
        tab.page.navigate(scene.page("ui=0&" + VIEW));
        long young = scene.post("{'mesh':{'id':'trail'},'material':{'lineWidth':8}}");
        tab.await(young);
        tab.await(scene.patchMesh("trail", "{'append':{'positions':[0,1,0, 9,1,0]}}"));
        scene.assertShows(tab.picture(), VIEW);

        tab.page.navigate(scene.page("ui=0&revision=" + young + "&" + VIEW));
        tab.await(young);
        scene.assertShows(tab.picture(), "revision=" + young + "&" + VIEW);
        assertThat(tab.requests).anyMatch(url -> url.contains("/content/meshes/") && url.endsWith("revision=" + young));
    }

    private List<String> meshesAskedFor() {
        return tab.requests.stream()
                .filter(url -> url.contains("/meshes/"))
                .map(url -> url.substring(url.lastIndexOf('/') + 1, url.indexOf('?')))
                .toList();
    }

    private int imageBytes() {
        return (int) tab.page.evaluate("imageBytes()");
    }

    /** Green, with a trace of blue that tells images apart. */
    private static byte[] image(int side, int blue) {
        return TestImages.png(
                side,
                IntStream.range(0, side * side).map(i -> 0x00FF00FF | blue << 8).toArray());
    }

    /** A rectangle that is 1 m high, made of so many rungs. */
    private static String strip(int rungs, double width) {
        return IntStream.range(0, rungs)
                .mapToObj(i -> "0,%s,0,%s,%1$s,0".formatted(i / (rungs - 1.0), width))
                .collect(joining(",", "{'mode':'triangleStrip','positions':[", "]}"));
    }
}
