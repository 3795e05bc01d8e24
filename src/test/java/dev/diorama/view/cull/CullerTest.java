package dev.diorama.view.cull;

import static dev.diorama.scene.SceneGraph.ROOT;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.view.TestScene;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What culling costs, counted in work and bytes. That it is right is the property test's business. */
class CullerTest {
    private static final int LEAVES = 10_000;

    private final Random random = new Random(1);
    private final Culler culler = new Culler();
    private final DrawItems items = new DrawItems();

    private static ViewCamera camera(SceneGraph graph, double angle) {
        Vec3 target = new Vec3(Math.sin(angle), 20, Math.cos(angle));
        return Cameras.place(
                        graph, 0, TestScene.from(new Vec3(0, 20, 0), target, new Camera.Perspective(60), 1600, 900))
                .withDepthRange(0.1, 300);
    }

    private static SceneGraph cubesAt(double[] positions) {
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        for (int i = 0; i < positions.length; i += 3) {
            graph.writer().create("n" + i, ROOT, at(positions[i], positions[i + 1], positions[i + 2]), Cubes.UNIT);
        }
        graph.writer().commit(1);
        return graph;
    }

    /** Heaps of {@code together} neighbours, anywhere on a square kilometre. */
    private double[] scattered(int together) {
        double[] positions = new double[LEAVES * 3];
        for (int i = 0; i < positions.length; i++) {
            boolean startsHeap = i / 3 % together == 0;
            positions[i] = i % 3 == 1 ? 0 : startsHeap ? random.nextDouble(-500, 500) : positions[i - 3];
        }
        return positions;
    }

    private static void moveTo(SceneGraph graph, double[] positions, int perCommit) {
        for (int from = 0; from < LEAVES; from += perCommit) {
            int[] nodes = IntStream.range(from, from + perCommit)
                    .map(i -> graph.find("n" + i * 3))
                    .toArray();
            Cubes.setPoses(graph, nodes, Arrays.copyOfRange(positions, from * 3, (from + perCommit) * 3), null, null);
            graph.writer().commit(graph.revision() + 1);
        }
    }

    private int planeTestsAllAround(SceneGraph graph) {
        int tests = 0;
        for (int turn = 0; turn < 8; turn++) {
            culler.cull(graph, 0, camera(graph, turn * Math.PI / 4), List.of(), items);
            tests += culler.planeTests();
        }
        return tests;
    }

    @Test
    void aSubtreeWhollyInViewOrOutOfItIsTestedOnlyAtItsRoot() {
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        int group = graph.writer().create("group", ROOT, at(0, 20, 100), Components.NONE);
        for (int i = 0; i < 1000; i++) {
            graph.writer().create("n" + i, group, at(i % 10, i / 100.0, 0), Cubes.UNIT);
        }

        culler.cull(graph, 0, camera(graph, 0), List.of(), items);
        assertThat(items.size()).isEqualTo(1000);
        assertThat(culler.planeTests()).isEqualTo(6);

        culler.cull(graph, 0, camera(graph, Math.PI), List.of(), items);
        assertThat(items.size()).isZero();
        assertThat(culler.visited()).isEqualTo(1);
    }

    @Test
    void aFlatSceneIsNotTestedLeafByLeaf() {
        assertThat(planeTestsAllAround(cubesAt(scattered(1))) / 8).isLessThan(LEAVES / 8);
    }

    @ParameterizedTest(name = "heaps of {0}, {1} leaves a commit")
    @CsvSource({"1, 1", "1, 100", "1, 2000", "1, 10000", "8, 8", "8, 2000", "8, 10000"})
    void teleportsDoNotWearTheTreeOut(int together, int perCommit) {
        SceneGraph graph = cubesAt(scattered(together));
        double[] positions = scattered(together);
        moveTo(graph, positions, perCommit);

        assertThat(planeTestsAllAround(graph)).isLessThan(2 * planeTestsAllAround(cubesAt(positions)));
    }

