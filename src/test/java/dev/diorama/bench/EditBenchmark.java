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
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
public class EditBenchmark {
    @Param({"city", "city1m"})
    public String scene;

    private final SplittableRandom random = new SplittableRandom(1);
    private SceneGraph graph;
    private String[] leaves;

    @Setup
    public void setUp() {
        graph = new DioramaSide(Layout.named(scene)).graph;
        leaves = IntStream.range(1, graph.handleLimit())
                .filter(node -> graph.firstChild(node) == SceneGraph.NONE)
                .mapToObj(graph::id)
                .toArray(String[]::new);
        System.gc();
    }

    /** A new leaf beside one anywhere in the scene, and its removal, which keeps the scene's size. */
    @Benchmark
    @OperationsPerInvocation(2)
    public double insertOrDelete() {
        String beside = anyLeaf();
        int model = graph.find(beside);
        graph.writer().create("new", graph.parent(model), graph.pose(model), Cubes.UNIT);
        double read = commitAndRead("new");
        graph.writer().remove(graph.find("new"));
        return read + commitAndRead(beside);
    }

    /** A leaf goes under another, anywhere in the scene, and back. */
    @Benchmark
    @OperationsPerInvocation(2)
    public double reparent() {
        String id = anyLeaf();
        int node = graph.find(id);
        int parent = graph.parent(node);
        String home = parent == SceneGraph.ROOT ? null : graph.id(parent);
        int other = graph.find(anyLeaf());
        graph.writer().reparent(node, other == node ? parent : other);
        double read = commitAndRead(id);
        graph.writer().reparent(graph.find(id), home == null ? SceneGraph.ROOT : graph.find(home));
        return read + commitAndRead(id);
    }

    private String anyLeaf() {
        return leaves[random.nextInt(leaves.length)];
    }

    private double commitAndRead(String id) {
        graph.writer().commit(graph.revision() + 1);
        int node = graph.find(id);
        return graph.world(node).m30() + graph.bounds(node).min().x();
    }
}
