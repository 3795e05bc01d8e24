package dev.diorama.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.diorama.store.TestStore;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the live view's frames beside three.js's InstancedMesh, in one Chromium. {@code scripts/bench-page frames}. */
public final class PageFrames {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;
    private static final int MOVERS_ONE_IN = 10;
    private static final double SPACING = 2;
    private static final double FOV_Y_DEG = 50;
    private static final String COLOR = "#c8873c";

    /** Of the pixels that either side covers, both must cover this share. */
    private static final double LEAST_OVERLAP = 0.85;

    /**
     * Adds up the page's handlers of messages and animation frames. Reading a pixel waits until all that was asked of WebGL
     * has been drawn.
     */
    private static final String STOPWATCH = """
            window.stopwatch = { script: 0, finish: 0, boxes: 0, revision: null };
            const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
            WebGL2RenderingContext.prototype.drawElementsInstanced = function (mode, corners, type, offset, instances) {
              stopwatch.boxes += corners * instances / 36;
              draw.call(this, mode, corners, type, offset, instances);
            };
            const timed = (handler, after) => function (...args) {
              const start = performance.now();
              handler.apply(this, args);
              stopwatch.script += performance.now() - start;
              after?.();
            };
            const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
            Object.defineProperty(WebSocket.prototype, "onmessage", {
              set(handler) { set.call(this, handler && timed(handler)); },
            });
            const request = requestAnimationFrame;
            window.requestAnimationFrame = handler => request(timed(handler, () => {
              const canvas = document.querySelector("canvas[data-revision]");
              if (canvas && canvas.dataset.revision !== stopwatch.revision) {
                const start = performance.now();
                const gl = canvas.getContext("webgl2");
                gl.bindFramebuffer(gl.FRAMEBUFFER, null);
                gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
                stopwatch.finish += performance.now() - start;
                stopwatch.revision = canvas.dataset.revision;
              }
            }));""";

    private static final String LAP = """
            async revision => {
              while (stopwatch.revision !== revision) await new Promise(done => setTimeout(done, 20));
              const { script, finish, boxes } = stopwatch;
              Object.assign(stopwatch, { script: 0, finish: 0, boxes: 0 });
              return { script, boxes, whole: script + finish, png: document.querySelector("canvas").toDataURL() };
            }""";

    /** Medians in milliseconds: of the main thread's work, and of the time until the picture is done. */
    record Times(double script, double whole) {}

    private final int count;
    private final int side;
    private final Random random = new Random(1);

    PageFrames(int count) {
        this.count = count;
        this.side = (int) Math.ceil(Math.sqrt(count));
    }

    public static void main(String[] args) throws IOException {
        String[] settings =
                TestStore.usual().create().settings("--diorama.showcase=false").toArray(String[]::new);
        try (JarProcess jar = JarProcess.start(Path.of("target"), List.of("-Xmx1g"), settings);
                ThreeJs three = new ThreeJs()) {
            List<Times> times = new PageFrames(100_000).measure(jar.client(), three, 4, 7);
            System.out.printf("100,000 boxes, of which 10,000 move in each frame, on %s%n", three.driver());
            System.out.printf("%n| | Script, ms | Frame, ms |%n| --- | ---: | ---: |%n");
            System.out.printf(Locale.ROOT, "| Diorama | %.1f | %.0f |%n", times.get(0).script, times.get(0).whole);
            System.out.printf(Locale.ROOT, "| three.js | %.1f | %.0f |%n", times.get(1).script, times.get(1).whole);
        }
        System.exit(0);
    }

