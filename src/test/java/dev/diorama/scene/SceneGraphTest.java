package dev.diorama.scene;

import static dev.diorama.scene.SceneGraph.ROOT;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.view.TestScene;
import java.time.Instant;
import java.util.concurrent.FutureTask;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

class SceneGraphTest {
    private final TestScene scene = new TestScene();
    private final SceneGraph graph = scene.graph;

    private static Pose.Trs scaled(Vec3 position, double x, double y, double z) {
        return new Pose.Trs(position, Quat.IDENTITY, new Vec3(x, y, z));
    }

    private static MeshSource diagonal(double half) {
        return MeshSource.builder()
                .mode(MeshMode.LINES)
                .positions(new double[] {-half, -half, 0, half, half, 0})
                .build();
    }

    private long matricesFor(Runnable change) {
        graph.writer().commit(graph.revision() + 1);
        long before = graph.matricesComputed();
        change.run();
        graph.writer().commit(graph.revision() + 1);
        return graph.matricesComputed() - before;
    }

    private void addCubes(int parent, int count) {
        for (int i = 0; i < count; i++) {
            graph.writer().create(parent + "." + i, parent, at(i % 300, 0, i / 300.0), Cubes.UNIT);
        }
    }

    @Test
    void oneEditAmongManyLeavesRecomputesOneMatrix() {
        addCubes(ROOT, 100_000);
        int leaf = graph.find("0.777");

        assertThat(matricesFor(() -> graph.writer().setPose(leaf, at(0, 50, 0))))
                .isEqualTo(1);
        assertThat(graph.bounds(ROOT).max().y()).isEqualTo(50.5);
        assertThat(matricesFor(() -> graph.writer().reparent(leaf, graph.find("0.5"))))
                .isEqualTo(1);
        assertThat(matricesFor(() -> graph.writer().remove(leaf))).isZero();
        assertThat(graph.bounds(ROOT).max().y()).isEqualTo(0.5);
        assertThat(matricesFor(() -> graph.writer().create("new", ROOT, at(1, 2, 3), Cubes.UNIT)))
                .isEqualTo(1);
    }

    @Test
    void aParentAndItsChildMovedTogetherAreSweptOnce() {
        addCubes(ROOT, 1000);
        int parent = graph.find("0.1");
        addCubes(parent, 50);
        int child = graph.firstChild(parent);

        assertThat(matricesFor(() -> {
                    graph.writer().setPose(child, at(0, 1, 0));
                    graph.writer().setPose(parent, at(0, 2, 0));
                    graph.writer().setPose(child, at(0, 3, 0));
                }))
                .isEqualTo(51);
        assertThat(graph.world(child).m31()).isEqualTo(5);
    }

    @Test
    void aMeshEditGrowsTheBoundsOfAllItsUsersAndRecomputesNoMatrix() {
        graph.writer().setMesh("line", diagonal(1));
        Components line = Cubes.withMesh(new MeshRef.Stored("line"));
        int group = graph.writer().create("group", ROOT, at(10, 0, 0), Components.NONE);
        graph.writer().create("a", group, Pose.IDENTITY, line);
        graph.writer().create("b", ROOT, Pose.IDENTITY, line);

        assertThat(matricesFor(() -> graph.writer().setMesh("line", diagonal(6))))
                .isZero();
        assertThat(graph.bounds(group)).isEqualTo(new Aabb(new Vec3(4, -6, 0), new Vec3(16, 6, 0)));
        assertThat(graph.bounds(ROOT)).isEqualTo(new Aabb(new Vec3(-6, -6, 0), new Vec3(16, 6, 0)));
    }

    @Test
    void aChainOfTenThousandNeedsNoDeepStack() throws Exception {
        FutureTask<Void> task = new FutureTask<>(this::editADeepChain, null);
        new Thread(null, task, "small stack", 256 << 10).start();
        task.get();
    }

