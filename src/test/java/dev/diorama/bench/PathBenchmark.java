package dev.diorama.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.animation.Controller;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.store.format.Encoder;
import dev.diorama.web.wire.node.PosesInput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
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

/** A frame of {@code city} as the service makes it, short of the network and the disk. {@code scripts/bench-release} runs it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
public class PathBenchmark {
    /** {@code ids}: a binary body moves every node. {@code controllers}: every leaf spins. {@code oneSpinner}: one does. */
    @Param({"ids", "controllers", "oneSpinner"})
    public String motion;

    private DioramaSide side;
    private SceneGraph graph;
    private List<byte[]> bodies = List.of();
    private int frames;

    @Setup
    public void setUp() {
        Layout layout = Layout.named("city");
        side = new DioramaSide(layout);
        graph = side.graph;
        if (motion.equals("ids")) {
            bodies = Moves.loop(layout, "all").stream().map(PathBenchmark::body).toList();
        } else {
            Components.Builder spinning = Cubes.UNIT.toBuilder();
            spinning.set(Controllers.TYPE, List.of(new Controller(new Controller.Spin(new Vec3(0, 1, 0), 90), 1, 0)));
            IntStream.range(0, layout.nodes().size())
                    .filter(node -> layout.nodes().get(node).hasCube())
                    .limit(motion.equals("controllers") ? Integer.MAX_VALUE : 1)
                    .forEach(
                            node -> graph.writer().setComponents(graph.find(Integer.toString(node)), spinning.build()));
            graph.writer().commit(2);
        }
        System.gc();
    }

    @Benchmark
    public int frame() {
        return Memory.scratch(() -> {
            int pieces = bodies.isEmpty() ? 0 : write(bodies.get(frames % bodies.size()));
            return pieces + side.cull(frames, frames++ / 60.0);
        });
    }

    private int write(byte[] body) {
        Encoder encoder = new Encoder(graph, ids -> 1);
        graph.writer().logTo(encoder);
        new SceneEditor(graph, Limits.DEFAULT, null, Instant.EPOCH).setPoses(PosesInput.read(body, null));
        graph.writer().commit(graph.revision() + 1);
        return encoder.finish().size();
    }

    private static byte[] body(Moves moves) {
        ByteBuffer body = ByteBuffer.allocate(12 + moves.nodes.length * 64).order(ByteOrder.LITTLE_ENDIAN);
        body.put("DIOP".getBytes(UTF_8)).putInt(3).putInt(moves.nodes.length);
        IntStream.of(moves.nodes)
                .mapToObj(Integer::toString)
                .forEach(id -> body.putShort((short) id.length()).put(id.getBytes(UTF_8)));
        DoubleStream.concat(DoubleStream.of(moves.positions), DoubleStream.of(moves.rotations))
                .forEach(body::putDouble);
        return Arrays.copyOf(body.array(), body.position());
    }
}
