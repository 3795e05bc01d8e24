package dev.diorama.bench;

import dev.diorama.render.Picture;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import tools.jackson.databind.JsonNode;

/** A thousand copies of a heavy model from afar, in full and simplified, over HTTP. */
final class DetailBenchmark {
    private static final String SCENE = "/scenes/copies";
    private static final int ALONG = 475;
    private static final int AROUND = 100;

    private DetailBenchmark() {}

    /** With no file, the model is a ribbed knot of 95,000 triangles. */
    static void run(Path file) throws IOException {
        try (TestServer server = TestServer.start("--diorama.showcase=false", "--logging.level.dev.diorama=warn")) {
            server.put(SCENE, "{}").ok();
            String model = file == null ? knot(server) : upload(server, file);
            server.post(SCENE + "/nodes", "{'id':'first'," + model + "}").ok();
            JsonNode bounds = server.get(SCENE).json().get("bounds");
            double size = new Vector3d(Answer.numbers(bounds.get("max")))
                    .distance(new Vector3d(Answer.numbers(bounds.get("min"))));
            server.post(
                            SCENE + "/nodes",
                            IntStream.range(1, 1000)
                                    .mapToObj(
                                            i -> "{'position':" + List.of(i % 40 * size, 0, Math.floorDiv(i, 40) * size)
                                                    + ",'eulerDeg':[0," + i * 37 + ",0]," + model + "}")
                                    .collect(Collectors.joining(",", "[", "]")))
                    .ok();
            System.out.printf(
                    "%n1,000 copies of %s, all in a picture of 1280 × 720%n",
                    file == null ? "a knot" : file.getFileName());
            System.out.printf("%-11s %12s %8s %8s %9s%n", "maxErrorPx", "triangles", "fewer", "PNG, s", "PSNR, dB");
            compare(server);
        }
    }

    private static void compare(Client server) throws IOException {
        Picture full = null;
        long all = 0;
        for (double maxErrorPx : new double[] {0, 0.5, 1, 2}) {
            String view = "?width=1280&height=720&maxErrorPx=" + maxErrorPx;
            long triangles = server.get(SCENE + "/draw-list" + view)
                    .ok()
                    .json()
                    .at("/stats/triangles")
                    .asLong();
            long start = System.nanoTime();
            byte[] png = server.sendUnchecked(
                            HttpRequest.newBuilder(URI.create(server.url("/api/v1" + SCENE + "/render.png" + view)))
                                    .build())
                    .ok()
                    .bytes();
            double seconds = (System.nanoTime() - start) / 1e9;
            Files.write(Path.of("target", "copies-" + maxErrorPx + ".png"), png);
            if (full == null) {
                full = Picture.of(png);
                all = triangles;
            }
            System.out.printf(
                    Locale.ROOT,
                    "%-11s %,12d %7.0f× %8.2f %9.1f%n",
                    maxErrorPx,
                    triangles,
                    (double) all / triangles,
                    seconds,
                    full.psnr(Picture.of(png)));
        }
    }

    private static String upload(Client server, Path file) throws IOException {
        server.put("/assets/model", Files.readAllBytes(file)).ok();
        return "'model':{'asset':'model'}";
    }

    private static String knot(Client server) {
        List<Double> positions = new ArrayList<>();
        List<Double> normals = new ArrayList<>();
        List<Integer> indices = new ArrayList<>();
        for (int i = 0; i < ALONG; i++) {
            for (int k = 0; k < AROUND; k++) {
                Vector3d point = skin(i, k);
                Vector3d normal = skin(i, k + 0.01)
                        .sub(point)
                        .cross(skin(i + 0.01, k).sub(point))
                        .normalize();
                positions.addAll(List.of(point.x, point.y, point.z));
                normals.addAll(List.of(normal.x, normal.y, normal.z));
                int ring = i * AROUND;
                int nextRing = (i + 1) % ALONG * AROUND;
                int next = (k + 1) % AROUND;
                indices.addAll(
                        List.of(ring + k, ring + next, nextRing + k, ring + next, nextRing + next, nextRing + k));
            }
        }
        server.put(
                        SCENE + "/meshes/knot",
                        "{'positions':" + positions + ",'normals':" + normals + ",'indices':" + indices + "}")
                .ok();
        return "'mesh':{'id':'knot'},'material':{'color':'#d98a3d'}";
    }

    private static Vector3d skin(double along, double around) {
        double t = 2 * Math.PI * along / ALONG;
        double angle = 2 * Math.PI * around / AROUND;
        Vector3d ahead = spine(t + 1e-4).sub(spine(t)).normalize();
        Vector3d side = new Vector3d(0, 1, 0).cross(ahead).normalize();
        Vector3d up = new Vector3d(ahead).cross(side);
        double radius = 0.45 + 0.03 * Math.sin(24 * t + 3 * angle);
        return spine(t).fma(radius * Math.cos(angle), side).fma(radius * Math.sin(angle), up);
    }

    private static Vector3d spine(double t) {
        double reach = 2 + Math.cos(3 * t);
        return new Vector3d(reach * Math.cos(2 * t), Math.sin(3 * t), reach * Math.sin(2 * t));
    }
}
