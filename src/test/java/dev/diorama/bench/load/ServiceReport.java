package dev.diorama.bench.load;

import dev.diorama.bench.Layout;
import dev.diorama.store.TestStore;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Puts load on the real jar over loopback, and prints tables. {@code docs/performance.md} has the method. */
@Command(name = "scripts/bench-service", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ServiceReport implements Callable<Integer> {
    private static final int MOVERS = 500;
    private static final int VIEWERS = 20;
    private static final long HEAP_BYTES = 1L << 30;
    private static final int WARM_UP_REQUESTS = 30_000;
    private static final int STARTS = 5;
    private static final int SOAK_ROUNDS = 10;
    private static final int CLOUD_POINTS = 200_000;
    private static final int INSTANTS = 100;

    enum Part {
        POSES,
        JOINTS,
        VIEWERS,
        NODES,
        STARTUP,
        SOAK,
        LIVE
    }

    @Parameters(paramLabel = "<part>", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Part> parts = new ArrayList<>(List.of(Part.POSES, Part.JOINTS, Part.VIEWERS, Part.NODES, Part.STARTUP));

    @Option(names = "--seconds", description = "The length of each measurement and warm-up.")
    int seconds = 20;

    @Option(names = "--minutes", description = "The length of the soak and of the live run.")
    int minutes = 10;

    @Option(
            names = "--jvm",
            paramLabel = "<option>",
            description = "For the service's JVM, such as a flight recording.")
    List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--python", description = "A Python that has viser. With none, the peer is left out.")
    String python = "";

    public static void main(String[] args) {
        System.exit(new CommandLine(new ServiceReport())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Table.line(
                "%d processors, shared by the service and its clients. Java %s, a heap of 1 GiB, %s.",
                Runtime.getRuntime().availableProcessors(), Runtime.version(), TestStore.usual());
        for (Part part : parts) {
            switch (part) {
                case POSES -> poses();
                case JOINTS -> joints();
                case VIEWERS -> viewers();
                case NODES -> nodes();
                case STARTUP -> startup();
                case SOAK -> soak();
                case LIVE -> live();
            }
        }
        return 0;
    }

    private void poses() throws IOException, InterruptedException {
        Table.start(
                "Poses a second, from a client to a viewer",
                "Writes",
                "Written",
                "Delivered",
                "Bytes an item",
                "Processor ms for 1,000");
        for (int instances :
                python.isEmpty() ? List.<Integer>of() : List.of(0, PoseFlood.POSES_A_REQUEST, PoseFlood.NODES)) {
            PoseFlood.Rates rates = Viser.flood(python, time(), instances);
            Table.line(
                    "| viser, %s | %,.0f | %,.0f | %.1f | |",
                    instances == 0 ? "nodes" : "batched meshes of " + instances,
                    rates.written(),
                    rates.delivered(),
                    rates.bytesAnItem());
        }
        try (Service service = start()) {
            PoseFlood flood = new PoseFlood(service.client(), PoseFlood.NODES);
            // The JVM compiles a request's long way through Tomcat and Spring only once it has seen thousands.
            double requests = 0;
            while (requests < WARM_UP_REQUESTS) {
                requests +=
                        flood.run(Movers::nextBinary, false, time()).written() * seconds / PoseFlood.POSES_A_REQUEST;
            }
            posesRows("Binary", service, flood, Movers::nextBinary);
            posesRows("JSON", service, flood, Movers::nextJson);
            posesRows(
                    "All nodes in one request, as floats",
                    service,
                    new PoseFlood(service.client(), PoseFlood.NODES, PoseFlood.NODES),
                    Movers::nextFloats);
        }
    }

    private void posesRows(String form, Service service, PoseFlood flood, Function<Movers, byte[]> encoding) {
        flood.run(encoding, false, time());
        for (boolean durable : List.of(false, true)) {
            Duration before = service.processorTime();
            PoseFlood.Rates rates = flood.run(encoding, durable, time());
            Table.line(
                    "| %s, %s | %,.0f | %,.0f | %.1f | %.2f |",
                    form,
                    durable ? "durable" : "not durable",
                    rates.written(),
                    rates.delivered(),
                    rates.bytesAnItem(),
                    service.processorTime().minus(before).toMillis() / (rates.written() * seconds / 1000));
        }
    }

    private void joints() throws IOException {
        Table.start(
                "500 robots of 7 joints, from a client to a viewer",
                "JSON of",
                "Requests a second",
                "Joints a second",
                "Processor ms a request");
        try (Service service = start()) {
            JointFlood flood = new JointFlood(service.client());
            List.of(true, false).forEach(byJoints -> flood.run(byJoints, time()));
            for (boolean byJoints : List.of(true, false)) {
                Duration before = service.processorTime();
                double rate = flood.run(byJoints, time());
                Table.line(
                        "| %s | %,.0f | %,.0f | %.2f |",
                        byJoints ? "`joints`" : "`transforms`",
                        rate,
                        rate * JointFlood.ROBOTS * JointFlood.JOINTS,
                        service.processorTime().minus(before).toMillis() / (rate * seconds));
            }
        }
    }

    private void viewers() throws IOException, InterruptedException {
        Table.start(
                "From a write to its frame: 500 movers at 30 Hz in city",
                "Viewers",
                "Median, ms",
                "p99, ms",
                "Longest, ms",
                "Frames a second",
                "Cores busy",
                "Heap, MiB");
        try (Service service = start()) {
            Stage city = Stage.upload(service.client(), Layout.named("city"));
            try (Audience warmUp = new Audience(city, MOVERS, VIEWERS, true)) {
                warmUp.run(time());
            }
            int atRest = 0;
            for (int count : List.of(1, 5, VIEWERS, 50, 100)) {
                try (Audience audience = new Audience(city, MOVERS, count, true)) {
                    viewersRow(Integer.toString(count), service, audience);
                    if (count == VIEWERS) {
                        audience.addStalledViewer();
                        viewersRow(count + " and a stalled one", service, audience);
                    }
                    atRest += audience.framesAtRest(Duration.ofSeconds(1));
                }
            }
            Table.line("%nFrames while nothing changed: %d.", atRest);
        }
    }

    private void viewersRow(String name, Service service, Audience audience) throws IOException, InterruptedException {
        Duration before = service.processorTime();
        Audience.Delays delays = audience.run(time());
        Table.line(
                "| %s | %.1f | %.1f | %.0f | %d | %.2f | %d |",
                name,
                delays.median(),
                delays.p99(),
                delays.longest(),
                delays.frames() / seconds,
                service.processorTime().minus(before).toMillis() / 1e3 / seconds,
                service.liveHeap() >> 20);
    }

    private void nodes() throws IOException, InterruptedException {
        Table.start(
                "Growth with the scene: 500 movers at 30 Hz, one viewer",
                "Scene",
                "Nodes",
                "Upload, s",
                "Heap, bytes a node",
                "Median, ms",
                "p99, ms",
                "PNG, ms");
        for (String name : List.of("city", "city1m", "flat", "flat1m")) {
            try (Service service = start()) {
                Layout layout = Layout.named(name);
                // So that the heap before holds all that does not grow with the scene.
                Stage.upload(service.client(), Layout.city(1, 1, 100)).get("/render.png");
                long empty = service.liveHeap();
                long start = System.nanoTime();
                Stage stage = Stage.upload(service.client(), layout);
                long uploaded = System.nanoTime() - start;
                Audience.Delays delays;
                try (Audience audience = new Audience(stage, MOVERS, 1, false)) {
                    audience.run(time());
                    delays = audience.run(time());
                }
                long bytesANode = (service.liveHeap() - empty) / layout.nodes().size();
                start = System.nanoTime();
                stage.get("/render.png" + Sight.heading(0, layout.far()).query());
                Table.line(
                        "| %s | %,d | %.1f | %d | %.1f | %.1f | %.0f |",
                        name,
                        layout.nodes().size(),
                        uploaded / 1e9,
                        bytesANode,
                        delays.median(),
                        delays.p99(),
                        (System.nanoTime() - start) / 1e6);
            }
        }
    }

    private void startup() throws IOException {
        Table.start(
                "Seconds from the command, the median of " + STARTS,
                "Command",
                "New store: ready",
                "First PNG",
                "Restart: ready",
                "First PNG");
        startupRow("scripts/run", JarProcess::startUnpacked);
        startupRow("java -jar", JarProcess::start);
    }

    private void startupRow(String name, FirstPicture.Launch launch) throws IOException {
        List<List<FirstPicture>> runs = new ArrayList<>();
        while (runs.size() < STARTS) {
            runs.add(FirstPicture.twice(launch, jvmOptions));
        }
        Table.line(
                "| `%s` | %.1f | %.1f | %.1f | %.1f |",
                name,
                median(runs, run -> run.get(0).ready()),
                median(runs, run -> run.get(0).picture()),
                median(runs, run -> run.get(1).ready()),
                median(runs, run -> run.get(1).picture()));
    }

    private void soak() throws IOException, InterruptedException {
        Table.start(
                "500 movers at 30 Hz in city, 20 viewers and a PNG a second",
                "Minute",
                "Heap, MiB",
                "Outside the heap, MiB",
                "Median, ms",
                "p99, ms",
                "PNGs");
        Duration round = Duration.ofMinutes(minutes).dividedBy(SOAK_ROUNDS);
        // With all of the heap resident from the start, the rest of what is resident is native memory.
        try (Service service = start("-Xms" + HEAP_BYTES, "-XX:+AlwaysPreTouch")) {
            Stage city = Stage.upload(service.client(), Layout.named("city"));
            try (Audience audience = new Audience(city, MOVERS, VIEWERS, false)) {
                for (int done = 1; done <= SOAK_ROUNDS; done++) {
                    CompletableFuture<Integer> pictures = CompletableFuture.supplyAsync(
                            () -> renderEverySecond(city, round), work -> new Thread(work).start());
                    Audience.Delays delays = audience.run(round);
                    int drawn = pictures.join();
                    Table.line(
                            "| %.1f | %d | %d | %.1f | %.1f | %d |",
                            (double) done * minutes / SOAK_ROUNDS,
                            service.liveHeap() >> 20,
                            (service.residentBytes() - HEAP_BYTES) >> 20,
                            delays.median(),
                            delays.p99(),
                            drawn);
                }
            }
        }
    }

    private void live() throws IOException {
        Table.start(
                "A cloud of 200,000 points, an image and 7 joints, each at 10 Hz",
                "Minute",
                "Heap, MiB",
                "Outside the heap, MiB",
                "Store, MiB",
                "Clouds, Hz",
                "Images, Hz",
                "Joints, Hz",
                "Fetched, Hz",
                "A cloud's write, median ms",
                "Joints' write, p99 ms",
                "Cores busy");
        Duration round = Duration.ofMinutes(minutes).dividedBy(SOAK_ROUNDS);
        try (Service service = start("-Xms" + HEAP_BYTES, "-XX:+AlwaysPreTouch");
                LiveRun run = new LiveRun(service.client(), CLOUD_POINTS)) {
            for (int done = 1; done <= SOAK_ROUNDS; done++) {
                Duration before = service.processorTime();
                LiveRun.Round paces = run.run(round);
                double cores = (double) service.processorTime().minus(before).toMillis() / round.toMillis();
                Table.line(
                        "| %.1f | %d | %d | %d | %.1f | %.1f | %.1f | %.1f | %.0f | %.0f | %.2f |",
                        (double) done * minutes / SOAK_ROUNDS,
                        service.liveHeap() >> 20,
                        (service.residentBytes() - HEAP_BYTES) >> 20,
                        service.storedBytes() >> 20,
                        paces.clouds().hertz(),
                        paces.images().hertz(),
                        paces.joints().hertz(),
                        paces.fetches().hertz(),
                        paces.clouds().percentile(50),
                        paces.joints().percentile(99),
                        cores);
            }
            run.checkLayouts();
            LiveRun.Replay replay = run.replay(INSTANTS);
            Table.line(
                    "%nEvery edit of the layout reads as it did. Of %d instants, %d have their exact joints, with %d different images. A read took %.0f ms in the median, and %.0f at most.",
                    INSTANTS,
                    replay.exact(),
                    replay.images(),
                    replay.reads().percentile(50),
                    replay.reads().percentile(100));
        }
    }

    private static int renderEverySecond(Stage stage, Duration time) {
        long start = System.nanoTime();
        int drawn = 0;
        while (System.nanoTime() - start < time.toNanos()) {
            stage.get(
                    "/render.png" + Sight.heading(drawn++, stage.layout().far()).query());
            LockSupport.parkNanos(start + drawn * 1_000_000_000L - System.nanoTime());
        }
        return drawn;
    }

    private Service start(String... more) throws IOException {
        return new Service(Stream.of(List.of("-Xmx" + HEAP_BYTES), List.of(more), jvmOptions)
                .flatMap(List::stream)
                .toList());
    }

    private Duration time() {
        return Duration.ofSeconds(seconds);
    }

    private static <T> double median(List<T> runs, ToDoubleFunction<T> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
    }
}