    @ParameterizedTest(name = "heaps of {0}, {1} leaves a commit")
    @CsvSource({"1, 500", "1, 10000", "8, 10000"})
    void driftDoesNotWearTheTreeOut(int together, int perCommit) {
        double[] positions = scattered(together);
        double[] goals = scattered(together);
        SceneGraph graph = cubesAt(positions);
        for (int stepsLeft = 30; stepsLeft > 0; stepsLeft--) {
            for (int i = 0; i < positions.length; i++) {
                positions[i] += (goals[i] - positions[i]) / stepsLeft;
            }
            moveTo(graph, positions, perCommit);
        }

        assertThat(planeTestsAllAround(graph)).isLessThan(2 * planeTestsAllAround(cubesAt(positions)));
    }

    @Test
    void aRunOfLeavesFollowsEveryChangeAmongThem() {
        TestScene scene = new TestScene();
        SceneGraph graph = scene.graph;
        int parent = scene.add(SceneGraph.ROOT, Pose.IDENTITY, List.of());
        int[] leaves = IntStream.range(0, 4)
                .map(i -> graph.writer().create("leaf" + i, parent, Pose.IDENTITY, Cubes.UNIT))
                .toArray();
        Supplier<List<String>> listed = () -> {
            DrawItems seen = scene.look(TestScene.framed(9, 9)).items();
            return IntStream.range(0, seen.size())
                    .mapToObj(i -> seen.node(i) + (seen.part(i).geometry().equals(TestScene.BOX) ? "" : " round"))
                    .toList();
        };
        assertThat(listed.get()).hasSize(4);
        assertThat(graph.spatial().runs().leafRun(parent)).isEqualTo(4);

        graph.writer()
                .setComponents(leaves[1], Cubes.withMesh(new MeshRef.BuiltIn(new Shape(ShapeKind.SPHERE, Map.of()))));
        assertThat(listed.get()).containsExactlyInAnyOrder("leaf0", "leaf1 round", "leaf2", "leaf3");
        graph.writer().remove(leaves[3]);
        graph.writer().setComponents(leaves[1], Cubes.UNIT);
        assertThat(listed.get()).containsExactlyInAnyOrder("leaf0", "leaf1", "leaf2");
        graph.writer().create("below", leaves[2], Pose.IDENTITY, Cubes.UNIT);
        assertThat(listed.get()).containsExactlyInAnyOrder("leaf0", "leaf1", "leaf2", "below");
        graph.writer().remove(leaves[2]);
        graph.writer().setComponents(leaves[0], Components.NONE);
        assertThat(listed.get()).containsExactly("leaf1");
    }

    @ParameterizedTest(name = "{0} leaves move")
    @CsvSource({"100, 128", "10000, 4096"})
    void aWarmFrameAllocatesNothingForNodesOrItems(int movers, int bytesPerFrame) {
        double[] here = scattered(1);
        double[] there = Arrays.stream(here).map(value -> value + 0.25).toArray();
        SceneGraph graph = cubesAt(here);
        ViewCamera camera = camera(graph, 0);
        int[] nodes =
                IntStream.range(0, movers).map(i -> graph.find("n" + i * 3)).toArray();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        long[] bytes = new long[20];
        for (int frame = 0; frame < bytes.length; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            Cubes.setPoses(graph, nodes, frame % 2 == 0 ? there : here, null, null);
            graph.writer().commit(frame + 2);
            culler.cull(graph, 0, camera, List.of(), items);
            bytes[frame] = threads.getCurrentThreadAllocatedBytes() - before;
        }

        assertThat(items.size()).isGreaterThan(500);
        // The camera's Window and the batch's record are the only objects, until the JIT compiler does away with them.
        // Sharing a
        // large pass between threads takes a few more for each thread.
        assertThat(Arrays.stream(bytes).skip(10).sum()).isLessThanOrEqualTo(10L * bytesPerFrame);
    }
}
