package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.bench.Hills;
import dev.diorama.web.Answer;
import dev.diorama.web.ArrayFiles;
import dev.diorama.web.Client;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A lidar of 64 × 1,024 rays over the {@link Hills}, as a scan and as a raycast of the same rays. */
enum Sweeps {
    ABOVE("64 × 1,024 rays from 60 m above the hills", 60, -80, -13),
    GROUND("64 × 1,024 rays from 2 m above the ground", 2, -25, 2);

    static final int A_TURN = 31;

    private static final int ROWS = 64;
    private static final int COLUMNS = 1024;
    private static final double RANGE = 400;

    final String title;
    private final double height;
    private final double lowestDeg;
    private final double highestDeg;

    Sweeps(String title, double height, double lowestDeg, double highestDeg) {
        this.title = title;
        this.height = height;
        this.lowestDeg = lowestDeg;
        this.highestDeg = highestDeg;
    }

    private double elevationDeg(int row) {
        return lowestDeg + row * (highestDeg - lowestDeg) / (ROWS - 1);
    }

    HttpRequest scan(Client server) {
        server.post(
                        Hills.SCENE + "/nodes",
                        "{'id':'%s','position':[0.3,%s,0.4],'eulerDeg':[-90,0,0],'lidar':{'elevationsDeg':%s,'columns':%s,'maxRange':%s}}"
                                .formatted(
                                        name(),
                                        height,
                                        IntStream.range(0, ROWS)
                                                .mapToObj(this::elevationDeg)
                                                .toList(),
                                        COLUMNS,
                                        RANGE))
                .ok();
        return request(server, "/scan?lidar=" + name()).build();
    }

    /** With no more digits than it takes to meet the same points, since the release must read them all. */
    HttpRequest raycast(Client server) {
        StringJoiner rays = new StringJoiner(",", "{\"maxDistance\":" + RANGE + ",\"rays\":[", "]}");
        for (int ray = 0; ray < ROWS * COLUMNS; ray++) {
            double elevation = Math.toRadians(elevationDeg(ray / COLUMNS));
            double azimuth = Math.toRadians(-180 + ray % COLUMNS * 360.0 / COLUMNS);
            rays.add(String.format(
                    Locale.ROOT,
                    "{\"origin\":[0.3,%s,0.4],\"direction\":[%.7f,%.7f,%.7f]}",
                    height,
                    Math.cos(elevation) * Math.cos(azimuth),
                    Math.sin(elevation),
                    -Math.cos(elevation) * Math.sin(azimuth)));
        }
        return request(server, "/raycast")
                .POST(HttpRequest.BodyPublishers.ofString(rays.toString()))
                .build();
    }

    private static HttpRequest.Builder request(Client server, String route) {
        return HttpRequest.newBuilder(URI.create(server.url("/api/v1" + Hills.SCENE + route)));
    }

    static double medianMillis(Client server, HttpRequest request) {
        double[] millis = new double[A_TURN];
        for (int turn = 0; turn < millis.length; turn++) {
            long start = System.nanoTime();
            server.sendUnchecked(request).ok();
            millis[turn] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[A_TURN / 2];
    }

    /** A few rays graze a ridge, where the rounding of their directions decides. */
    static void checkAgreement(Answer raycast, Answer scan) {
        JsonNode results = raycast.json().required("results");
        FloatBuffer ranges = new ArrayFiles(scan).floats("ranges.npy", ROWS, COLUMNS);
        IntStream differing = IntStream.range(0, ROWS * COLUMNS)
                .filter(ray -> Math.abs(results.get(ray).at("/hits/0/distance").asDouble(0) - ranges.get(ray)) > 0.005);
        assertThat(differing).hasSizeLessThan(5);
        assertThat(IntStream.range(0, ROWS * COLUMNS)
                        .filter(ray -> ranges.get(ray) > 0)
                        .count())
                .isGreaterThan(ROWS * COLUMNS * 9 / 10);
    }
}
