package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SharedModelsTest {
    /** SharedModelsIT checks all else. A manifest's bounds leave skins out, which no route does. */
    @TestFactory
    Stream<DynamicTest> aModelThatItsSkinsMoveAtRestHasTheManifestsBoundsWithoutThem() {
        return SharedModels.each(entry -> !entry.restsAsBound(), entry -> {
            Model model = Models.read(entry.bytes(), Limits.DEFAULT);
            Aabb bounds = Posed.undeformedBounds(model);
            entry.assertBounds(xyz(bounds.min()), xyz(bounds.max()));
            assertThat(model.bounds()).isNotEqualTo(bounds);
        });
    }

    private static double[] xyz(Vec3 point) {
        return new double[] {point.x(), point.y(), point.z()};
    }
}
