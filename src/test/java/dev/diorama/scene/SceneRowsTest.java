package dev.diorama.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.scene.component.Components;
import java.time.Instant;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

class SceneRowsTest {
    @Test
    void aCopyIsUntouchedByWhatHappensToTheScene() {
        Pose sheared = Pose.Affine.of(new Matrix4d().m10(0.5));
        Pose raised = new Pose.Trs(new Vec3(0, 1, 0), Quat.IDENTITY, Vec3.ONE);
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        int child = graph.writer().create("child", SceneGraph.ROOT, sheared, Cubes.UNIT);
        graph.writer().commit(1);
        int parent = graph.writer().create("parent", SceneGraph.ROOT, raised, Components.NONE);
        graph.writer().reparent(child, parent);
        graph.writer().commit(2);

        SceneRows copy = graph.copyRows(new SceneRows.Room(1));
        Cubes.setPoses(graph, new int[] {parent}, new double[] {7, 7, 7}, null, null);
        graph.writer().remove(child);
        graph.writer().setMesh("mesh", MeshSource.builder().build());
        graph.writer().commit(3);
        graph.writer().create("in the child's slot", SceneGraph.ROOT, Pose.IDENTITY, Components.NONE);
        graph.writer().commit(4);

        assertThat(copy.revision).isEqualTo(2);
        assertThat(copy.meshes).isEmpty();
        assertThat(IntStream.range(0, copy.nodeCount()).mapToObj(copy::node))
                .containsExactly(
                        new SceneRows.Node("parent", null, raised, Components.NONE, 1, 2),
                        new SceneRows.Node("child", "parent", sheared, Cubes.UNIT, 0, 2));
    }
}
