package dev.diorama.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time of one frame. {@code scripts/bench} runs it through {@link Report}.
 *
 * <p>The collector is the one that suits jMonkeyEngine best. Under G1 it culls several times slower, and Diorama's
 * flat arrays do not care, so the default would flatter Diorama.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
public class FrameBenchmark {
    static final String OURS = "diorama";
    static final String THEIRS = "jme";
    static final String TELEPORTED = "teleported";

    @Param({"city", "flat"})
    public String scene;

    @Param({"still", "sparse", "all"})
    public String motion;

    @Param({OURS, THEIRS})
    public String side;

    private Side engine;
    private int frames;

    static Side build(String side, Layout layout) {
        return switch (side) {
            case OURS -> new DioramaSide(layout);
            case TELEPORTED -> DioramaSide.teleported(layout);
            default -> new JmeSide(layout);
        };
    }

    @Setup
    public void setUp() {
        Layout layout = Layout.named(scene);
        engine = build(side, layout);
        engine.prepare(Moves.loop(layout, motion));
        // Packs the scene's objects together, as they would be in a program that has run for a while.
        System.gc();
    }

    @Benchmark
    public int frame() {
        return engine.frame(frames++);
    }
}
