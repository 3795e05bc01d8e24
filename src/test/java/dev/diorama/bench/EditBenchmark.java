package dev.diorama.bench;

import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One structural edit, committed, and the read that follows it. The settings are those of {@link FrameBenchmark}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
public class EditBenchmark {
    @Param({"city", "city1m"})
    public String scene;

    private final SplittableRandom random = new SplittableRandom(1);
    private SceneGraph graph;
    private int[] leaves;

    @Setup
    public void setUp() {
        graph = new DioramaSide(Layout.named(scene)).graph;
        leaves = IntStream.range(1, graph.handleLimit())
                .filter(node -> graph.firstChild(node) == SceneGraph.NONE)
                .toArray();
        System.gc();
    }

    /** A new leaf beside one anywhere in the scene, and its removal, which keeps the scene's size. */
    @Benchmark
    @OperationsPerInvocation(2)
    public double insertOrDelete() {
        int beside = anyLeaf();
        int node = graph.create("new", graph.parent(beside), graph.pose(beside), Cubes.UNIT);
        double read = commitAndRead(node);
        graph.remove(node);
        return read + commitAndRead(beside);
    }

    /** A leaf goes under another, anywhere in the scene, and back. */
    @Benchmark
    @OperationsPerInvocation(2)
    public double reparent() {
        int node = anyLeaf();
        int home = graph.parent(node);
        int other = anyLeaf();
        graph.reparent(node, other == node ? home : other);
        double read = commitAndRead(node);
        graph.reparent(node, home);
        return read + commitAndRead(node);
    }

    private int anyLeaf() {
        return leaves[random.nextInt(leaves.length)];
    }

    private double commitAndRead(int node) {
        graph.commit(graph.revision() + 1);
        return graph.world(node).m30() + graph.bounds(node).min().x();
    }
}
