package dev.diorama.bench;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.diorama.model.tiles.TestLas;
import dev.diorama.model.tiles.TestLas.Point;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.Program;
import dev.diorama.web.StreamClient;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Generates a survey, uploads it to the jar, flies through it and casts rays. See docs/performance.md. */
public final class CloudFlight {
    /** In millimetres: 100 points to a square metre. */
    private static final int SPACING = 100;

    private static final int BLOCK = 60_000;
    private static final int BOUNDS_IN_HEADER = 179;
    private static final String SCENE = "/scenes/survey";
    private static final Pattern COLLECTION = Pattern.compile("Pause (?:Young|Full).*->(\\d+)M\\(");

    /** {@code raysExact} is how many of the rays, each aimed at one of the points, met just that point. */
    record Figures(
            long points,
            JsonNode bounds,
            long fileBytes,
            long storeBytes,
            double importSeconds,
            double importProcessorSeconds,
            double firstPictureSeconds,
            double firstTileSeconds,
            double pictureSeconds,
            long mostPointsDrawn,
            double raySeconds,
            int raysExact,
            long heapMib,
            long residentMib,
            String progress) {}

    /** The picture is 16 by 9. */
    record Plan(long points, String heap, int width, int pictures, int rays) {}

    private final Plan plan;
    private final int side;

    private CloudFlight(Plan plan) {
        this.plan = plan;
        this.side = (int) Math.ceil(Math.sqrt((double) plan.points()));
    }

    public static void main(String[] args) throws IOException {
        System.out.println(
                "| Points | LAS | Store | Import | First PNG | First tile on a stream | A PNG in flight | A ray | Heap after a collection | Resident |");
        System.out.println("| --- ".repeat(10) + "|");
        for (String millions : args.length > 0 ? args : new String[] {"10", "100"}) {
            Path folder = Files.createTempDirectory(Path.of("target"), "cloud").toAbsolutePath();
            try {
                Plan plan = new Plan((long) (1e6 * Double.parseDouble(millions)), "1g", 1280, 12, 2000);
                Figures run = run(plan, folder, (server, scene) -> {});
                if (run.raysExact() != plan.rays()) {
                    throw new IllegalStateException("Only " + run.raysExact() + " rays met their points");
                }
                System.out.printf(
                        Locale.ROOT,
                        "| %s million | %,d MB | %,d MB | %.0f s, %.2f million points a second; %.0f s of processor time | %.1f s | %.0f ms | %.1f s, up to %.1f million points | %.1f ms | %d MiB | %,d MiB |%n",
                        millions,
                        run.fileBytes() / 1_000_000,
                        run.storeBytes() / 1_000_000,
                        run.importSeconds(),
                        run.points() / run.importSeconds() / 1e6,
                        run.importProcessorSeconds(),
                        run.firstPictureSeconds(),
                        1000 * run.firstTileSeconds(),
                        run.pictureSeconds(),
                        run.mostPointsDrawn() / 1e6,
                        1000 * run.raySeconds(),
                        run.heapMib(),
                        run.residentMib());
                if (System.getenv("ENTWINE") != null) {
                    System.out.println("Entwine, in seconds: " + entwine(System.getenv("ENTWINE"), folder, run));
                }
            } finally {
                FileSystemUtils.deleteRecursively(folder);
            }
        }
    }

    /** It writes its tiles uncompressed, as Diorama does, and trusts the header's bounds, which are filled in for it. */
    private static String entwine(String program, Path folder, Figures run) throws IOException {
        ByteBuffer sides = ByteBuffer.allocate(6 * Double.BYTES).order(LITTLE_ENDIAN);
        for (int axis = 0; axis < 3; axis++) {
            sides.putDouble(run.bounds().at("/max/" + axis).asDouble())
                    .putDouble(run.bounds().at("/min/" + axis).asDouble());
        }
        try (FileChannel las = FileChannel.open(folder.resolve("survey.las"), StandardOpenOption.WRITE)) {
            las.write(sides.flip(), BOUNDS_IN_HEADER);
        }
        String command =
                "TIMEFORMAT='%R, with %U + %S of processor time'; time \"$0\" build -i survey.las -o ept --dataType binary >/dev/null";
        String times = Program.run(folder, "bash", "-c", command, program);
        return times + ", for "
                + JsonMapper.shared().readTree(folder.resolve("ept/ept.json")).get("points") + " points";
    }

