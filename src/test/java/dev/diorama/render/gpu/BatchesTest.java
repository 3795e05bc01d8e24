package dev.diorama.render.gpu;

import static dev.diorama.render.Studio.scaled;
import static dev.diorama.render.Studio.shape;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.render.Paint;
import dev.diorama.render.Studio;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BatchesTest {
    @Test
    void boxesOfAnyColorAndSizeAreOneDrawCall() {
        Random random = new Random(1);
        Studio studio = new Studio();
        for (int i = 0; i < 10_000; i++) {
            Shape box = new Shape(ShapeKind.BOX, Map.of("size", List.of(0.1 + random.nextDouble(), 1.0, 0.5)));
            Paint paint = Paint.lit(Color.linear(random.nextDouble(), 0, 0, 1)).metal(random.nextDouble());
            studio.add(at(random.nextDouble(), 0, 0), box.geometry(UpAxis.Y), paint);
        }

        assertThat(callSizes(studio)).containsExactly(10_000);
    }

    @Test
    void opaqueItemsShareACallWhateverLiesBetweenThem() {
        Studio studio = new Studio();
        for (int i = 0; i < 3; i++) {
            studio.add(Pose.IDENTITY, shape(ShapeKind.BOX), Paint.lit("#ffffff"));
            studio.add(scaled(-1, 1, 1), shape(ShapeKind.BOX), Paint.lit("#ffffff"));
            studio.add(Pose.IDENTITY, shape(ShapeKind.CONE), Paint.lit("#ffffff"));
        }

        assertThat(callSizes(studio)).containsExactly(3, 3, 3);
    }

    @Test
    void blendedItemsShareACallOnlyWithTheirNeighboursInDepth() {
        Paint glass = Paint.lit("#ffffff").alpha(AlphaMode.BLEND, 0.5);
        Studio studio = new Studio()
                .add(at(0, 0, 3), shape(ShapeKind.BOX), glass)
                .add(at(0, 0, 0), shape(ShapeKind.BOX), glass)
                .add(at(0, 0, 2), shape(ShapeKind.CONE), glass)
                .add(at(0, 0, 1), shape(ShapeKind.BOX), glass);

        assertThat(callSizes(studio)).containsExactly(2, 1, 1);
    }

    @Test
    void aWireframeHasEachSharedEdgeOnce() {
        assertThat(MeshArrays.edges(IntBuffer.wrap(new int[] {0, 1, 2, 0, 2, 3})))
                .isEqualTo(IntBuffer.wrap(new int[] {0, 1, 0, 2, 0, 3, 1, 2, 2, 3}));
    }

    private static List<Integer> callSizes(Studio studio) {
        return Batches.of(studio.list(), Batches.Choice.NONE).calls().stream()
                .map(call -> call.items().size())
                .toList();
    }
}
