package dev.diorama.web.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Vec3;
import dev.diorama.scene.Camera;
import dev.diorama.scene.Components;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.view.DrawItems;
import dev.diorama.view.TestScene;
import dev.diorama.view.Viewer;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ItemDiffTest {
    private final SceneGraph graph = new SceneGraph(Instant.EPOCH);

    private DrawItems look() {
        graph.commit(graph.revision() + 1);
        var view = TestScene.from(new Vec3(0, 0, 2000), Vec3.ZERO, Camera.Perspective.DEFAULT, 100, 100);
        return new Viewer().look(graph, 0, view, new DrawItems()).items();
    }

    @Test
    void itemsWhoseNodesOnlyGotNewSlotsAreNotSentAgain() {
        for (int i = 0; i < 100; i++) {
            graph.create("cube" + i, SceneGraph.ROOT, TestScene.at(i * 37 % 100, 0, 0), Cubes.UNIT);
        }
        DrawItems before = look();
        for (int i = 0; i < 5000; i++) {
            graph.create("empty" + i, SceneGraph.ROOT, Pose.IDENTITY, Components.NONE);
        }
        graph.setPose(graph.find("cube5"), TestScene.at(0, 9, 0));
        DrawItems after = look();
        assertThat(graph.numbering()).isPositive();

        ItemDiff diff = new ItemDiff();
        diff.compare(before, after);
        assertThat(after.size()).isEqualTo(100);
        assertThat(diff.removed.toIntArray()).isEmpty();
        assertThat(diff.changed.intStream().mapToObj(after::node)).containsExactly("cube5");
    }
}