    /** {@code afterwards} gets the service while it still runs, and the scene's path. */
    static Figures run(Plan plan, Path folder, BiConsumer<Client, String> afterwards) throws IOException {
        return new CloudFlight(plan).run(folder, afterwards);
    }

    private Figures run(Path folder, BiConsumer<Client, String> afterwards) throws IOException {
        Path file = folder.resolve("survey.las");
        try (OutputStream out = Files.newOutputStream(file)) {
            TestLas.write(2, plan.points(), this::point, out);
        }
        List<String> jvm = List.of("-Xmx" + plan.heap(), "-XX:+UseG1GC", "-Xlog:gc:file=" + folder.resolve("gc.log"));
        try (JarProcess jar = JarProcess.start(
                folder, jvm, "--diorama.data-dir=" + folder.resolve("data"), "--diorama.showcase=false")) {
            Client api = jar.client();
            double processorBefore = processorSeconds(jar);
            long start = System.nanoTime();
            String progress = upload(folder, file, api);
            double importSeconds = secondsSince(start);
            double importProcessorSeconds = processorSeconds(jar) - processorBefore;

            api.put(SCENE, "{'up':'z'}").ok();
            start = System.nanoTime();
            api.post(SCENE + "/nodes", "{'model':{'asset':'survey'}}").ok();
            keep("whole", fetch(api, "/render.png?" + size()));
            double firstPicture = secondsSince(start);
            double firstTile = firstTile(api);

            double[] pictures = new double[plan.pictures()];
            long mostDrawn = 0;
            for (int step = 0; step < pictures.length; step++) {
                start = System.nanoTime();
                keep("flight-" + step, fetch(api, "/render.png?" + view(step)));
                pictures[step] = secondsSince(start);
                mostDrawn = Math.max(
                        mostDrawn,
                        api.get(SCENE + "/draw-list?" + view(step))
                                .json()
                                .at("/stats/points")
                                .asLong());
            }
            Arrays.sort(pictures);

            start = System.nanoTime();
            int exact = castRays(api);
            double ray = secondsSince(start) / plan.rays();
            afterwards.accept(api, SCENE);
            return new Figures(
                    api.get("/assets/survey").json().get("points").asLong(),
                    api.get("/assets/survey").json().get("bounds"),
                    Files.size(file),
                    Files.size(folder.resolve("data/diorama.db")),
                    importSeconds,
                    importProcessorSeconds,
                    firstPicture,
                    firstTile,
                    pictures[pictures.length / 2],
                    mostDrawn,
                    ray,
                    exact,
                    largest(COLLECTION, folder.resolve("gc.log")),
                    largest(Pattern.compile("VmHWM:\\s*(\\d+)"), Path.of("/proc/" + jar.pid() + "/status")) >> 10,
                    progress);
        }
    }

