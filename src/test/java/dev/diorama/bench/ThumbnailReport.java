package dev.diorama.bench;

import com.microsoft.playwright.PlaywrightException;
import dev.diorama.cli.ModelFile;
import dev.diorama.cli.ModelSearch;
import dev.diorama.guard.Limits;
import dev.diorama.render.Renderer;
import dev.diorama.thumbnail.Shot;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Thumbnailer;
import dev.diorama.web.Answer;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Times each GLB from its file to an antialiased PNG: by POST to the service, which keeps nothing of it, in a warm
 * three.js page, and in an F3D process. The sides take turns, so that they share the machine's moods.
 */
@Command(name = "scripts/bench-thumbnails", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ThumbnailReport implements Callable<Integer> {
    private static final ThumbnailOptions OPTIONS = ThumbnailOptions.DEFAULT;

    /** Of what either covers, both must cover this share. Points, glass and near-black keep it from being more. */
    private static final double LEAST_OVERLAP = 0.7;

    private static final int LEAST_COVERED = OPTIONS.width() * OPTIONS.height() / 200;

    private static final int CROWD = 2 * Runtime.getRuntime().availableProcessors();

    @Parameters(arity = "1..*", paramLabel = "<file or folder>")
    List<Path> inputs;

    @Option(names = "--warm-ups", description = "Untimed rounds over all models, for Diorama and three.js.")
    int warmUps = 5;

    @Option(names = "--rounds", description = "Timed pictures of each model by each side; their median counts.")
    int rounds = 5;

    /** A renderer that is run for each picture. Empty if it made none. */
    interface Program {
        Optional<Drawn> draw(Path model, int side) throws IOException, InterruptedException;
    }

    final List<Double> againstThree = new ArrayList<>();
    final List<Double> againstF3d = new ArrayList<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new ThumbnailReport()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        List<ModelFile> models = ModelSearch.in(inputs, (file, reason) -> print("%s: %s", file, reason)).stream()
                .filter(model ->
                        model.path().toString().toLowerCase(Locale.ROOT).endsWith(".glb"))
                .toList();
        if (models.isEmpty() || rounds < 1) {
            print("This needs a GLB file and a round at least.");
            return 2;
        }
        Path data = Path.of(System.getProperty("project", "."), "target", "bench-thumbnails");
        try (TestServer server = TestServer.start("--diorama.showcase=false", "--diorama.data-dir=" + data);
                ThreeJs three = new ThreeJs();
                F3d f3d = new F3d()) {
            Renderer renderer = server.bean("renderer", Renderer.class);
            if (!sameDriver(renderer.status().name(), three.driver())) {
                return 1;
            }
            printTable(models, server, three, f3d::draw);
        }
        print("%nMedian ratio to three.js: %.2f× over %d models.", median(againstThree), againstThree.size());
        print("Median ratio to F3D: %.2f× over %d models.", median(againstF3d), againstF3d.size());
        print("A dash: the peer drew nothing, or three.js's outline is not Diorama's. Such a model does not count.");
        return againstThree.isEmpty() || againstF3d.isEmpty() ? 1 : 0;
    }

    void printTable(List<ModelFile> models, TestServer server, ThreeJs three, Program f3d)
            throws IOException, InterruptedException, ExecutionException {
        Renderer renderer = server.bean("renderer", Renderer.class);
        Map<ModelFile, Shot> shots = new LinkedHashMap<>();
        for (ModelFile model : models) {
            shots.put(
                    model,
                    new Thumbnailer(renderer, Limits.DEFAULT)
                            .draw(model.read(Limits.DEFAULT), OPTIONS)
                            .shot());
        }
        for (int round = 0; round < warmUps; round++) {
            for (ModelFile model : models) {
                byDiorama(server, model);
                byThree(three, model, shots.get(model));
            }
        }
        print("%n| Model | Diorama, ms | three.js, ms | Ratio | F3D, ms | Ratio |");
        print("| --- | ---: | ---: | ---: | ---: | ---: |");
        for (ModelFile model : models) {
            measure(model, shots.get(model), server, three, f3d);
        }
        print(
                "%nThumbnails a second: %.1f for one client, %.1f for %d at once.",
                perSecond(server, models, 1), perSecond(server, models, CROWD), CROWD);
    }

    private static boolean sameDriver(String ours, String theirs) {
        print(
                "%d processors. Diorama draws with %s; three.js with %s.",
                Runtime.getRuntime().availableProcessors(), ours, theirs);
        boolean same = theirs.contains(ours.split("[ /]", -1)[0]);
        if (!same) {
            print("Those are not one driver, so the times would not compare.");
        }
        return same;
    }

    private void measure(ModelFile model, Shot shot, TestServer server, ThreeJs three, Program f3d)
            throws IOException, InterruptedException {
        List<Double> ours = new ArrayList<>();
        List<Double> threes = new ArrayList<>();
        List<Double> f3ds = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            Drawn drawn = byDiorama(server, model);
            BitSet outline = drawn.silhouette();
            if (outline.cardinality() < LEAST_COVERED) {
                throw new IllegalStateException("Diorama drew next to nothing of " + model.path());
            }
            ours.add(drawn.millis());
            byThree(three, model, shot)
                    .filter(theirs -> Drawn.overlap(outline, theirs.silhouette()) >= LEAST_OVERLAP)
                    .ifPresent(theirs -> threes.add(theirs.millis()));
            f3d.draw(model.path(), OPTIONS.width())
                    .filter(theirs -> theirs.silhouette().cardinality() >= LEAST_COVERED)
                    .ifPresent(theirs -> f3ds.add(theirs.millis()));
        }
        print(
                "| %s | %.0f | %s | %s |",
                model.path().getFileName(),
                median(ours),
                compare(ours, threes, againstThree),
                compare(ours, f3ds, againstF3d));
    }

    private double perSecond(TestServer server, List<ModelFile> models, int clients)
            throws InterruptedException, ExecutionException {
        List<Callable<Drawn>> requests = IntStream.range(0, rounds * models.size())
                .<Callable<Drawn>>mapToObj(i -> () -> byDiorama(server, models.get(i % models.size())))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(clients);
        try {
            long start = System.nanoTime();
            for (Future<Drawn> answer : pool.invokeAll(requests)) {
                answer.get();
            }
            return requests.size() * 1e9 / (System.nanoTime() - start);
        } finally {
            pool.shutdown();
        }
    }

    private static Drawn byDiorama(TestServer server, ModelFile model) throws IOException {
        long start = System.nanoTime();
        Answer answer = server.sendUnchecked(HttpRequest.newBuilder(URI.create(server.url("/api/v1/thumbnail")))
                .POST(HttpRequest.BodyPublishers.ofByteArray(Files.readAllBytes(model.path())))
                .build());
        Drawn drawn = Drawn.since(start, answer.bytes());
        answer.ok();
        return drawn;
    }

    private static Optional<Drawn> byThree(ThreeJs three, ModelFile model, Shot shot) {
        try {
            return Optional.of(three.draw(
                    model, shot, OPTIONS.width(), OPTIONS.background().color()));
        } catch (PlaywrightException e) {
            return Optional.empty();
        }
    }

    /** Two cells of the table. The ratio is also added to {@code ratios}. */
    private static String compare(List<Double> ours, List<Double> theirs, List<Double> ratios) {
        if (theirs.isEmpty()) {
            return "– | –";
        }
        double ratio = median(theirs) / median(ours);
        ratios.add(ratio);
        return String.format(Locale.ROOT, "%.0f | %.1f×", median(theirs), ratio);
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return sorted.isEmpty()
                ? Double.NaN
                : (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
