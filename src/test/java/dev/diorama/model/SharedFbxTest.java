package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Files from Maya, 3ds Max and Blender. They lie outside the project, and these tests skip without them. */
class SharedFbxTest {
    private static final Path FOLDER = Path.of("../shared");

    private static byte[] file(String path) throws IOException {
        assumeTrue(Files.exists(FOLDER.resolve(path)), "Skipped: there is no " + FOLDER.resolve(path));
        return Files.readAllBytes(FOLDER.resolve(path));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void eachHasTheBoundsOfTheManifest(int index) throws IOException {
        JsonNode entry = JsonMapper.shared().readTree(file("fbx/manifest.json")).get(index);
        Model model = read(file(entry.get("path").asString().replace("data/", "fbx/")));
        // The clip of this one starts at frame 1.
        int first = entry.get("path").asString().contains("pivot_offset") ? 1 : 0;
        Shown shown = entry.has("frameAt24Hz")
                ? Shown.at(model, (entry.get("frameAt24Hz").asInt() - first) / 24.0)
                : Shown.atRest(model);
        shown.assertBounds(
                3e-5,
                entry.get("bounds")
                        .valueStream()
                        .mapToDouble(JsonNode::asDouble)
                        .toArray());
        assertThat(model.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"blender_293_half_skinned", "blender_331_static_blend_shape"})
    void eachRestsAsTheObjBesideIt(String name) throws IOException {
        Shown.atRest(read(file("fbx/" + name + "_7400_binary.fbx")))
                .assertVertices(
                        1e-4, Shown.atRest(read(file("fbx/" + name + ".obj"))).vertices());
    }

    @Test
    void hiddenNodesAndCoarserLevelsAreNotShown() throws IOException {
        assertThat(Shown.atRest(read(file("fbx/maya_cube_hidden_7500_binary.fbx")))
                        .vertices())
                .isEmpty();
        assertThat(read(file("inputs/fbx-hidden.fbx")).nodes())
                .anyMatch(node -> !node.notes().visible());
        assertThat(read(file("fbx/maya_lod_group_7500_binary.fbx")).nodes())
                .filteredOn(
                        node -> node.name().matches("LOD_\\d") && node.notes().visible())
                .extracting(Model.Node::name)
                .containsExactly("LOD_0", "LOD_1");
    }

    @Test
    void theSmallCasesAreRight() throws IOException {
        Shown.at(read(file("inputs/fbx-door-pivot.fbx")), 1).assertBounds(1e-6, 3, 0, -1, 3, 2, 0);
        Shown.atRest(read(file("inputs/fbx-geometric-child.fbx"))).assertBounds(1e-6, 0, 0, 0, 6, 2, 0);
        Model cameras = read(file("inputs/dae-two-cameras-one-name.dae"));
        assertThat(cameras.triangles()).isEqualTo(2);
        assertThat(cameras.nodes()).filteredOn(node -> node.camera() != null).hasSize(2);
        byte[] old = file("fbx/maya_cube_6100_binary.fbx");
        assertInvalid(() -> read(old), "FBX before version 7 is not read");
    }
}