    /** Hills with fields and houses on them, as an aircraft would scan them: row by row, each point off its place by chance. */
    private Point point(long index) {
        long chance = HashCommon.murmurHash3(index + 1);
        int x = (int) (index % side * SPACING + (chance & 0xFFFF) % (SPACING - 10));
        int y = (int) (index / side * SPACING + (chance >> 16 & 0xFFFF) % (SPACING - 10));
        int block = HashCommon.mix(x / BLOCK * 1000 + y / BLOCK + 1) >>> 8;
        int fromRidge = Math.abs(x % BLOCK - BLOCK / 2);
        int ground = (int) (15_000 * wave(x / 400_000.0) * wave(y / 310_000.0 + 0.2));
        if (block % 3 == 0 && fromRidge < 8000 && Math.abs(y % BLOCK - BLOCK / 2) < 14_000) {
            return new Point(x, y, ground + 5000 - fromRidge * 5 / 8, 0xB5533C, 900, 6);
        }
        boolean isRoad = x % BLOCK < 4000 || y % BLOCK < 4000;
        int grain = (int) (chance >> 32 & 0xF) * 0x010101;
        return new Point(
                x,
                y,
                ground,
                (isRoad ? 0x606068 : 0x507830 + (block & 0x3F1F0F)) + grain,
                isRoad ? 200 : 500,
                isRoad ? 11 : 2);
    }

    /** Much like a sine of so many turns, and quicker. */
    private static double wave(double turns) {
        double phase = 2 * (turns % 1) - 1;
        return 4 * phase * (1 - Math.abs(phase));
    }

    private static String upload(Path folder, Path file, Client api) throws IOException {
        try (Program command = JarProcess.command(folder, "upload", file.toString(), "--url=" + api.url(""))) {
            return command.finish();
        }
    }

    private String size() {
        return "width=" + plan.width() + "&height=" + plan.width() * 9 / 16;
    }

    /** Along the diagonal, from a fifth of the side above the ground down to 20 m above it. */
    private String view(int step) {
        double share = (double) step / plan.pictures();
        double metres = side * SPACING / 1000.0;
        double x = TestLas.OFFSET.get(0) + 0.8 * share * metres;
        double y = TestLas.OFFSET.get(1) + 0.8 * share * metres;
        double height = 20 + 0.2 * metres * (1 - share) * (1 - share);
        double ground = TestLas.OFFSET.get(2);
        return size() + "&eye=" + x + "," + y + "," + (ground + 15 + height) + "&target=" + (x + 2 * height) + ","
                + (y + 2 * height) + "," + ground;
    }

    private double firstTile(Client api) {
        long start = System.nanoTime();
        try (StreamClient stream = StreamClient.json(api, SCENE)) {
            String mesh = stream.view("'width':" + plan.width())
                    .nextFrame()
                    .at("/upsert/0/mesh")
                    .asString();
            fetch(api, "/content/meshes/" + mesh + "?format=compact");
        }
        return secondsSince(start);
    }

    private int castRays(Client api) {
        List<double[]> targets = new Random(1)
                .longs(plan.rays(), 0, plan.points())
                .mapToObj(index -> point(index).position())
                .toList();
        String rays = targets.stream()
                .map(at -> "{'origin':[" + at[0] + "," + at[1] + ",1000],'direction':[0,0,-1]}")
                .collect(Collectors.joining(","));
        JsonNode results = api.post(SCENE + "/raycast", "{'tolerance':0.001,'rays':[" + rays + "]}")
                .ok()
                .json()
                .get("results");
        return (int) IntStream.range(0, targets.size())
                .filter(ray -> Arrays.equals(
                        targets.get(ray), Answer.numbers(results.get(ray).at("/hits/0/point"))))
                .count();
    }

    /** Without the tests' check against api.yaml, which would be timed too. */
    private static byte[] fetch(Client api, String route) {
        return api.sendUnchecked(HttpRequest.newBuilder(URI.create(api.url("/api/v1" + SCENE + route)))
                        .build())
                .ok()
                .bytes();
    }

    private static double processorSeconds(JarProcess jar) {
        return (double) ProcessHandle.of(jar.pid())
                        .flatMap(process -> process.info().totalCpuDuration())
                        .orElseThrow()
                        .toMillis()
                / 1000;
    }

    private void keep(String name, byte[] png) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target", "pictures"))
                        .resolve("cloud-" + plan.points() + "-" + name + ".png"),
                png);
    }

    private static long largest(Pattern number, Path file) throws IOException {
        return number.matcher(Files.readString(file))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .max()
                .orElse(0);
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
