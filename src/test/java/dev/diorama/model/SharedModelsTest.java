package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Limits;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SharedModelsTest {
    @TestFactory
    Stream<DynamicTest> modelsMatchTheirManifest() {
        return SharedModels.each(entry -> true, entry -> {
            Model model = Models.read(entry.bytes(), Limits.DEFAULT);

            assertThat(model.format().extension()).isEqualTo(entry.format());
            assertThat(model.triangles()).isEqualTo(entry.count("triangles"));
            assertThat(model.lines()).isEqualTo(entry.count("lines"));
            assertThat(model.points()).isEqualTo(entry.count("points"));
            Aabb bounds = entry.restsAsBound() ? model.bounds() : Posed.undeformedBounds(model);
            entry.assertBounds(xyz(bounds.min()), xyz(bounds.max()));
            entry.assertWorldMatrices(Posed.worldsByName(model, List.of(), 0)::get);
            for (SharedModels.Sample sample : entry.samples()) {
                sample.assertWorldMatrices(Posed.worldsByName(
                        model, model.animations().get(sample.animation()).channels(), sample.time())::get);
            }
            assertThat(model.warnings()).noneMatch(warning -> warning.contains("left out"));
        });
    }

    private static double[] xyz(Vec3 point) {
        return new double[] {point.x(), point.y(), point.z()};
    }
}
