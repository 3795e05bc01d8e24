package dev.diorama.geometry.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MeshLevelsIT {
    private final List<Runnable> queue = new ArrayList<>();
    private Mesh held;

    @Test
    void aMeshGetsItsLevelsThoughTheEqualOneThatAskedFirstIsGone() {
        held = ball(2);
        MeshLevels shared = MeshLevels.of(held, queue::add);
        Mesh second = ball(2);
        assertThat(MeshLevels.of(second, queue::add)).isSameAs(shared);

        dropHeldAndRunQueue();

        assertThat(shared.ifMade()).isNotEmpty().allMatch(level -> level.mesh().vertexCount() < second.vertexCount());
    }

    @Test
    void nothingIsMadeForAMeshThatIsGoneUntilAnEqualOneAsks() {
        held = ball(3);
        MeshLevels dropped = MeshLevels.of(held, queue::add);
        dropHeldAndRunQueue();
        assertThat(dropped.ifMade()).isEmpty();

        assertThat(MeshLevels.of(ball(3), queue::add)).isNotSameAs(dropped);
    }

    private static Mesh ball(double radius) {
        return new Shape(ShapeKind.SPHERE, Map.of("radius", List.of(radius)))
                .geometry(UpAxis.Y)
                .baked();
    }

    private void dropHeldAndRunQueue() {
        WeakReference<Mesh> mesh = new WeakReference<>(held);
        held = null;
        System.gc();
        assertThat(mesh.get()).isNull();
        assertThat(queue).hasSize(1);
        queue.remove(0).run();
    }
}