    private void editADeepChain() {
        int tip = ROOT;
        for (int i = 0; i < 10_000; i++) {
            tip = graph.writer().create("link" + i, tip, at(1, 0, 0), Cubes.UNIT);
        }
        int base = graph.find("link0");
        assertThat(scene.look(TestScene.framed(64, 64)).items().size()).isEqualTo(10_000);

        graph.writer().setPose(base, at(1, 7, 0));
        assertThat(worldPose(tip).trs().position()).isEqualTo(new Vec3(10_000, 7, 0));
        assertThat(graph.writer().reparent(graph.find("link4000"), ROOT)).isEqualTo(6000);
        graph.writer().remove(base);
        graph.writer().rollback();
        assertThat(graph.bounds(base).max()).isEqualTo(new Vec3(10_000.5, 0.5, 0.5));

        // So many climbs of this length that the pass gives them up for one sweep.
        for (int i = 9000; i < 10_000; i++) {
            graph.writer().setComponents(graph.find("link" + i), Components.NONE);
        }
        graph.writer().setPose(tip, at(0, 0, 0));
        graph.writer().commit(2);
        Invariants.check(graph);
        assertThat(graph.bounds(base).max().x()).isEqualTo(9000.5);

        graph.writer().remove(base);
        graph.writer().commit(3);
        Invariants.check(graph);
        assertThat(graph.bounds(ROOT)).isNull();
    }

    @Test
    void aStretchedParentShearsItsChildButDoesNotTurnIt() {
        int parent = graph.writer().create("parent", ROOT, scaled(Vec3.ZERO, 4, 1, 1), Components.NONE);
        Quat turn = Quat.of(new Quaterniond().rotationZ(Math.toRadians(30)));
        int child = graph.writer().create("child", parent, new Pose.Trs(Vec3.ZERO, turn, Vec3.ONE), Components.NONE);

        WorldPose pose = worldPose(child);
        assertThat(pose.trs().rotation().z()).isCloseTo(0.25882, within(1e-5));
        assertThat(pose.exact()).isFalse();
        assertThat(graph.world(child).m00()).isCloseTo(3.4641, within(1e-4));
        assertThat(worldPose(parent).exact()).isTrue();
    }

    @Test
    void aCollapsedParentLosesNothing() {
        int parent = graph.writer().create("parent", ROOT, scaled(new Vec3(1, 2, 3), 0, 0, 0), Components.NONE);
        int child = graph.writer().create("child", parent, at(7, 0, 0), Cubes.UNIT);
        assertThat(worldPose(child).trs().position()).isEqualTo(new Vec3(1, 2, 3));

        graph.writer().setPose(parent, at(1, 2, 3));
        assertThat(worldPose(child).trs().position()).isEqualTo(new Vec3(8, 2, 3));
    }

    @Test
    void scalesThatMultiplyPastTheLimitAreRefusedByName() {
        int parent = graph.writer().create("parent", ROOT, scaled(Vec3.ZERO, 1e29, 1e29, 1e29), Components.NONE);
        int child = graph.writer().create("child", parent, scaled(Vec3.ZERO, 9, 9, 9), Cubes.UNIT);
        graph.writer().commit(1);

        graph.writer().setPose(child, scaled(Vec3.ZERO, 11, 1, 1));
        assertThatThrownBy(() -> graph.writer().commit(2))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("'child'");
        graph.writer().rollback();
        assertThat(graph.world(child).m00()).isEqualTo(9 * 1e29);
        assertThat(graph.revision()).isEqualTo(1);
    }

    @Test
    void rollbackRestoresSettingsAndMeshes() {
        SceneClock clock = graph.clock();
        graph.writer().setDisplay(Display.DEFAULT.withBackground(Background.of(Color.WHITE)));
        graph.writer().setClock(new SceneClock(5, 2, Instant.EPOCH));
        graph.writer().setMesh("line", diagonal(1));
        graph.writer().rollback();

        assertThat(graph.display()).isEqualTo(Display.DEFAULT);
        assertThat(graph.clock()).isEqualTo(clock);
        assertThat(graph.meshes()).isEmpty();
    }

    private WorldPose worldPose(int node) {
        return WorldPose.of(graph.world(node), graph.spatial().worldRotation(node));
    }

    @Test
    void aHashIsStoredUntilItsLastMeshGoes() {
        String hash = diagonal(1).mesh().hash();
        graph.writer().setMesh("one", diagonal(1));
        graph.writer().setMesh("two", diagonal(1));
        graph.writer().setMesh("one", diagonal(2));
        graph.writer().commit(1);
        assertThat(graph.storesMesh(hash)).isTrue();
        graph.writer().setMesh("two", null);
        assertThat(graph.storesMesh(hash)).isFalse();
        graph.writer().rollback();
        assertThat(graph.storesMesh(hash)).isTrue();
    }
}
