package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SharedModelsTest {
    @TestFactory
    Stream<DynamicTest> plainModelsMatchTheirManifest() {
        return SharedModels.eachPlainGlb(entry -> {
            Model model = GlbReader.read(entry.bytes(), Limits.DEFAULT);

            assertThat(model.triangles()).isEqualTo(entry.count("triangles"));
            assertThat(model.lines()).isEqualTo(entry.count("lines"));
            assertThat(model.points()).isEqualTo(entry.count("points"));
            entry.assertBounds(xyz(model.bounds().min()), xyz(model.bounds().max()));
            entry.assertWorldMatrices(worldMatrices(model)::get);
            assertThat(model.warnings()).noneMatch(warning -> warning.contains("left out"));
        });
    }

    @TestFactory
    Stream<DynamicTest> otherModelsLoadWithAWarningOrNameWhatTheyRequire() {
        return SharedModels.eachGlb(entry -> !entry.isPlain(), entry -> {
            if (entry.requiredExtensions().isEmpty()) {
                Model model = GlbReader.read(entry.bytes(), Limits.DEFAULT);
                assertThat(model.triangles()).isPositive();
                assertThat(model.warnings()).anyMatch(text -> text.matches("(Skins|Morph|GPU inst).*"));
                entry.assertWorldMatrices(worldMatrices(model)::get);
            } else {
                assertThatThrownBy(() -> GlbReader.read(entry.bytes(), Limits.DEFAULT))
                        .isInstanceOf(Refusal.class)
                        .hasMessageContaining(entry.requiredExtensions()
                                .get(entry.requiredExtensions().size() - 1));
            }
        });
    }

    private static Map<String, double[]> worldMatrices(Model model) {
        Map<Integer, Matrix4d> byIndex = new HashMap<>(Map.of(-1, new Matrix4d()));
        Map<String, double[]> byName = new HashMap<>();
        for (Model.Node node : model.nodes()) {
            Matrix4d world =
                    new Matrix4d(byIndex.get(node.parent())).mul(node.pose().toMatrix());
            byIndex.put(node.index(), world);
            byName.put(node.name(), world.get(new double[16]));
        }
        return byName;
    }

    private static double[] xyz(Vec3 point) {
        return new double[] {point.x(), point.y(), point.z()};
    }
}
