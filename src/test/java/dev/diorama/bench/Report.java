package dev.diorama.bench;

import static dev.diorama.bench.FrameBenchmark.OURS;
import static dev.diorama.bench.FrameBenchmark.TELEPORTED;
import static dev.diorama.bench.FrameBenchmark.THEIRS;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures the scenes that it is given, and prints a Markdown table as it goes. */
public final class Report {
    private static final int ROUNDS = 3;
    private static final List<String> MEASURES =
            List.of("still", "sparse", "all", "threads", "pick", "teleports", "edits", "heap");

    /** Two times in milliseconds. */
    private record Pair(double first, double second) {}

    private Report() {}

    public static void main(String[] args) throws RunnerException {
        List<String> scenes = chosen(args, Layout.NAMES, List.of("city", "flat"));
        List<String> measures = chosen(args, MEASURES, MEASURES);
        if (!Stream.of(args).allMatch(arg -> Layout.NAMES.contains(arg) || MEASURES.contains(arg))) {
            System.err.println("Usage: scripts/bench [scene ...] [measure ...], with scenes from " + Layout.NAMES
                    + " and measures from " + MEASURES);
            System.exit(2);
        }
        print(
                "Java %s, %d processors. All measures of a scene take three to six minutes.%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors());
        print("| Scene | Measure | Diorama | jMonkeyEngine | Ratio |");
        print("| --- | --- | ---: | ---: | ---: |");
        for (String scene : scenes) {
            Layout layout = Layout.named(scene);
            for (String measure : measures) {
                switch (measure) {
                    case "threads" -> reportThreads(scene);
                    case "pick" -> reportPicks(scene, layout);
                    case "teleports" -> reportTeleports(scene);
                    case "edits" -> reportEdits(scene);
                    case "heap" -> reportHeap(scene, layout);
                    default -> reportFrames(scene, layout, measure);
                }
            }
        }
    }

    private static List<String> chosen(String[] args, List<String> known, List<String> usual) {
        List<String> named = Stream.of(args).filter(known::contains).toList();
        return named.isEmpty() ? usual : named;
    }

    private static void reportFrames(String scene, Layout layout, String motion) throws RunnerException {
        double seen = Agreement.check(layout, List.of(motion));
        Pair times = inTurns(frames(scene, motion, OURS), frames(scene, motion, THEIRS), Report::processorTime);
        print(
                "| %s | %s (%.0f%% in view), ms | %.3f | %.2f | %.1f× |",
                scene, motion, 100 * seen, times.first, times.second, times.second / times.first);
    }

    private static void reportThreads(String scene) throws RunnerException {
        Pair threads = inTurns(
                frames(scene, "all", OURS).jvmArgsAppend("-XX:ActiveProcessorCount=2"),
                frames(scene, "all", OURS),
                iteration -> iteration.getPrimaryResult().getScore());
        print(
                "| %s | all on two threads, against one, ms | %.2f against %.2f | | %.2f× |",
                scene, threads.first, threads.second, threads.second / threads.first);
    }

    private static void reportPicks(String scene, Layout layout) throws RunnerException {
        double hit = Agreement.checkPicks(layout, new DioramaSide(layout), new JmeSide(layout));
        Pair picks = inTurns(picks(scene, OURS), picks(scene, THEIRS), Report::processorTime);
        print(
                "| %s | pick (%.0f%% hit), µs | %.2f | %.2f | %.1f× |",
                scene, 100 * hit, 1000 * picks.first, 1000 * picks.second, picks.second / picks.first);
    }

    private static void reportTeleports(String scene) throws RunnerException {
        if (scene.startsWith("flat")) {
            slowdown(
                    scene,
                    "still after teleports, against a fresh scene",
                    frames(scene, "still", TELEPORTED),
                    frames(scene, "still", OURS));
            slowdown(
                    scene, "pick after teleports, against a fresh scene", picks(scene, TELEPORTED), picks(scene, OURS));
        }
    }

    private static void reportEdits(String scene) throws RunnerException {
        if (scene.endsWith("1m")) {
            for (String edit : List.of("insertOrDelete", "reparent")) {
                String benchmark = EditBenchmark.class.getName() + "." + edit;
                slowdown(
                        scene,
                        edit + ", against a tenth of the nodes",
                        options(benchmark, scene),
                        options(benchmark, scene.replace("1m", "")));
            }
        }
    }

    private static void reportHeap(String scene, Layout layout) {
        double ours = bytesPerNode(layout, OURS);
        double theirs = bytesPerNode(layout, THEIRS);
        print("| %s | bytes a node | %.0f | %.0f | %.1f× |", scene, ours, theirs, theirs / ours);
    }

    private static void slowdown(
            String scene, String measure, ChainedOptionsBuilder harder, ChainedOptionsBuilder easier)
            throws RunnerException {
        Pair times = inTurns(harder, easier, Report::processorTime);
        print(
                "| %s | %s, µs | %.1f against %.1f | | %.2f× the time |",
                scene, measure, 1000 * times.first, 1000 * times.second, times.first / times.second);
    }

    /** Whatever else runs on the host only ever adds time, and for many seconds together. So each side's best counts. */
    private static Pair inTurns(
            ChainedOptionsBuilder first, ChainedOptionsBuilder second, ToDoubleFunction<IterationResult> time)
            throws RunnerException {
        Pair best = new Pair(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        for (int round = 0; round < ROUNDS; round++) {
            best = new Pair(Math.min(best.first, quickest(first, time)), Math.min(best.second, quickest(second, time)));
        }
        return best;
    }

    private static double quickest(ChainedOptionsBuilder options, ToDoubleFunction<IterationResult> time)
            throws RunnerException {
        return new Runner(options.build())
                .runSingle().getBenchmarkResults().stream()
                        .flatMap(fork -> fork.getIterationResults().stream())
                        .mapToDouble(time)
                        .min()
                        .orElseThrow();
    }

    private static double processorTime(IterationResult iteration) {
        return iteration.getSecondaryResults().get(ProcessorTime.LABEL).getScore();
    }

    private static ChainedOptionsBuilder frames(String scene, String motion, String side) {
        return options(FrameBenchmark.class.getName(), scene)
                .param("motion", motion)
                .param("side", side);
    }

    private static ChainedOptionsBuilder picks(String scene, String side) {
        return options(PickBenchmark.class.getName(), scene).param("side", side);
    }

    /** On one thread: the graph shares large passes out among as many as there are processors. */
    private static ChainedOptionsBuilder options(String benchmark, String scene) {
        return new OptionsBuilder()
                .include(benchmark)
                .jvmArgsAppend("-XX:ActiveProcessorCount=1")
                .param("scene", scene)
                .addProfiler(ProcessorTime.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }

    private static double bytesPerNode(Layout layout, String side) {
        long before = liveHeap();
        Side engine = FrameBenchmark.build(side, layout);
        try {
            return (double) (liveHeap() - before) / layout.nodes().size();
        } finally {
            Reference.reachabilityFence(engine);
        }
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
