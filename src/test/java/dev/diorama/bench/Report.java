package dev.diorama.bench;

import static dev.diorama.bench.FrameBenchmark.OURS;
import static dev.diorama.bench.FrameBenchmark.THEIRS;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures the scenes that it is given, and prints a Markdown table as it goes. */
public final class Report {
    private Report() {}

    public static void main(String[] args) throws RunnerException {
        List<String> scenes = args.length == 0 ? List.of("city", "flat") : List.of(args);
        if (!Layout.NAMES.containsAll(scenes)) {
            System.err.println("Usage: scripts/bench [scene ...], with scenes from " + Layout.NAMES);
            System.exit(2);
        }
        print(
                "Java %s, %d processors. Each scene takes two or three minutes.%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors());
        print("| Scene | Measure | Diorama | jMonkeyEngine | Ratio | Ratio by the clock |");
        print("| --- | --- | ---: | ---: | ---: | ---: |");
        for (String scene : scenes) {
            report(scene);
        }
    }

    private static void report(String scene) throws RunnerException {
        Layout layout = Layout.named(scene);
        String label = String.format(Locale.ROOT, "%s (%.0f%% in view)", scene, 100 * Agreement.check(layout));
        Map<String, RunResult> frames = new HashMap<>();
        for (String motion : Moves.MOTIONS) {
            RunResult ourRun = compare(
                    label,
                    motion + ", ms",
                    1,
                    () -> options(FrameBenchmark.class, scene).param("motion", motion));
            frames.put(motion, ourRun);
            label = "";
        }
        threads(scene, frames.get("all"));
        double hit = Agreement.checkPicks(layout, new DioramaSide(layout), new JmeSide(layout));
        RunResult picks = compare(
                "",
                String.format(Locale.ROOT, "pick (%.0f%% hit), µs", 100 * hit),
                1000,
                () -> options(PickBenchmark.class, scene));
        if (scene.startsWith("flat")) {
            decay(
                    "still",
                    frames.get("still"),
                    () -> options(FrameBenchmark.class, scene).param("motion", "still"));
            decay("pick", picks, () -> options(PickBenchmark.class, scene));
        }
        if (scene.endsWith("1m")) {
            growth("insertOrDelete", "insert or delete", scene);
            growth("reparent", "reparent", scene);
        }
        double ours = bytesPerNode(layout, OURS);
        double theirs = bytesPerNode(layout, THEIRS);
        print("| | bytes a node | %.0f | %.0f | %.1f× | |", ours, theirs, theirs / ours);
    }

    private static RunResult compare(
            String label, String measure, double unitsPerMilli, Supplier<ChainedOptionsBuilder> options)
            throws RunnerException {
        RunResult ourRun = new Runner(options.get().param("side", OURS).build()).runSingle();
        RunResult theirRun = new Runner(options.get().param("side", THEIRS).build()).runSingle();
        Result<?> ours = ourRun.getSecondaryResults().get(ProcessorTime.LABEL);
        Result<?> theirs = theirRun.getSecondaryResults().get(ProcessorTime.LABEL);
        print(
                "| %s | %s | %.2f ± %.2f | %.2f ± %.2f | %.1f× | %.1f× |",
                label,
                measure,
                ours.getScore() * unitsPerMilli,
                ours.getScoreError() * unitsPerMilli,
                theirs.getScore() * unitsPerMilli,
                theirs.getScoreError() * unitsPerMilli,
                theirs.getScore() / ours.getScore(),
                theirRun.getPrimaryResult().getScore()
                        / ourRun.getPrimaryResult().getScore());
        return ourRun;
    }

    private static void threads(String scene, RunResult oneThread) throws RunnerException {
        double one = oneThread.getPrimaryResult().getScore();
        double two = new Runner(options(FrameBenchmark.class, scene)
                        .param("motion", "all")
                        .param("side", OURS)
                        .jvmArgsAppend("-XX:ActiveProcessorCount=2")
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
        print("| | all on two threads, against one, ms | %.2f against %.2f | | | %.2f× |", two, one, one / two);
    }

    private static void growth(String method, String measure, String scene) throws RunnerException {
        double small = processorTime(options(EditBenchmark.class.getName() + "." + method, scene.replace("1m", "")));
        double large = processorTime(options(EditBenchmark.class.getName() + "." + method, scene));
        print(
                "| | %s, against a tenth of the nodes, µs | %.2f against %.2f | | %.2f× the time | |",
                measure, 1000 * large, 1000 * small, large / small);
    }

    private static void decay(String measure, RunResult freshRun, Supplier<ChainedOptionsBuilder> options)
            throws RunnerException {
        double fresh = freshRun.getSecondaryResults().get(ProcessorTime.LABEL).getScore();
        double teleported = processorTime(options.get().param("side", FrameBenchmark.TELEPORTED));
        print("| | %s after teleports, against a fresh scene | %.2f× the time | | | |", measure, teleported / fresh);
    }

    private static double processorTime(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.build())
                .runSingle()
                .getSecondaryResults()
                .get(ProcessorTime.LABEL)
                .getScore();
    }

    private static ChainedOptionsBuilder options(Class<?> benchmark, String scene) {
        return options(benchmark.getName(), scene);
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
