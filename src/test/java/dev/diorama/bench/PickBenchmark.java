package dev.diorama.bench;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.query.Rays;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Random;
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

/** The time to find the nearest triangle along one ray. The settings are those of {@link FrameBenchmark}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
public class PickBenchmark {
    @Param({"city", "flat"})
    public String scene;

    @Param({FrameBenchmark.OURS, FrameBenchmark.THEIRS})
    public String side;

    private Side engine;
    private int picks;

    /** Rays from the camera in all directions, to points on the ground within its range. */
    static Rays rays(Layout layout) {
        Random random = new Random(1);
        DoubleArrayList numbers = new DoubleArrayList();
        for (int ray = 0; ray < Side.RAYS; ray++) {
            double angle = random.nextDouble(2 * Math.PI);
            double reach = layout.far() * Math.sqrt(random.nextDouble());
            Vec3 eye = Side.EYE;
            numbers.addElements(numbers.size(), new double[] {
                eye.x(),
                eye.y(),
                eye.z(),
                reach * Math.sin(angle),
                -eye.y(),
                reach * Math.cos(angle),
                Double.POSITIVE_INFINITY,
                0
            });
        }
        return new Rays(numbers.toDoubleArray(), false, Rays.DEFAULT_TOLERANCE);
    }

    @Setup
    public void setUp() {
        Layout layout = Layout.named(scene);
        engine = FrameBenchmark.build(side, layout);
        engine.prepare(rays(layout));
        System.gc();
    }

    @Benchmark
    public Object pick() {
        return engine.pick(picks++ & (Side.RAYS - 1));
    }
}
