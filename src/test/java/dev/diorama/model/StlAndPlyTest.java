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

import dev.diorama.material.Color;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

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
        assertInvalid(() -> read(STL.replace("\n", "")), "--data-binary");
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
        Model cloud = read(PLY.replace("face 1", "face 0").replace("2 2 0 255", "nan nan nan 255"));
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
}
