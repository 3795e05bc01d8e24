package dev.diorama.model;

import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.mesh;
import static dev.diorama.model.Reading.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Camera;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ColladaTest {
    private static final String OPTICS = """
            <library_cameras>
              <camera id="wide"><optics><technique_common><perspective>
                <xfov>90</xfov><aspect_ratio>2</aspect_ratio><znear>50</znear><zfar>1000</zfar>
              </perspective></technique_common></optics></camera>
              <camera id="tall"><optics><technique_common><perspective><yfov>30</yfov></perspective></technique_common></optics></camera>
              <camera id="plan"><optics><technique_common><orthographic><ymag>200</ymag></orthographic></technique_common></optics></camera>
            </library_cameras>
            <library_lights>
              <light id="lamp"><technique_common><spot><color>2 0 0</color><constant_attenuation>0</constant_attenuation>
                <quadratic_attenuation>0.0001</quadratic_attenuation><falloff_angle>60</falloff_angle></spot></technique_common></light>
              <light id="fill"><technique_common><ambient><color>1 1 1</color></ambient></technique_common></light>
            </library_lights>
            <library_nodes><node id="fixture"><instance_light url="#lamp"></instance_light></node></library_nodes>
            """;

    private static String with(String libraries, String nodes) {
        return TestFiles.COLLADA
                .replace("<library_visual_scenes>", libraries + "<library_visual_scenes>")
                .replace("</visual_scene>", nodes + "</visual_scene>");
    }

    private static Model readPainted(String text) {
        return read(new TestZip().with("a.dae", text).with("paint.png", TestFiles.PAINT));
    }

    private static String coloured(String color) {
        return TestFiles.COLLADA
                .replace("<vertices", """
                        <source id="rgb"><float_array id="c" count="12">%s</float_array><technique_common>
                          <accessor source="#c" count="4" stride="3">
                            <param name="R" type="float"/><param name="G" type="float"/><param name="B" type="float"/>
                          </accessor></technique_common></source><vertices""".formatted((color + " ").repeat(4)))
                .replace("<vcount>", "<input semantic=\"COLOR\" source=\"#rgb\" offset=\"0\"/><vcount>");
    }

    @Test
    void camerasOfEveryKindAreKeptThoughTheyHaveOneName() {
        Model model = readPainted(with(OPTICS, """
                <node id="k"><instance_camera url="#wide"/></node>
                <node id="k"><instance_camera url="#tall"/></node>
                <node id="k"><instance_camera url="#plan"/></node>"""));
        List<Camera> cameras = model.nodes().stream()
                .map(Model.Node::camera)
                .filter(Objects::nonNull)
                .toList();
        assertThat(((Camera.Perspective) cameras.get(0).lens()).fovYDeg()).isCloseTo(53.13, within(0.01));
        assertThat(cameras.get(0)).extracting(Camera::near, Camera::far).containsExactly(0.5, 10.0);
        assertThat(((Camera.Perspective) cameras.get(1).lens()).fovYDeg()).isCloseTo(30, within(0.01));
        assertThat(cameras.get(2).lens()).isEqualTo(new Camera.Orthographic(4));
        assertPainted(assertSquare(model));
    }

    @Test
    void eachInstanceOfALampShines() {
        Model model = readPainted(
                with(
                        OPTICS,
                        "<node id=\"a\"><instance_node url=\"#fixture\"/><node id=\"b\"><instance_node url=\"#fixture\"/></node></node>"));
        assertThat(model.warnings()).isEmpty();
        assertThat(model.nodes())
                .filteredOn(node -> node.light() != null)
                .hasSize(2)
                .allSatisfy(node -> {
                    assertThat(node.name()).isEqualTo("fixture");
                    assertThat(node.light().color()).isEqualTo(Color.linear(1, 0, 0, 1));
                    assertThat(node.light().intensity()).isCloseTo(2, within(1e-6));
                    assertThat(node.light().outerConeDeg()).isCloseTo(30, within(1e-6));
                });
    }

    @Test
    void theFirstEditionHasTheSameNodesAndNoLights() {
        byte[] file = with(OPTICS, "<node id=\"a\"><instance_node url=\"#fixture\"/></node>")
                .getBytes(UTF_8);
        assertThat(Models.read(file, SideFiles.NONE, Limits.DEFAULT, Edition.FIRST)
                        .nodes())
                .extracting(Model.Node::index, Model.Node::parent, Model.Node::name, Model.Node::light)
                .containsExactly(
                        tuple(0, -1, "scene", null),
                        tuple(1, 0, "square", null),
                        tuple(2, 0, "a", null),
                        tuple(3, 2, "fixture", null));
    }

    @Test
    void blackVertexColoursDoNotBlotOutATexture() {
        assertPainted(readPainted(coloured("0 0 0")));
        assertThat(mesh(readPainted(coloured("0 0 0"))).colors()).isNull();
        assertThat(mesh(readPainted(coloured("0 1 0"))).colors()).isNotNull();
    }

    @Test
    void aTextureNeedsNoSetOfCoordinatesNumberedZero() {
        Model model = readPainted(TestFiles.COLLADA
                .replace("offset=\"0\" set=\"0\"", "offset=\"1\" set=\"1\"")
                .replace("<p>0 1 2 3", "<p>0 0 1 1 2 2 3 3"));
        assertPainted(model);
        assertThat(mesh(model).uvs())
                .isEqualTo(mesh(readPainted(TestFiles.COLLADA)).uvs());
    }

    @Test
    void aMorphedMeshIsShownWithoutItsTargets() {
        String geometry = TestFiles.COLLADA.replaceAll("(?s).*(<geometry.*</geometry>).*", "$1");
        String larger =
                geometry.replaceAll("(mesh|xyz|numbers|corners)\"", "$1-2\"").replace("200", "400");
        String morph = """
                <library_controllers><controller id="morph"><morph source="#mesh" method="NORMALIZED">
                  <source id="shapes"><IDREF_array id="s" count="1">mesh-2</IDREF_array><technique_common>
                    <accessor source="#s" count="1"><param name="IDREF" type="IDREF"/></accessor></technique_common></source>
                  <source id="weights"><float_array id="w" count="1">0</float_array><technique_common>
                    <accessor source="#w" count="1"><param name="MORPH_WEIGHT" type="float"/></accessor></technique_common></source>
                  <targets><input semantic="MORPH_TARGET" source="#shapes"/><input semantic="MORPH_WEIGHT" source="#weights"/></targets>
                </morph></controller></library_controllers>""";
        String file = with(morph, "").replace(geometry, geometry + larger);
        for (String each : List.of(
                file,
                file.replace("instance_geometry", "instance_controller").replace("url=\"#mesh\"", "url=\"#morph\""))) {
            assertSquare(readPainted(each));
            assertWarns(each, "Morph targets are left out");
        }
    }

    @Test
    void whatIsLeftOutIsNamed() {
        assertWarns(with(OPTICS, "<node id=\"a\"><instance_light url=\"#fill\"/></node>"), "Ambient lights");
        assertWarns(with("", "<node id=\"a\"><instance_camera url=\"#gone\"/></node>"), "of 'a' is not in the file");
        assertWarns(with("", "<node id=\"a\"><instance_geometry url=\"#gone\"/></node>"), "Unable to find geometry");
        assertWarns(
                with("<library_geometries><geometry id=\"s\"><spline/></geometry></library_geometries>", ""),
                "Splines");
        assertWarns(
                TestFiles.COLLADA.replace(
                        "</diffuse>", "</diffuse><specular><texture texture=\"image\" texcoord=\"UV\"/></specular>"),
                "specular maps");
        assertWarns(
                TestFiles.COLLADA.replaceFirst(
                        "(<texture [^>]*)/>",
                        "$1><extra><technique profile=\"MAYA\"><rotateUV>1</rotateUV></technique></extra></texture>"),
                "rotation of the map");
    }

    private static void assertWarns(String file, String words) {
        assertThat(readPainted(file).warnings()).singleElement().asString().contains(words);
    }
}
