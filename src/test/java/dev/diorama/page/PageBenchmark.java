package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.diorama.render.Picture;
import dev.diorama.store.TestStore;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long the live view takes to show a million nodes, in a browser with an empty cache. {@code scripts/bench-page}. */
public final class PageBenchmark {
    private static final String SCENE = "flat1m";
    private static final int NODES = 1_000_000;
    private static final int NODES_A_REQUEST = 50_000;
    private static final int RUNS = 3;
    private static final int PATIENCE_MS = 600_000;

    /** Reading a pixel waits until all that was asked of WebGL has been drawn. */
    private static final String MS_UNTIL_DRAWN = """
        async (isSettled) => {
          const canvas = document.querySelector("canvas");
          const count = () => document.querySelector(".count")?.textContent ?? "";
          while (isSettled ? !canvas.dataset.revision : !/^[1-9]/.test(count()) || count().includes("loading")) {
            await new Promise(requestAnimationFrame);
          }
          const gl = canvas.getContext("webgl2");
          gl.bindFramebuffer(gl.FRAMEBUFFER, null);
          gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
          return performance.now();
        }""";

    private record Run(double firstPicture, double afterOrbit, String count) {}

    private PageBenchmark() {}

    public static void main(String[] args) throws IOException {
        String[] settings =
                TestStore.usual().create().settings("--diorama.showcase=false").toArray(String[]::new);
        try (JarProcess jar = JarProcess.start(Path.of("target"), List.of("-Xmx2g"), settings)) {
            fill(jar.client());
            System.out.printf("%,d boxes in 1280 x 720, drawn by SwiftShader; medians of %d%n", NODES, RUNS);
            report("whole scene", jar.client().url("/view/" + SCENE));
            report("whole scene, no budget", jar.client().url("/view/" + SCENE + "?maxItems=" + NODES));
            report("from within", jar.client().url("/view/" + SCENE + "?eye=500,25,900&target=500,0,860"));
        }
        System.exit(0);
    }

    private static void report(String view, String url) {
        List<Run> runs = Stream.generate(() -> run(url)).limit(RUNS).toList();
        System.out.printf(
                "%s: first picture %.1f s; at rest again %.1f s after an orbit began; %s%n",
                view,
                median(runs, Run::firstPicture),
                median(runs, Run::afterOrbit),
                runs.get(0).count());
    }

    private static Run run(String url) {
        try (Tab tab = new Tab(new Browser.NewPageOptions().setViewportSize(1280, 720))) {
            Page page = tab.page;
            page.setDefaultTimeout(PATIENCE_MS);
            page.navigate(url);
            double first = secondsUntilDrawn(page, false);
            String count = page.locator(".count").textContent();
            tab.settle();
            Picture before = tab.picture();

            double start = secondsUntilDrawn(page, true);
            page.mouse().move(640, 360);
            page.mouse().down();
            page.mouse().move(740, 380);
            page.mouse().up();
            page.waitForCondition(() -> tab.views.stream().anyMatch(view -> view.has("minSizePx")));
            double orbit = secondsUntilDrawn(page, true) - start;

            assertThat(tab.picture().psnr(before))
                    .as("the orbit changed the picture")
                    .isLessThan(35);
            assertThat(tab.errors).isEmpty();
            return new Run(first, orbit, count);
        }
    }

    /** Since the navigation began. */
    private static double secondsUntilDrawn(Page page, boolean settled) {
        return ((Number) page.evaluate(MS_UNTIL_DRAWN, settled)).doubleValue() / 1000;
    }

    private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
    }

    private static void fill(Client server) {
        Random random = new Random(1);
        for (int first = 0; first < NODES; first += NODES_A_REQUEST) {
            String nodes = IntStream.range(first, first + NODES_A_REQUEST)
                    .mapToObj(i -> "{'id':'n" + i + "','mesh':{'shape':'box'},'eulerDeg':[0," + random.nextInt(360)
                            + ",0],'position':"
                            + List.of(random.nextDouble(1000), random.nextDouble(10), random.nextDouble(1000)) + "}")
                    .collect(Collectors.joining(",", "[", "]"));
            server.post("/scenes/" + SCENE + "/nodes", nodes).ok();
        }
    }
}
