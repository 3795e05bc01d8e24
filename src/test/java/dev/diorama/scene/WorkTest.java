package dev.diorama.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.animation.Controller;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.view.TestScene;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What moves and controllers cost, counted. */
class WorkTest {
    private final SceneGraph graph = new SceneGraph(Instant.EPOCH);

    private int chain(String name, int parent, int links) {
        int node = parent;
        for (int i = 0; i < links; i++) {
            node = graph.writer().create(name + i, node, Pose.IDENTITY, Components.NONE);
        }
        return node;
    }

    private long levelsClimbedByMoving(int node, double x) {
        graph.writer().commit(graph.revision() + 1);
        long before = graph.levelsClimbed();
        graph.writer().setPose(node, TestScene.at(x, 0, 0));
        graph.writer().commit(graph.revision() + 1);
        return graph.levelsClimbed() - before;
    }

    @Test
    void aClimbEndsAtTheFirstBoxThatStaysAsItWas() {
        int room = chain("above", SceneGraph.ROOT, 50);
        graph.writer().create("west", room, TestScene.at(-5, 0, 0), Cubes.UNIT);
        graph.writer().create("east", room, TestScene.at(5, 0, 0), Cubes.UNIT);
        int leaf = graph.writer().create("leaf", chain("below", room, 2), Pose.IDENTITY, Cubes.UNIT);
        assertThat(levelsClimbedByMoving(leaf, 4)).isEqualTo(3);

        assertThat(levelsClimbedByMoving(leaf, 40)).isEqualTo(53);
        assertThat(graph.bounds(SceneGraph.ROOT).max().x()).isEqualTo(40.5);
    }

    @Test
    void timeChangesNothingInTheGraphAndIsWorkedOutOnceForAllReaders() {
        Components.Builder spinning = Components.NONE.toBuilder();
        spinning.set(Controllers.TYPE, List.of(new Controller(new Controller.Spin(new Vec3(0, 1, 0), 90), 1, 0)));
        int arm = graph.writer().create("arm", SceneGraph.ROOT, Pose.IDENTITY, spinning.build());
        int tip = graph.writer().create("tip", chain("link", arm, 9_000), TestScene.at(1, 0, 0), Cubes.UNIT);
        graph.writer().commit(1);
        long computed = graph.matricesComputed();

        assertThat(graph.at(1).worldPosition(tip).z()).isCloseTo(-1, within(1e-12));
        assertThat(new Posing(graph, 1).world(tip).m32()).isCloseTo(-1, within(1e-12));
        assertThat(graph.at(1)).isSameAs(graph.at(1)).isNotSameAs(graph.at(2));
        assertThat(graph.world(tip).m30()).isEqualTo(1);
        assertThat(graph.matricesComputed()).isEqualTo(computed);
    }
}
