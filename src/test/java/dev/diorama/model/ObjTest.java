package dev.diorama.model;

import static dev.diorama.model.Reading.areasTowardsZ;
import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.mesh;
import static dev.diorama.model.Reading.parts;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFiles.MTL;
import static dev.diorama.model.TestFiles.OBJ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.TestImages;
import dev.diorama.material.Texture;
import java.awt.image.BufferedImage;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjTest {
    private static final String CORNERS = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f 1 2 3 4",
                "f -4 -3 -2 -1",
                "F\t1 2 \\\n 3 4 # a quad",
                "f\\\n1 2\\\r\n3 \\ \n4",
                "f 1// 2// 3// 4//",
                "f 1/9 2/9 3/9\nf 1 3 4",
                "s 1\nf 1 2 3\nf 1 3 4"
            })
    void facesAreTakenInEverySpelling(String faces) {
        assertSquare(read(CORNERS + faces));
    }

    @Test
    void numbersAreTakenInEverySpellingAndKeepTheirDigits() {
        assertSquare(read("v -0 +0. .0\nv 2,0 0 0 1\nv 0.2E+1 20e-1 0\nv 0 2.00000000000000000000001 0\nf 1 2 3 4"));
        assertThat(read("v 500000.01 6200000.123456789 0").bounds().min())
                .isEqualTo(new Vec3(500000.01, 6200000.123456789, 0));
    }

    @Test
    void equalCornersShareAVertexAndSeamsDoNot() {
        assertThat(mesh(read(CORNERS + "vt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 1/2 3/1 4/1\nf 1/2 2/1 4/1"))
                        .vertexCount())
                .isEqualTo(5);
        assertThat(parts(read(CORNERS + "g a\nf 1 2 3\ng b\nf 4 3 1\ng a\nf 1 3 4")))
                .extracting(part -> areasTowardsZ(part.geometry().mesh()))
                .containsExactly(List.of(2.0, 2.0), List.of(-2.0));
    }

    @Test
    void aConcaveFaceIsFilledWithinItsOutline() {
        List<Double> areas =
                areasTowardsZ(mesh(read("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6")));
        assertThat(areas).hasSize(4).allMatch(area -> area >= 0);
        assertThat(areas.stream().mapToDouble(area -> area).sum()).isEqualTo(3);
    }

    @Test
    void groupsBecomeNodesOfTrianglesLinesAndPoints() {
        Model model = read(CORNERS + "o Tür 1\nf 1 2 3\ng edge\nl 1 2 3\np 4");
        assertThat(model.nodes()).extracting(Model.Node::name).containsExactly("Tür 1", "edge");
        assertThat(List.of(model.triangles(), model.lines(), model.points())).containsExactly(1L, 2L, 1L);
        assertThat(read(CORNERS).points()).isEqualTo(4);
    }

    @Test
    void textureCoordinatesAreFlippedAndVertexColoursAreSrgb() {
        assertThat(mesh(read(OBJ)).uvs().get(1)).isEqualTo(1);
        assertThat(mesh(read("v 0 0 0 1 0.5 0")).colors().get(1)).isCloseTo(0.214f, within(1e-3f));
    }

    @Test
    void anMtlGivesColourTransparencyAndMaps() {
        Material glass = material(
                read(TestFiles.zippedObj().with("square.mtl", "newmtl paint\r\nKd 0 1 0\r\nd 0.25\r\nKe 1 0 0")));
        assertThat(glass.color()).isEqualTo(Color.linear(0, 1, 0, 0.25));
        assertThat(glass.emissive()).isEqualTo(Color.linear(1, 0, 0, 1));
        assertThat(glass.isBlended()).isTrue();

        Model tiled =
                read(TestFiles.zippedObj().with("square.mtl", "newmtl paint\nmap_Kd -s 2 3 1 -clamp on paint.png"));
        assertPainted(tiled);
        assertThat(material(tiled).texture(Slot.COLOR).transform().scaleV()).isEqualTo(3);
        assertThat(material(tiled).texture(Slot.COLOR).wrapU()).isEqualTo(Texture.Wrap.CLAMP);
    }

    @Test
    void aMissingMtlOrTextureIsAWarning() {
        assertThat(assertSquare(read(OBJ)).warnings())
                .singleElement()
                .asString()
                .contains("'square.mtl'");
        Model bare = read(new TestZip().with("a.obj", OBJ).with("square.mtl", MTL));
        assertThat(bare.warnings()).singleElement().asString().contains("'paint.png'");
        assertThat(material(bare).color()).isEqualTo(Color.linear(0, 1, 0, 1));
    }

    @Test
    void damageIsNamedByItsLine() {
        assertInvalid(() -> read(CORNERS + "f 1 2 5"), "line 5 names vertex 5");
        assertInvalid(() -> read(CORNERS + "v 1 nan 0"), "line 5 has a coordinate");
        assertInvalid(() -> read(CORNERS + "v 1 2"), "line 5 ends where a number");
    }

    @Test
    void aCommentAfterTheMtlsNameIsNoFile() {
        Model model =
                read(TestFiles.zippedObj().with("square.obj", OBJ.replace("square.mtl", "square.mtl # its colours")));

        assertPainted(model);
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void anyStatementMayGoOnInTheNextLine() {
        assertPainted(assertSquare(read(TestFiles.zippedObj()
                .with("square.obj", OBJ.replace("v 2 2 0", "v 2 2\\\r\n0").replace("usemtl ", "usemtl \\\n"))
                .with("square.mtl", "newmtl paint\nmap_Kd -clamp on \\\n paint.png"))));
    }

    @Test
    void aCommentIsNoPartOfAMaterialsNameButANumberIs() {
        assertPainted(read(TestFiles.zippedObj()
                .with("square.obj", OBJ.replace("usemtl paint", "usemtl paint # in use"))
                .with("square.mtl", "newmtl paint #defined\nmap_Kd paint.png # red")));
        assertThat(read(CORNERS + "newmtl Material #1\nusemtl Material #2\nf 1 2 3")
                        .warnings())
                .containsExactly("The material 'Material #2' is in no material file.");
    }

    @Test
    void materialsMayBeDefinedInTheObj() {
        Model model = read("newmtl green\nKd 0 1 0\nd 0.5\n" + CORNERS + "usemtl green\nf 1 2 3 4");

        assertThat(material(assertSquare(model)).color()).isEqualTo(Color.linear(0, 1, 0, 0.5));
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void polypaintColoursTheVerticesInOrder() {
        String paint = "#MRGB 00ff0000ff00ff00\n#MRGB ff0000ffff808080\n";
        float[] colors = new float[12];
        mesh(read(CORNERS + paint + "p 1 2 3 4")).colors().get(0, colors);

        assertThat(colors).containsExactly(new float[] {1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1}, within(1e-6f));
        assertThat(mesh(read(TestFiles.zippedObj().with("square.obj", OBJ + paint)))
                        .colors())
                .isNull();
        assertThat(read(CORNERS + "#MRGB ff00ff00\nf 1 2 3").warnings())
                .singleElement()
                .asString()
                .contains("#MRGB");
    }

    @ParameterizedTest
    @CsvSource({
        "map_Kd paint.png, '', FFFFFFFF, 000000FF, FF0000FFFF000000, MASK",
        "map_Kd paint.png, '', 000000FF, FFFFFF00, FF0000FFFF000000, MASK",
        "map_Kd paint.png, -imfchan g, 008000FF, FF40FFFF, FF000080FF000040, BLEND",
        "Kd 1 0 0, '', 808080FF, 000000FF, FFFFFF80FFFFFF00, BLEND"
    })
    void anAlphaMapOfItsOwnGivesTheOpacity(
            String color, String option, String left, String right, String rgba, Material.AlphaMode mode) {
        Model model = read(TestFiles.zippedObj()
                .with("square.mtl", "newmtl paint\n" + color + "\nmap_d " + option + " mask.png")
                .with("mask.png", TestImages.png(2, HexFormat.fromHexDigits(left), HexFormat.fromHexDigits(right))));

        assertThat(Reading.texels(model)).isEqualTo(rgba);
        assertThat(material(model).alphaMode()).isEqualTo(mode);
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void materialStatementsThatWouldChangeTheLookAreWarnings() {
        String more = "\nKa 1 1 1\nillum 2\nTf 1.0 1.0 1.0\nPs 0.000\nPc 0.5\nmap_Ks shine.png";

        assertThat(read(TestFiles.zippedObj().with("square.mtl", MTL + more)).warnings())
                .containsExactly(
                        "The material statement 'pc' is ignored.", "The material statement 'map_ks' is ignored.");
    }

    @Test
    void texturesMayBeTiffOrDdsAndAKindThatIsNotReadIsAWarning() {
        assertPainted(read(
                TestFiles.zippedObj().with("paint.png", TestImages.tiff(BufferedImage.TYPE_3BYTE_BGR, 255, 0, 0))));
        assertThat(Reading.texels(
                        read(TestFiles.zippedObj().with("paint.png", TestImages.dds("DXT1", "00f81f00 00000000")))))
                .isEqualTo("FF0000FFFF0000FF");
        assertThat(read(TestFiles.zippedObj().with("paint.png", TestImages.dds("ATI2", "00".repeat(16))))
                        .warnings())
                .singleElement()
                .asString()
                .contains("'paint.png'", "'ATI2'", "left out");
    }

    @Test
    void aCommentMayHoldAZeroByte() {
        assertSquare(read("# made by\0\n" + CORNERS + "f 1 2 3 4"));
    }
}
