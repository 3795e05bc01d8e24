package dev.diorama.view.occlusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Material;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.view.TestScene;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnBoundsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 10, 2000})
    void holdsJustTheVisibleBoxesOfATurnedAndMirroredRoomFarOut(int count) {
        Random random = new Random(count);
        TestScene scene = new TestScene();
        Pose far = new Pose.Trs(new Vec3(5e5, 6e6, 30), Quat.normalized(1, 2, 3, 4), new Vec3(-2, 1, 0.5));
        int room = scene.add(SceneGraph.ROOT, far, List.of());
        int shelf = scene.add(room, Pose.IDENTITY, List.of());
        int hidden = scene.add("hidden", room, Pose.IDENTITY, own -> own.visible = false);
        scene.addBox(hidden, Vec3.ZERO, new Vec3(99, 99, 99), Material.PLAIN);
        double[] expected = Boxes.newEmpty();
        for (int i = 0; i < count; i++) {
            Vec3 center = Vec3.of(new Vector3d(random.doubles(3, -9, 9).toArray()));
            double side = random.nextDouble(0.1, 2);
            scene.addBox(i % 2 == 0 ? shelf : room, center, new Vec3(side, side, side), Material.PLAIN);
            Aabb box = new Aabb(center, center).grown(side / 2);
            Boxes.include(expected, 0, Boxes.of(box.min(), box.max()), 0);
        }
        scene.graph.writer().commit(1);
        SpatialIndex index = scene.graph.at(0);

        assertThat(OwnBounds.around(index, room, index.worldMatrix(room).invertAffine()))
                .containsExactly(expected, within(1e-6));
    }
}
