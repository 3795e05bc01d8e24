package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.diorama.store.TestStore;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How long the live view takes to show a million nodes, in a browser with an empty cache. {@code scripts/bench-page}. */
public final class PageBenchmark {
    private static final String SCENE = "flat1m";
    private static final int NODES = 1_000_000;
    private static final int NODES_A_REQUEST = 50_000;
    private static final int RUNS = 3;
    private static final int ORBIT_STEPS = 40;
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

    private PageBenchmark() {}

    public static void main(String[] args) throws IOException {
        String[] settings =
                TestStore.usual().create().settings("--diorama.showcase=false").toArray(String[]::new);
        try (JarProcess jar = JarProcess.start(Path.of("target"), List.of("-Xmx2g"), settings)) {
            fill(jar.client());
            String page = jar.client().url("/view/" + SCENE);
            System.out.printf("%,d boxes in 1280 x 720, drawn by SwiftShader%n", NODES);
            firstPicture("whole scene", page, RUNS);
            firstPicture("from within", page + "?eye=500,25,900&target=500,0,860", RUNS);
            orbit(page);
            firstPicture("whole scene, no budget", page + "?maxItems=" + NODES, 1);
        }
        System.exit(0);
    }

    private static void firstPicture(String view, String url, int runs) {
        double[] seconds = new double[runs];
        String count = "";
        for (int run = 0; run < runs; run++) {
            try (Tab tab = open(url)) {
                seconds[run] = secondsUntilDrawn(tab.page, false);
                count = tab.page.locator(".count").textContent();
                assertThat(tab.errors).isEmpty();
            }
        }
        Arrays.sort(seconds);
        System.out.printf("%s: first picture in %.1f s (median of %d); %s%n", view, seconds[runs / 2], runs, count);
    }

    /** The hand moves once for each picture. The first half of the drag is left out: the page is finding its pace. */
    private static void orbit(String url) {
        try (Tab tab = open(url)) {
            Page page = tab.page;
            tab.settle();
            page.mouse().move(640, 360);
            page.mouse().down();
            double[] drawnAt = new double[ORBIT_STEPS];
            for (int step = 0; step < ORBIT_STEPS; step++) {
                page.mouse().move(650 + 5 * step, 360);
                drawnAt[step] = secondsUntilDrawn(page, false);
            }
            String count = page.locator(".count").textContent();
            page.mouse().up();
            double end = drawnAt[ORBIT_STEPS - 1];
            System.out.printf(
                    "orbit: %.0f ms a step (%s); the full picture %.1f s after it%n",
                    1000 * (end - drawnAt[ORBIT_STEPS / 2 - 1]) / (ORBIT_STEPS - ORBIT_STEPS / 2),
                    count,
                    secondsUntilDrawn(page, true) - end);
            assertThat(tab.views).anyMatch(view -> view.has("minSizePx"));
            assertThat(tab.errors).isEmpty();
        }
    }

    private static Tab open(String url) {
        Tab tab = new Tab(new Browser.NewPageOptions().setViewportSize(1280, 720));
        tab.page.setDefaultTimeout(PATIENCE_MS);
        tab.page.navigate(url);
        return tab;
    }

    /** Since the navigation began. */
    private static double secondsUntilDrawn(Page page, boolean settled) {
        return ((Number) page.evaluate(MS_UNTIL_DRAWN, settled)).doubleValue() / 1000;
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
