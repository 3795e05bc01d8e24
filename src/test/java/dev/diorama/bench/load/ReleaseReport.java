package dev.diorama.bench.load;

import dev.diorama.bench.Hills;
import dev.diorama.bench.Layout;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.Program;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.DoubleBinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the service's own path in this build and in the release, in turns, and prints how they compare. */
@Command(name = "scripts/bench-release", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ReleaseReport implements Callable<Integer> {
    /** With half as many, the JVM is still compiling while the figures are taken. */
    private static final int WARM_UP_REQUESTS = 30_000;

    private static final int MOVERS = 500;
    private static final int VIEWERS = 50;
    private static final int CAPTURES_A_TURN = 20;
    private static final Pattern JMH_ITERATION = Pattern.compile("(?m)^Iteration +\\d+: ([\\d.]+) ms/op");

    enum Part {
        POSES,
        VIEWERS,
        FRAMES,
        PAUSES,
        PICTURES,
        CAPTURES,
        SCAN
    }

    private interface Measure<T> {
        double of(T side) throws IOException, InterruptedException;
    }

    @Parameters(paramLabel = "<part>", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Part> parts = new ArrayList<>(List.of(Part.values()));

    @Option(names = "--release", required = true, description = "The folder in which the release is built.")
    Path release;

    @Option(names = "--seconds", description = "The length of each measurement.")
    int seconds = 8;

    @Option(names = "--rounds", description = "How many turns each side takes. Its best counts.")
    int rounds = 3;

    @Option(names = "--jvm", paramLabel = "<option>", description = "For this build's JVM, such as a flight recording.")
    List<String> jvmOptions = new ArrayList<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new ReleaseReport())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Table.start(
                Runtime.getRuntime().availableProcessors() + " processors, Java " + Runtime.version(),
                "Measure",
                "The release",
                "This build",
                "Ratio");
        for (Part part : parts) {
            switch (part) {
                case POSES -> poses();
                case VIEWERS -> viewers();
                case FRAMES -> frames();
                case PAUSES -> pauses();
                case PICTURES -> pictures();
                case CAPTURES -> captures();
                case SCAN -> scan();
            }
        }
        return 0;
    }

    private void poses() throws IOException, InterruptedException {
        record Flooded(Service service, PoseFlood flood) {}
        try (Service old = start(true, "1g");
                Service now = start(false, "1g")) {
            List<Flooded> sides = Stream.of(old, now)
                    .map(service -> new Flooded(service, new PoseFlood(service.client(), PoseFlood.NODES)))
                    .toList();
            for (Flooded side : sides) {
                warmUp(side.flood(), WARM_UP_REQUESTS);
            }
            compare("Processor ms for a request of 1,000 binary poses, with its frame", sides, Math::min, side -> {
                Duration before = side.service().processorTime();
                double requests = requests(side.flood().run(Movers::nextBinary, false, time()));
                return side.service().processorTime().minus(before).toMillis() / requests;
            });
            compare(
                    "Durable poses a second",
                    sides,
                    Math::max,
                    side -> side.flood().run(Movers::nextBinary, true, time()).written());
        }
    }

    private void warmUp(PoseFlood flood, int count) {
        for (double done = 0; done < count; ) {
            done += requests(flood.run(Movers::nextBinary, false, time()));
        }
    }

    private double requests(PoseFlood.Rates rates) {
        return rates.written() * seconds / PoseFlood.POSES_A_REQUEST;
    }

    private void viewers() throws IOException, InterruptedException {
        record Watched(Service service, Stage stage) {}
        Layout city = Layout.named("city");
        try (Service old = start(true, "6g");
                Service now = start(false, "6g")) {
            // At 30 Hz the JVM would take many minutes to compile a request's way through Tomcat and Spring.
            for (Service service : List.of(old, now)) {
                warmUp(new PoseFlood(service.client(), PoseFlood.NODES), WARM_UP_REQUESTS / 2);
            }
            for (String name : List.of("city", "city1m")) {
                List<Watched> sides = Stream.of(old, now)
                        .map(service -> new Watched(
                                service,
                                Stage.upload(service.client(), name.equals("city") ? city : Layout.named(name))))
                        .toList();
                compare(
                        "Cores busy with 500 movers at 30 Hz and 50 still viewers in " + name,
                        sides,
                        Math::min,
                        side -> {
                            try (Audience audience = new Audience(side.stage(), MOVERS, VIEWERS, false)) {
                                audience.run(time());
                                Duration before = side.service().processorTime();
                                long start = System.nanoTime();
                                audience.run(time());
                                return side.service()
                                                .processorTime()
                                                .minus(before)
                                                .toNanos()
                                        / (double) (System.nanoTime() - start);
                            }
                        });
            }
        }
    }

    private void frames() throws IOException, InterruptedException {
        String[] all = {"FrameBenchmark", "-p", "scene=city", "-p", "side=diorama", "-p", "motion=all"};
        String[] still = {"FrameBenchmark", "-p", "scene=city", "-p", "side=diorama", "-p", "motion=still"};
        frame("Every node moves, ms: the kernel alone on both sides", all, all);
        frame(
                "Every node moves, ms: the release's kernel, and a body by id with the log's encoding",
                all,
                "PathBenchmark",
                "-p",
                "motion=ids");
        frame(
                "Every leaf moves, ms: the release's kernel, and controllers",
                all,
                "PathBenchmark",
                "-p",
                "motion=controllers");
        frame(
                "A cull, ms: the release's of a still scene, and one with a spinning node",
                still,
                "PathBenchmark",
                "-p",
                "motion=oneSpinner");
    }

    private void frame(String measure, String[] theirs, String... ours) throws IOException, InterruptedException {
        Path built = release.resolve("target").toAbsolutePath();
        String classPath = String.join(
                File.pathSeparator,
                built.resolve("test-classes").toString(),
                built.resolve("classes").toString(),
                Files.readString(built.resolve("bench.classpath")));
        compare(measure, List.of(true, false), Math::min, isRelease -> {
            Stream<String> jmh = Stream.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Duser.language=en",
                    "-cp",
                    isRelease ? classPath : System.getProperty("java.class.path"),
                    "org.openjdk.jmh.Main",
                    "-jvmArgsAppend",
                    "-XX:ActiveProcessorCount=1");
            String output = Program.run(
                    Path.of("."),
                    Stream.concat(jmh, Stream.of(isRelease ? theirs : ours)).toArray(String[]::new));
            return JMH_ITERATION
                    .matcher(output)
                    .results()
                    .mapToDouble(line -> Double.parseDouble(line.group(1)))
                    .min()
                    .orElseThrow();
        });
    }

    private void pauses() throws IOException, InterruptedException {
        for (String name : List.of("city1m", "flat1m")) {
            double[] longest = new double[2];
            for (int side = 0; side < 2; side++) {
                try (Service service = start(side == 0, "3g")) {
                    longest[side] = new Churn(Stage.upload(service.client(), Layout.named(name))).longestWriteMillis();
                }
            }
            row("The longest write in " + name + " under teleports, snapshots and listings, ms", longest);
        }
    }

    private void pictures() throws IOException, InterruptedException {
        record Shot(Client server, String address) {}
        try (Service old = start(true, "1g");
                Service now = start(false, "1g")) {
            for (PictureScenes scene : PictureScenes.values()) {
                List<Shot> sides = List.of(
                        new Shot(old.client(), scene.build(old.client(), true)),
                        new Shot(now.client(), scene.build(now.client(), false)));
                compare(
                        scene.title + ", ms",
                        sides,
                        Math::min,
                        side -> LongStream.range(0, 3)
                                        .map(shot -> {
                                            long start = System.nanoTime();
                                            PictureScenes.send(side.server(), "GET", side.address(), new byte[0]);
                                            return System.nanoTime() - start;
                                        })
                                        .min()
                                        .orElseThrow()
                                / 1e6);
            }
        }
    }

    /** The release has neither outputs nor distortion, so its side of every row is its one capture. */
    private void captures() throws IOException, InterruptedException {
        record Shot(Service service, HttpRequest request) {
            Shot(Service service, String path) {
                this(
                        service,
                        HttpRequest.newBuilder(URI.create(service.client().url("/api/v1" + path)))
                                .build());
            }
        }
        try (Service old = start(true, "1g");
                Service now = start(false, "1g")) {
            String plain = Workbench.build(old.client(), "plain", false);
            for (boolean distorted : List.of(false, true)) {
                String view = Workbench.build(now.client(), "lens-" + distorted, distorted);
                for (String outputs :
                        List.of("color,depth,ids", "color,depth,ids,boxes", "color,depth,ids,normals,boxes")) {
                    List<Shot> sides = List.of(new Shot(old, plain), new Shot(now, view + "&outputs=" + outputs));
                    compare(
                            "Processor ms for " + outputs + (distorted ? " with distortion" : ""),
                            sides,
                            Math::min,
                            side -> {
                                Duration before = side.service().processorTime();
                                for (int shot = 0; shot < CAPTURES_A_TURN; shot++) {
                                    side.service()
                                            .client()
                                            .sendUnchecked(side.request())
                                            .ok();
                                }
                                return side.service()
                                                .processorTime()
                                                .minus(before)
                                                .toMillis()
                                        / (double) CAPTURES_A_TURN;
                            });
                }
            }
        }
    }

    private void scan() throws IOException, InterruptedException {
        record Swept(Service service, HttpRequest request) {}
        try (Service old = start(true, "1g");
                Service now = start(false, "1g")) {
            Hills.build(old.client());
            Hills.build(now.client());
            for (Sweeps sweep : Sweeps.values()) {
                List<Swept> sides =
                        List.of(new Swept(old, sweep.raycast(old.client())), new Swept(now, sweep.scan(now.client())));
                List<Answer> answers = new ArrayList<>();
                for (Swept side : sides) {
                    Sweeps.medianMillis(side.service().client(), side.request());
                    answers.add(side.service().client().sendUnchecked(side.request()));
                }
                Sweeps.checkAgreement(answers.get(0), answers.get(1));
                compare(
                        sweep.title + ": the release's raycast, and a scan, ms",
                        sides,
                        Math::min,
                        side -> Sweeps.medianMillis(side.service().client(), side.request()));
                compare("The same in the service's processor ms", sides, Math::min, side -> {
                    Duration before = side.service().processorTime();
                    Sweeps.medianMillis(side.service().client(), side.request());
                    return side.service().processorTime().minus(before).toMillis() / (double) Sweeps.A_TURN;
                });
            }
        }
    }

    private <T> void compare(String measure, List<T> sides, DoubleBinaryOperator better, Measure<T> figure)
            throws IOException, InterruptedException {
        double[] best = new double[2];
        for (int turn = 0; turn < 2 * rounds; turn++) {
            double value = figure.of(sides.get(turn % 2));
            best[turn % 2] = turn < 2 ? value : better.applyAsDouble(best[turn % 2], value);
        }
        row(measure, best);
    }

    private static void row(String measure, double[] figures) {
        Table.line("| %s | %,.3f | %,.3f | %.2f |", measure, figures[0], figures[1], figures[1] / figures[0]);
    }

    private Service start(boolean isRelease, String heap) throws IOException {
        return new Service(
                (isRelease ? release : Path.of(".")).resolve("target/diorama.jar"),
                Stream.concat(Stream.of("-Xmx" + heap), isRelease ? Stream.empty() : jvmOptions.stream())
                        .toList());
    }

    private Duration time() {
        return Duration.ofSeconds(seconds);
    }
}
