package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.bench.Terrain;
import dev.diorama.store.Metrics;
import dev.diorama.store.TestStore;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** {@code scripts/bench-pages}: a walk through ground whose meshes are four times the heap, beside one where they all fit. */
public final class Walk {
    private static final String SCENE = "/scenes/land";
    private static final int CELLS = 128;
    private static final int SIGHT = 2 * CELLS;

    private final Terrain terrain;

    private Walk(Terrain terrain) {
        this.terrain = terrain;
    }

    /** Takes the small heap in MiB. */
    public static void main(String[] args) throws IOException {
        int heap = args.length > 0 ? Integer.parseInt(args[0]) : 128;
        Walk walk = new Walk(Terrain.of((4L * heap) << 20, CELLS));
        Table.start(
                "%d meshes, %d MiB in the heap".formatted(walk.terrain.tiles(), walk.terrain.heapBytes() >> 20),
                "Heap, MiB",
                "Upload, s",
                "Open, ms",
                "Way",
                "PNG, median ms",
                "Ray, median ms",
                "Pages loaded",
                "Peak resident, MiB");
        TestStore store = TestStore.usual().create();
        double upload;
        try (JarProcess jar = start(store, heap)) {
            upload = millis(() -> walk.terrain.build(jar.client(), SCENE)) / 1000;
            jar.stop();
        }
        for (int mebibytes : List.of(heap, 16 * heap)) {
            try (JarProcess jar = start(store, mebibytes)) {
                Client server = jar.client();
                send(server, "GET", "", "/scenes").ok();
                double open = millis(() -> send(server, "GET", "", SCENE).ok());
                for (String way : List.of("first", "again")) {
                    double before = loads(server);
                    double[] times = walk.run(server);
                    Table.line(
                            "| %d | %.0f | %.0f | %s | %.0f | %.1f | %.0f | %d |",
                            mebibytes,
                            upload,
                            open,
                            way,
                            times[0],
                            times[1],
                            loads(server) - before,
                            peakResident(jar) >> 20);
                }
                assertThat(jar.output()).doesNotContain("WARN", "ERROR");
            }
        }
        FileSystemUtils.deleteRecursively(store.folder());
    }

    private static JarProcess start(TestStore store, int heap) throws IOException {
        return JarProcess.startUnpacked(
                Path.of("target"),
                List.of("-Xmx" + heap + "m"),
                store.settings("--diorama.showcase=false").toArray(String[]::new));
    }

    /** Goes east along every other row of tiles, with a ray and a picture at every other tile. Returns the median times. */
    private double[] run(Client server) {
        DoubleArrayList pictures = new DoubleArrayList();
        DoubleArrayList rays = new DoubleArrayList();
        for (int tile = 0; tile < terrain.tiles(); tile++) {
            int x = terrain.west(tile);
            int z = terrain.north(tile);
            if (x % SIGHT == 0 && z % SIGHT == 0) {
                int below = tile;
                rays.add(millis(() -> assertThat(send(server, "POST", terrain.rayOnto(below), SCENE + "/raycast")
                                .json()
                                .at("/hits/0/distance")
                                .asDouble())
                        .isCloseTo(terrain.distanceOnto(below), within(1e-9))));
                pictures.add(millis(() -> send(
                                server,
                                "GET",
                                "",
                                SCENE
                                        + "/render.png?width=640&height=360&antialias=false&far=%d&eye=%d,40,%d&target=%d,0,%3$d"
                                                .formatted(SIGHT, x, z + CELLS, x + CELLS))
                        .ok()));
            }
        }
        return new double[] {median(pictures), median(rays)};
    }

    /** Not checked against {@code api.yaml}, which would be timed too. */
    private static Answer send(Client server, String method, String json, String path) {
        return server.sendUnchecked(HttpRequest.newBuilder(URI.create(server.url("/api/v1" + path)))
                .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
                .build());
    }

    private static double median(DoubleArrayList times) {
        return times.doubleStream().sorted().skip(times.size() / 2).findFirst().orElseThrow();
    }

    private static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private static double loads(Client server) {
        return Metrics.of(server).value("diorama_page_loads_total");
    }

    private static long peakResident(JarProcess jar) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(jar.pid()), "status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                .sum();
    }
}
