package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.mesh;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFiles.PAINT;
import static dev.diorama.model.TestFiles.PLY;
import static dev.diorama.model.TestFiles.STL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.Slot;
import dev.diorama.material.TestImages;
import dev.diorama.scene.component.Part;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StlAndPlyTest {
    @Test
    void aBinaryStlMayBeginWithSolidLackItsCountOrGoOn() {
        byte[] file = TestFiles.binaryStl("solid made by a facet tool");
        assertSquare(read(file));
        assertSquare(read(Arrays.copyOf(file, file.length + 3)));
        file[80] = 0;
        assertSquare(read(file));
    }

    @Test
    void aBinaryStlsHeaderIsNoByteOrderMark() {
        byte[] file = TestFiles.binaryStl("\377\376");

        assertSquare(read(Arrays.copyOf(file, file.length + 3)));
        assertInvalid(() -> read(Arrays.copyOf(file, 134)), "holds only 1");
    }

    @Test
    void anStlsCornersAreJoinedAndItsSolidsAreNodes() {
        assertThat(mesh(read(STL.toUpperCase(Locale.ROOT))).vertexCount()).isEqualTo(4);
        assertThat(read(STL + STL.replace("square", "second one")).nodes())
                .extracting(Model.Node::name)
                .containsExactly("square", "second one");
    }

    @Test
    void anStlsColourIsRead() {
        assertThat(material(read(TestFiles.binaryStl("COLOR=\0\377\0\377"))).color())
                .isEqualTo(Color.linear(0, 1, 0, 1));
    }

    @Test
    void anStlThatIsCutShortIsRefused() {
        assertInvalid(
                () -> read(Arrays.copyOf(TestFiles.binaryStl(""), 150)), "declares 2 triangles, but holds only 1");
        assertInvalid(() -> read(STL.replace("endsolid square\n", "")), "cut short");
        assertInvalid(() -> read(STL.replace("\n", "")), "holds whole facets");
    }

    @Test
    void aPlysColoursAreSrgbInEveryEncoding() {
        for (Model model : List.of(
                read(PLY),
                read(TestFiles.binaryPly(ByteOrder.BIG_ENDIAN)),
                read(PLY.replace("uchar red", "float red")
                        .replace("uchar green", "float green")
                        .replace("uchar blue", "float blue")))) {
            assertThat(mesh(model).colors().get(0)).isEqualTo(1);
            assertThat(mesh(model).colors().get(2)).isCloseTo(0.2159f, within(1e-4f));
        }
    }

    @Test
    void aPlysFaceColoursShowWhereItsVerticesAreAllAlike() {
        String colored = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
        Model model = read(
                "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                        + colored
                        + "element face 2\nproperty list uchar int vertex_indices\n" + colored + "end_header\n"
                        + "0 0 0 255 255 255\n1 0 0 255 255 255\n0 1 0 255 255 255\n3 0 1 2 0 0 255\n3 2 1 0 255 0 0\n");
        assertThat(mesh(model).colors().get(0)).isZero();
    }

    @Test
    void aPlyWithoutFacesIsACloudOfItsFinitePoints() {
        Model cloud =
                read(PLY.replace("face 1", "face 0").replace("4 0 1 2 3", "").replace("2 2 0 255", "nan nan nan 255"));
        assertThat(cloud.points()).isEqualTo(3);
        assertThat(cloud.warnings()).singleElement().asString().contains("not finite");
    }

    @Test
    void aPlyMayHoldStripsEdgesAndElementsOfItsOwn() {
        assertSquare(read(PLY.replace("face", "tristrips").replace("4 0 1 2 3", "4 0 1 3 2")));
        assertSquare(read(PLY.replace("element face", "element camera 1\nproperty double focal\nelement face")
                .replace("4 0 1", "35\n4 0 1")));
        assertThat(read(PLY.replace(
                                        "end_header",
                                        "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header")
                                + "0 2")
                        .lines())
                .isEqualTo(1);
    }

    @Test
    void aPlyNamesItsTextureInAComment() {
        String textured = PLY.replace("element vertex", "comment TextureFile paint.png\nelement vertex")
                .replace("end_header", "property list uchar float texcoord\nend_header")
                .replace("1 2 3", "1 2 3 8 0 0 1 0 1 1 0 1");
        assertPainted(assertSquare(read(new TestZip().with("scan.ply", textured).with("paint.png", PAINT))));
    }

    @Test
    void aPlysCountsAndIndicesAreChecked() {
        assertInvalid(
                () -> read(PLY.replace("vertex 4", "vertex 2000000000")), "does not hold the 2000000000 elements");
        assertInvalid(() -> read(PLY.replace("1 2 3", "1 2 4")), "names vertex 4");
    }

    @Test
    void anStlMayHaveCommentsAndEndsInTwoWords() {
        assertSquare(read(STL.replace("end", "end ")));
        for (String comment : List.of("# ", "; ", "// ")) {
            String line = comment + "a note\n";
            assertThat(assertSquare(read(line.repeat(400) + STL.replace("endloop\n", "endloop\n" + line)))
                            .warnings())
                    .isEmpty();
        }
    }

    @Test
    void aPlyMayHaveCommentsAnywhere() {
        assertThat(assertSquare(read("# made here\n"
                                + PLY.replace("end_header\n", "end_header\ncomment vertices\n")
                                        .replace("4 0 1", "comment faces\n4 0 1")
                                + "comment done"))
                        .warnings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"LF, CRLF", "CRLF, LF", "CRLF, CRLF", "CR, CR"})
    void aBinaryPlysHeaderEndsHoweverItsLinesDo(String lines, String last) {
        Map<String, String> ends = Map.of("LF", "\n", "CR", "\r", "CRLF", "\r\n");
        String header =
                "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty uchar x\nproperty uchar y\nproperty uchar z\nend_header";
        Model model = read(header.replace("\n", ends.get(lines)) + ends.get(last) + "\n\2\3");

        assertThat(model.bounds().max()).isEqualTo(new Vec3(10, 2, 3));
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void eachFaceOfAPlyHasTheTextureThatItNumbers() {
        String ply = PLY.replace(
                        "element vertex",
                        "comment TextureFile paint.png\ncomment TextureFile green.png\nelement vertex")
                .replace("face 1", "face 3")
                .replace("end_header", "property list uchar float texcoord\nproperty int texnumber\nend_header")
                .replace("4 0 1 2 3", "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0 0 1 1 0 1 0\n3 0 1 3 0 -1");
        Model model = read(new TestZip()
                .with("a.ply", ply)
                .with("paint.png", PAINT)
                .with("green.png", TestImages.png(1, 0x00FF00FF)));
        List<Part> parts = Reading.parts(model);

        assertThat(model.nodes()).hasSize(1);
        assertThat(model.warnings()).isEmpty();
        assertThat(parts.get(0).material().texture(Slot.COLOR)).isNull();
        assertThat(Reading.texels(parts.get(1).material())).isEqualTo("FF0000FF");
        assertThat(Reading.texels(parts.get(2).material())).isEqualTo("00FF00FF");
        assertThat(parts.get(2).geometry().mesh().bounds().max()).isEqualTo(new Vec3(2, 2, 0));
        assertThat(parts.get(2).geometry().mesh().positions().get(3)).isEqualTo(2);
        assertThat(parts.get(2).geometry().mesh().positions().get(4)).isZero();
    }

    @Test
    void whatIsLeftOutOfAPlyIsNamed() {
        assertThat(read(PLY.replace("blue", "intensity")).warnings())
                .containsExactly("These properties of the element 'vertex' are left out: 'red', 'green', 'intensity'.");
        assertThat(read(PLY.replace("end_header", "element camera 1\nproperty float focal\nend_header") + "35")
                        .warnings())
                .containsExactly("These properties of the element 'camera' are left out: 'focal'.");
        assertThat(read(PLY.replace("1 2 3", "1 2 3 7")).warnings())
                .singleElement()
                .asString()
                .contains("more values");
        assertThat(read(PLY + "3 0 1 2").warnings()).singleElement().asString().contains("goes on after");
        assertThat(read(new TestZip()
                                .with("a.png", PAINT)
                                .with(
                                        "a.ply",
                                        PLY.replace("element vertex", "comment TextureFile a.png\nelement vertex")))
                        .warnings())
                .containsExactly("The image 'a.png' is left out: no texture coordinates refer to it.");
    }

    @Test
    void anUnknownLineInAPlysHeaderIsNamed() {
        assertThat(assertSquare(read(PLY.replace("element face", "Made here\nelement face")))
                        .warnings())
                .containsExactly("The header's line 'Made here' is unknown, and is ignored.");
        assertInvalid(
                () -> read(PLY.replace("element face", "element\u00a0face")), "line 10 has 'element\u00a0face 1'");
    }
}