    /** Diorama's times, and then those of three.js. */
    List<Times> measure(Client server, ThreeJs three, int warmUps, int frames) throws IOException {
        String scene = "crowd-" + UUID.randomUUID();
        double[] places = IntStream.range(0, count)
                .mapToObj(this::placeOf)
                .flatMapToDouble(DoubleStream::of)
                .toArray();
        server.post(
                        "/scenes/" + scene + "/nodes",
                        IntStream.range(0, count)
                                .mapToObj(box ->
                                        "{'id':'n%d','mesh':{'shape':'box'},'material':{'color':'%s'},'position':%s}"
                                                .formatted(box, COLOR, Arrays.toString(placeOf(box))))
                                .collect(Collectors.joining(",", "[", "]")))
                .ok();
        double extent = side * SPACING;
        List<Double> eye = List.of(0.0, extent, 0.8 * extent);
        three.call(
                "crowd.js",
                "build",
                Map.of(
                        "width",
                        WIDTH,
                        "height",
                        HEIGHT,
                        "eye",
                        eye,
                        "fovYDeg",
                        FOV_Y_DEG,
                        "near",
                        extent / 2,
                        "far",
                        2 * extent,
                        "color",
                        COLOR,
                        "positions",
                        Arrays.toString(places)));

        List<Map<?, ?>> ours = new ArrayList<>();
        List<Map<?, ?>> theirs = new ArrayList<>();
        try (Page page = three.newPage(WIDTH, HEIGHT)) {
            page.addInitScript(STOPWATCH);
            page.navigate(server.url(
                    "/view/%s?ui=0&eye=0,%s,%s&target=0,0,0&fovYDeg=%s&near=%s&far=%s&background=000000&occlusion=false&width=%d&height=%d"
                            .formatted(
                                    scene, eye.get(1), eye.get(2), FOV_Y_DEG, extent / 2, 2 * extent, WIDTH, HEIGHT)));
            for (int frame = 0; frame < warmUps + frames; frame++) {
                int[] movers = random.ints(0, count)
                        .distinct()
                        .limit(count / MOVERS_ONE_IN)
                        .toArray();
                String poses = posesOf(movers);
                String ids =
                        IntStream.of(movers).mapToObj(box -> "\"n" + box + "\"").collect(Collectors.joining(","));
                Answer moved = server.post("/scenes/" + scene + "/transforms", "{\"ids\":[" + ids + "]," + poses + "}")
                        .ok();
                ours.add((Map<?, ?>)
                        page.evaluate(LAP, moved.json().get("revision").asString()));
                theirs.add((Map<?, ?>)
                        three.call("crowd.js", "frame", "{\"numbers\":" + Arrays.toString(movers) + "," + poses + "}"));
            }
        }
        assertThat(Stream.concat(ours.stream().skip(1), theirs.stream())
                        .map(drawn -> ((Number) drawn.get("boxes")).intValue()))
                .as("the boxes in a frame")
                .containsOnly(count);
        double overlap =
                Drawn.overlap(silhouette(ours.get(ours.size() - 1)), silhouette(theirs.get(theirs.size() - 1)));
        System.out.printf(Locale.ROOT, "The two sides' boxes share %.1f%% of their pixels.%n", 100 * overlap);
        assertThat(overlap)
                .as("the share of the boxes' pixels that both sides drew")
                .isGreaterThan(LEAST_OVERLAP);
        return Stream.of(ours, theirs)
                .map(all -> all.subList(warmUps, all.size()))
                .map(timed -> new Times(median(timed, "script"), median(timed, "whole")))
                .toList();
    }

    private double[] placeOf(int box) {
        return new double[] {(box % side - side / 2.0) * SPACING, 0, (Math.floorDiv(box, side) - side / 2.0) * SPACING};
    }

    /** Each rises from its place, and turns about Y. */
    private String posesOf(int[] movers) {
        double[] positions = new double[3 * movers.length];
        double[] rotations = new double[4 * movers.length];
        for (int i = 0; i < movers.length; i++) {
            System.arraycopy(placeOf(movers[i]), 0, positions, 3 * i, 3);
            positions[3 * i + 1] = random.nextDouble(3);
            double halfAngle = random.nextDouble(Math.PI);
            rotations[4 * i + 1] = Math.sin(halfAngle);
            rotations[4 * i + 3] = Math.cos(halfAngle);
        }
        return "\"positions\":" + Arrays.toString(positions) + ",\"rotations\":" + Arrays.toString(rotations);
    }

    private static BitSet silhouette(Map<?, ?> frame) throws IOException {
        String url = (String) frame.get("png");
        return new Drawn(Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)), 0).silhouette();
    }

    private static double median(List<Map<?, ?>> frames, String name) {
        return frames.stream()
                .mapToDouble(frame -> ((Number) frame.get(name)).doubleValue())
                .sorted()
                .toArray()[frames.size() / 2];
    }
}
