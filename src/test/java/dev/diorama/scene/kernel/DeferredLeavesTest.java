package dev.diorama.scene.kernel;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.animation.Controller;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.query.Hit;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Rays;
import dev.diorama.query.SceneCaster;
import dev.diorama.query.Scope;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.Invariants;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.view.TestScene;
import dev.diorama.view.Viewer;
import dev.diorama.view.list.DrawItems;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

/** A graph whose leaves are deferred, beside one that got the same poses in one move. */
class DeferredLeavesTest {
    private static final int NODES = 1200;

    private final SceneGraph deferred = scene();
    private final SceneGraph eager = scene();

    DeferredLeavesTest() {
        moveAll(deferred, 1);
        moveAll(deferred, 2);
        moveAll(eager, 2);
    }

    /** Leaves at the top level, under one wide parent, and in fives. */
    private static SceneGraph scene() {
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        for (int i = 0; i < NODES; i++) {
            int parent =
                    i <= 100 ? ROOT : i < 300 ? graph.find("n100") : i % 6 == 0 ? ROOT : graph.find("n" + i / 6 * 6);
            graph.writer().create("n" + i, parent, Pose.IDENTITY, Cubes.UNIT);
        }
        graph.writer().commit(1);
        return graph;
    }

    private static void moveAll(SceneGraph graph, int seed) {
        Random random = new Random(seed);
        double[] rotations = IntStream.range(0, NODES)
                .mapToObj(i ->
                        new Quaterniond().rotateXYZ(random.nextDouble(6), random.nextDouble(6), random.nextDouble(6)))
                .flatMapToDouble(q -> DoubleStream.of(q.x, q.y, q.z, q.w))
                .toArray();
        double[] positions = random.doubles(3L * NODES, -20, 20).toArray();
        double[] scales = random.doubles(3L * NODES, -2, 2).toArray();
        Cubes.setPoses(graph, IntStream.rangeClosed(1, NODES).toArray(), positions, rotations, scales);
        commit(graph);
    }

    private static void commit(SceneGraph graph) {
        graph.writer().commit(graph.revision() + 1);
    }

    private void editBoth(Consumer<SceneGraph> edit) {
        for (SceneGraph graph : List.of(deferred, eager)) {
            edit.accept(graph);
            commit(graph);
        }
    }

    /** Each node's matrix and bounds, each leaf's box, a draw list and some rays' hits. */
    private static List<Object> allThatIsRead(SceneGraph graph, double time) {
        List<Object> read = new ArrayList<>();
        SpatialIndex index = graph.at(time);
        double[] box = new double[Boxes.STRIDE];
        for (int node = index.firstChild(ROOT); node != NONE; node = index.next(node, ROOT)) {
            index.subtreeBox(node, box, 0);
            read.add(index.firstChild(node) == NONE ? Boxes.toAabb(box, 0) : null);
            read.add(index.worldMatrix(node));
            read.add(index.bounds(node));
        }
        DrawItems items = new Viewer()
                .drawList(
                        graph,
                        time,
                        TestScene.from(Vec3.ZERO, Vec3.ONE, new Camera.Perspective(60), 25, 25),
                        new DrawItems())
                .items();
        assertThat(items.size()).isBetween(NODES / 50, NODES / 2);
        read.add(IntStream.range(0, items.size())
                .boxed()
                .collect(Collectors.toMap(items::key, item -> items.world(item, new Matrix4d()))));
        double[] rays = new Random(3).doubles(100L * Rays.STRIDE, 1, 2).toArray();
        for (int ray = 0; ray < 100; ray++) {
            rays[ray * Rays.STRIDE + 6] = Double.POSITIVE_INFINITY;
        }
        SceneCaster caster = new SceneCaster(
                new Scope(graph, time, Selection.SENSED, false, new QueryLimits(100, 100, Duration.ofDays(1))),
                new Rays(rays, false, Rays.DEFAULT_TOLERANCE));
        List<Hit> hits = IntStream.range(0, 100)
                .mapToObj(caster::cast)
                .flatMap(List::stream)
                .toList();
        assertThat(hits).isNotEmpty();
        read.add(hits);
        return read;
    }

    private void assertBothReadAlike(double time) {
        Invariants.check(deferred);
        assertThat(allThatIsRead(deferred, time)).isEqualTo(allThatIsRead(eager, time));
    }

    @Test
    void aSecondMoveOfAllComputesNoLeafsMatrixAndChangesNothingThatIsRead() {
        assertThat(deferred.matricesComputed() - eager.matricesComputed()).isEqualTo(151);
        assertBothReadAlike(0);
    }

    @Test
    void aLeafGetsItsMatrixWhenItGetsAChildOrIsHidden() {
        Components.Builder hidden = Cubes.UNIT.toBuilder();
        hidden.visible = false;
        editBoth(graph -> {
            graph.writer().create("child", graph.find("n7"), TestScene.at(1, 2, 3), Cubes.UNIT);
            graph.writer().reparent(graph.find("n8"), graph.find("n301"));
            graph.writer().setComponents(graph.find("n306"), hidden.build());
        });

        assertThat(Invariants.defersLeaves(deferred)).isTrue();
        assertBothReadAlike(0);
    }

    @Test
    void animationCarriesDeferredLeaves() {
        Components.Builder spinning = Cubes.UNIT.toBuilder();
        spinning.set(Controllers.TYPE, List.of(new Controller(new Controller.Spin(new Vec3(0, 1, 0), 90), 1, 0)));
        editBoth(graph -> Stream.of("n7", "n150", "n306", "n313")
                .forEach(id -> graph.writer().setComponents(graph.find(id), spinning.build())));

        assertBothReadAlike(0.3);
    }

    @Test
    void theMatricesComeBackOnceOnlyFewNodesMove() {
        for (int step = 1; step <= 16; step++) {
            assertThat(Invariants.defersLeaves(deferred)).isTrue();
            Pose pose = TestScene.at(step, 0, 0);
            editBoth(graph -> graph.writer().setPose(graph.find("n301"), pose));
        }

        assertThat(Invariants.defersLeaves(deferred)).isFalse();
        assertBothReadAlike(0);
    }

    @Test
    void leavesThatViewsListAreNotDeferred() {
        new Viewer().drawList(deferred, 0, TestScene.framed(9, 9), new DrawItems());
        moveAll(deferred, 3);
        assertThat(Invariants.defersLeaves(deferred)).isFalse();

        moveAll(deferred, 4);
        assertThat(Invariants.defersLeaves(deferred)).isTrue();
    }

    @Test
    void aLeafThatWouldOverflowIsRefusedAndTheMoveUndone() {
        double[] scales = DoubleStream.generate(() -> 1e20).limit(3L * NODES).toArray();
        Cubes.setPoses(deferred, IntStream.rangeClosed(1, NODES).toArray(), new double[3 * NODES], null, scales);

        assertThatThrownBy(() -> commit(deferred)).hasMessageContaining("world matrix of node");
        deferred.writer().rollback();
        assertBothReadAlike(0);
    }
}
