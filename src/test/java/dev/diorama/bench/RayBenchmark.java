package dev.diorama.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.TestServer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** A lidar sweep of 100,000 rays into a million triangles, as one request over loopback. {@code scripts/bench-rays}. */
public final class RayBenchmark {
    private static final int RINGS = 100;
    private static final int RAYS_A_RING = 1000;
    private static final int SWEEPS = 11;
    private static final double SENSOR_HEIGHT = 60;

    private RayBenchmark() {}

    public static void main(String[] args) {
        try (TestServer server = TestServer.start("--diorama.showcase=false", "--logging.level.dev.diorama=warn")) {
            Hills.build(server);
            HttpRequest sweep = HttpRequest.newBuilder(URI.create(server.url("/api/v1" + Hills.SCENE + "/raycast")))
                    .POST(HttpRequest.BodyPublishers.ofString(sweep()))
                    .build();
            double[] seconds = new double[1 + SWEEPS];
            Answer answer = null;
            for (int turn = 0; turn < seconds.length; turn++) {
                long start = System.nanoTime();
                answer = server.sendUnchecked(sweep).ok();
                seconds[turn] = (System.nanoTime() - start) / 1e9;
            }
            Arrays.sort(seconds, 1, seconds.length);
            double median = seconds[1 + SWEEPS / 2];
            System.out.printf(
                    Locale.ROOT,
                    "%,d rays into %,d triangles, %,d of them hit. Java %s, %d processors.%n",
                    RINGS * RAYS_A_RING,
                    Hills.TRIANGLES,
                    checkedHits(answer.json()),
                    Runtime.version(),
                    Runtime.getRuntime().availableProcessors());
            System.out.printf(Locale.ROOT, "The first request, which builds the trees: %.2f s%n", seconds[0]);
            System.out.printf(
                    Locale.ROOT,
                    "The median of %d more, JSON both ways included: %.3f s (%.3f to %.3f), or %,.0f rays a second%n",
                    SWEEPS,
                    median,
                    seconds[1],
                    seconds[SWEEPS],
                    RINGS * RAYS_A_RING / median);
        }
    }

    /** Rings of rays that meet the ground from beneath the sensor to near the edge of the tiles. */
    private static String sweep() {
        StringJoiner rays = new StringJoiner(",", "{\"rays\":[", "]}");
        for (int ray = 0; ray < RINGS * RAYS_A_RING; ray++) {
            int ring = ray / RAYS_A_RING;
            double reach = 280 * Math.sqrt((ring + 1.0) / RINGS);
            double angle = 2 * Math.PI * ray / RAYS_A_RING;
            rays.add(String.format(
                    Locale.ROOT,
                    "{\"origin\":[0,%s,0],\"direction\":[%.4f,%s,%.4f]}",
                    SENSOR_HEIGHT,
                    reach * Math.cos(angle),
                    -SENSOR_HEIGHT,
                    reach * Math.sin(angle)));
        }
        return rays.toString();
    }

    /** Every hit must lie on the hills, to within what flat triangles a metre wide are off by. */
    private static long checkedHits(JsonNode answer) {
        List<double[]> points = answer.get("results")
                .valueStream()
                .flatMap(result -> result.get("hits").valueStream())
                .map(hit -> Answer.numbers(hit.get("point")))
                .toList();
        assertThat(points).isNotEmpty().allMatch(point -> Math.abs(point[1] - Hills.height(point[0], point[2])) < 0.02);
        return points.size();
    }
}
