package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.scene.component.Camera;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class GlbReaderTest {
    static Model read(TestGlb glb) {
        return Models.read(glb.bytes(), Limits.DEFAULT);
    }

    @Test
    void tellsAGlbByItsFirstBytes() {
        assertThat(Models.recognises(TestGlb.triangle().bytes())).isTrue();
        assertThat(Models.recognises("glT".getBytes(ISO_8859_1))).isFalse();
        assertThat(Models.recognises("hello".getBytes(ISO_8859_1))).isFalse();
    }

    @Test
    void readsAHierarchyAndCountsASharedMeshForEachNode() {
        Model model = read(TestGlb.textured());

        assertThat(model.nodes())
                .extracting(Model.Node::index, Model.Node::parent, Model.Node::name)
                .containsExactly(tuple(0, -1, "stand"), tuple(1, 0, "left"), tuple(2, 0, "right"));
        assertThat(model.nodes().get(1).parts())
                .hasSize(1)
                .isSameAs(model.nodes().get(2).parts());
        assertThat(model.triangles()).isEqualTo(4);
        assertThat(model.bounds()).isEqualTo(new Aabb(new Vec3(-1.5, 0.5, 0), new Vec3(1.5, 1.5, 0)));
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void putsParentsFirstAndSiblingsInTheFilesOrder() {
        Model model = read(TestGlb.triangle()
                .set("/nodes", "[{mesh: 0}, {}, {children: [3, 0]}, {children: [4]}, {}]")
                .set("/scenes", "[{nodes: [2, 1]}]"));

        assertThat(model.nodes()).extracting(Model.Node::index).containsExactly(2, 3, 4, 0, 1);
    }

    @Test
    void keepsMapCoordinatesAndShearAsDoubles() {
        Model model = read(TestGlb.triangle().set("/nodes", """
                        [{translation: [500000.01, 6200000.1, 0], children: [1]},
                         {mesh: 0, matrix: [1,0,0,0, 0.1,1,0,0, 0,0,1,0, 0,0,6378137.001,1]}]"""));

        assertThat(model.bounds().min()).isEqualTo(new Vec3(500000.01, 6200000.1, 6378137.001));
        assertThat(((Pose.Affine) model.nodes().get(1).pose()).yAxis()).isEqualTo(new Vec3(0.1, 1, 0));
    }

    @Test
    void boundsHoldTheTurnedVerticesAndNotTheirTurnedBox() {
        Model model = read(TestGlb.triangle().set("/nodes/0/rotation", "[0, 0, 0.41421356237309503, 1]"));

        assertThat(model.bounds().max().y()).isCloseTo(Math.sqrt(0.5), within(1e-12));
    }

    @Test
    void readsAChainAsDeepAsTheLimit() {
        TestGlb glb = TestGlb.triangle();
        int top = 0;
        while (top < Limits.DEFAULT.hierarchyDepth() - 1) {
            top = glb.add("nodes", "{translation: [1, 0, 0], children: [" + top + "]}");
        }

        assertThat(read(glb.set("/scenes/0/nodes/0", "" + top)).bounds().max().x())
                .isEqualTo(10_000);
    }

    @Test
    void showsTheDefaultSceneOrElseTheFirstWithNodes() {
        TestGlb glb = TestGlb.triangle()
                .set("/nodes", "[{mesh: 0}, {mesh: 0}]")
                .set("/scenes", "[{}, {nodes: [1]}, {nodes: [0]}]");

        assertThat(read(glb.set("/scene", "2")).nodes())
                .extracting(Model.Node::index)
                .containsExactly(0);
        assertThat(read(glb.remove("/scene")).nodes())
                .extracting(Model.Node::index)
                .containsExactly(1);
        assertThat(read(glb).warnings()).singleElement().asString().contains("only scenes[1]");
    }

    @Test
    void showsAllRootsWithoutScenesAndAllMeshesWithoutNodes() {
        TestGlb glb = TestGlb.textured().remove("/scene").remove("/scenes");

        assertThat(read(glb).triangles()).isEqualTo(4);
        assertThat(read(glb.remove("/nodes")).triangles()).isEqualTo(2);
        assertThat(read(glb.remove("/meshes")).warnings()).containsExactly("The model has nothing to draw.");
        assertThat(read(glb).bounds()).isNull();
    }

    @Test
    void takesASceneThatListsInnerNodes() {
        assertThat(read(TestGlb.textured().set("/scenes/0/nodes", "[2, 0, 1, 0]")))
                .isEqualTo(read(TestGlb.textured()));
        assertThat(read(TestGlb.textured().set("/scenes/0/nodes", "[2]")).nodes())
                .extracting(Model.Node::index, Model.Node::parent)
                .containsExactly(tuple(2, -1));
    }

    @Test
    void readsCamerasAndLeavesOutOneThatSeesNothing() {
        Model model = read(TestGlb.triangle()
                .set("/cameras", """
                        [{type: 'perspective', perspective: {yfov: 1.5707963267948966, znear: 0.1}},
                         {type: 'orthographic', orthographic: {xmag: 1, ymag: 2, znear: 0, zfar: 9}},
                         {type: 'perspective', perspective: {yfov: 0, znear: 1}}]""")
                .set("/nodes", "[{mesh: 0, camera: 0, children: [1, 2]}, {camera: 1}, {camera: 2}]"));

        assertThat(model.nodes())
                .extracting(Model.Node::camera)
                .containsExactly(
                        new Camera(new Camera.Perspective(90), 0.1, null, false),
                        new Camera(new Camera.Orthographic(4), null, 9.0, false),
                        null);
        assertThat(model.warnings()).singleElement().asString().contains("cameras[2]");
    }

    @Test
    void warnsOfAnUnknownOptionalExtension() {
        Model model = read(TestGlb.triangle().set("/extensionsUsed", "['ACME_sparkle', 'KHR_texture_transform']"));

        assertThat(model.warnings()).containsExactly("The extension 'ACME_sparkle' is ignored.");
    }

    @Test
    void keepsWarningsFew() {
        Model model = read(TestGlb.triangle().set("/meshes/0/primitives", "[" + "{},".repeat(999) + "{}]"));

        assertThat(model.warnings()).hasSize(51).endsWith("Further warnings are left out.");
    }

    @Test
    void takesJsonAsExportersWriteIt() {
        TestGlb glb = TestGlb.triangle();
        String json = glb.json()
                .toString()
                .replace("triangle", "tri\u00e1ngulo")
                .replace("\"count\":3", "\"count\":3.0,\"min\":[NaN]");
        String padded = "\u00ef\u00bb\u00bf" + json;
        byte[] file = glb.withJson(Arrays.copyOf(padded.getBytes(ISO_8859_1), (padded.length() / 4 + 1) * 4));

        Model model = Models.read(Arrays.copyOf(file, file.length + 5), Limits.DEFAULT);

        assertThat(model.triangles()).isEqualTo(1);
        assertThat(model.nodes().get(0).name()).endsWith("ngulo");
    }
}
