package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.mesh;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFiles.COLLADA;
import static dev.diorama.model.TestFiles.FBX;
import static dev.diorama.model.TestFiles.OBJ;
import static dev.diorama.model.TestFiles.PAINT;
import static dev.diorama.model.TestFiles.PLY;
import static dev.diorama.model.TestFiles.STL;
import static dev.diorama.model.TestFiles.THREE_MF;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import dev.diorama.material.Slot;
import dev.diorama.material.TestImages;
import dev.diorama.material.Texture;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every format, and what each of those read by native code adds. */
class FormatsTest {
    @TestFactory
    Stream<DynamicTest> everyFormatIsToldFromItsBytesAndGivesTheSquare() {
        return DynamicTest.stream(TestFiles.all().entrySet().stream(), Map.Entry::getKey, file -> {
            assertThat(Models.recognises(file.getValue())).isTrue();
            assertThat(assertSquare(read(file.getValue())).format().extension())
                    .isEqualTo(file.getKey().split(" ", -1)[0]);
        });
    }

    @TestFactory
    Stream<DynamicTest> textIsTakenAsEditorsSaveIt() {
        return DynamicTest.stream(
                Stream.of(OBJ, STL, PLY, COLLADA, FBX, TestFiles.gltf("a.bin")), text -> text.substring(0, 8), text -> {
                    for (byte[] saved : List.of(
                            text.replace("\n", "\r\n").getBytes(UTF_8),
                            text.replace("\n", "\r").getBytes(UTF_8),
                            text.replace("\n", " \t\n\n").getBytes(UTF_8),
                            text.strip().getBytes(UTF_8),
                            ("\n" + text).getBytes(UTF_8),
                            ("\uFEFF" + text).getBytes(UTF_8),
                            ("\uFEFF" + text).getBytes(UTF_16LE))) {
                        assertSquare(Models.read(
                                saved, name -> name.equals("a.bin") ? TestFiles.buffer() : null, Limits.DEFAULT));
                    }
                });
    }

    @Test
    void dracoKeepsEachVertexsAttributesTogether() {
        Mesh mesh = mesh(read(TestFiles.draco().bytes()));
        for (int vertex = 0; vertex < 4; vertex++) {
            assertThat((double) mesh.uvs().get(2 * vertex))
                    .isEqualTo(mesh.positions().get(3 * vertex) / 2);
            assertThat((double) mesh.uvs().get(2 * vertex + 1))
                    .isEqualTo(1 - mesh.positions().get(3 * vertex + 1) / 2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "6"})
    void dracoSurvivesAMiscountOfItsVertices(String count) {
        assertSquare(read(TestFiles.draco()
                .set("/accessors/0/count", count)
                .set("/accessors/1/count", count)
                .bytes()));
    }

    @Test
    void colladaBringsItsUpAxisTextureAndAnimation() {
        Model model = read(new TestZip().with("a.DAE", COLLADA).with("paint.png", PAINT));
        assertPainted(model);
        assertThat(model.up()).isEqualTo(UpAxis.Z);
        assertThat(Posed.worldsByName(model, model.animations().get(0).channels(), 1)
                        .get("square")[12])
                .isCloseTo(0.5, within(1e-6));
    }

    @Test
    void fbxBringsItsUpAxisNamesAndColours() {
        Model model = read(FBX);
        assertThat(model.up()).isEqualTo(UpAxis.Y);
        assertThat(model.nodes()).extracting(Model.Node::name).contains("square");
        assertThat(material(model).color()).isEqualTo(Color.linear(1, 0, 0, 1));
        assertThat(assertSquare(read(FBX.replace("\"\",1\n", "\"\",2\n"))).up()).isEqualTo(UpAxis.Z);
    }

    @Test
    void aThreeMfBringsItsColoursAndObjectsFromOtherParts() {
        Model model = read(new TestZip().with("3D/Objects/part.model", THREE_MF).with("3D/3dmodel.model", """
                <model unit="centimeter" xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06" requiredextensions="p">
                  <build><item p:path="/3D/Objects/part.model" objectid="2" transform="1 0 0 0 1 0 0 0 1 -100 0 0"/></build>
                </model>"""));
        assertThat(assertSquare(model).up()).isEqualTo(UpAxis.Z);
        assertThat(material(model).color()).isEqualTo(Color.linear(1, 0, 0, 1));
    }

    @Test
    void aThreeMfsTextureKeepsItsTileStylesAndFilter() {
        Model model = read(new TestZip().with("3D/a.png", TestImages.png(1, -1)).with("3D/3dmodel.model", """
    <model xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02"><resources>
      <m:texture2d id="1" path="/3D/a.png" contenttype="image/png" tilestyleu="mirror" tilestylev="clamp" filter="nearest"/>
      <m:texture2dgroup id="2" texid="1"><m:tex2coord u="0" v="0"/></m:texture2dgroup>
      <object id="3" pid="2" pindex="0"><mesh>
        <vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/></vertices>
        <triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>
    </resources><build><item objectid="3"/></build></model>"""));

        assertThat(material(model).texture(Slot.COLOR))
                .extracting(Texture::wrapU, Texture::wrapV, Texture::nearest)
                .containsExactly(Texture.Wrap.MIRROR, Texture.Wrap.CLAMP, true);
    }

    @Test
    void anOptionalExtensionOfAThreeMfIsAWarningWhateverItCallsItsElements() {
        String slices = "<s:slice xmlns:s='urn:slices'><s:vertex x='1' y='2'/></s:slice>";
        Model model = read(TestFiles.threeMf(THREE_MF.replace("<resources>", "<resources>" + slices)));

        assertThat(assertSquare(model).warnings()).containsExactly("The extension 'urn:slices' is ignored.");
    }

    @Test
    void damageIsNamed() {
        assertInvalid(() -> read(COLLADA.substring(0, 900)), "The COLLADA file is damaged");
        assertInvalid(() -> read(FBX.substring(0, 400)), "The FBX is damaged");
        assertInvalid(() -> read(TestFiles.gltf("gone.bin")), "'gone.bin' is not part of the upload");
        assertInvalid(
                () -> read(
                        TestFiles.draco().set("/bufferViews/0/byteLength", "40").bytes()),
                "KHR_draco_mesh_compression");
        assertInvalid(() -> read(TestFiles.threeMf(THREE_MF.replace("v3=\"3\"", "v3=\"4\""))), "names vertex 4");
        assertInvalid(
                () -> read(TestFiles.threeMf(THREE_MF.replace("objectid=\"1\"", "objectid=\"2\""))),
                "its own components");
        assertInvalid(
                () -> read(TestFiles.threeMf(
                        THREE_MF.replace("<model", "<model xmlns:b='urn:beams' requiredextensions='b'"))),
                "'urn:beams'");
        assertInvalid(() -> read("Dear all,"), "not a URDF, GLB, glTF, FBX");
    }
}
