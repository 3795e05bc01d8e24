package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.Reading.texels;
import static dev.diorama.model.TestFiles.MTL;
import static dev.diorama.model.TestFiles.OBJ;
import static dev.diorama.model.TestFiles.PAINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.Color;
import dev.diorama.material.Slot;
import dev.diorama.material.TestImages;
import java.nio.charset.Charset;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which file a name in a model means, and how names are decoded. */
class NamesTest {
    private static final byte[] OTHER = TestImages.png(1, 0x0000FFFF);

    private static TestZip naming(String image, Charset encoding) {
        return new TestZip()
                .with("a.obj", OBJ)
                .with("square.mtl", MTL.replace("paint.png", image).getBytes(encoding));
    }

    @ParameterizedTest
    @CsvSource({
        "Shift_JIS, Shift_JIS, 赤.png, 赤.png, 青.png",
        "Shift_JIS, Shift_JIS, maps\\表.PNG, 表.png, 能.png",
        "Shift_JIS, Shift_JIS, ヂ.png, ヂ.png, ア.png",
        "GBK, GBK, 红.png, 贴图/红.png, 贴图/蓝.png",
        "GBK, GBK, 乙/a.png, 乙/a.png, 甲/a.png",
        "IBM437, IBM437, grün.png, grün.png, grän.png",
        "windows-1251, UTF-8, Дерево.png, дерево.png, камень.png",
        "UTF-8, IBM866, дерево.png, дерево.png, камень.png",
        "windows-1252, UTF-8, grün.png, GRÜN.png, grän.png",
        "UTF-16, UTF-8, 赤.png, 赤.png, 青.png"
    })
    void aNameMatchesByItsBytesOrItsText(Charset mtl, Charset zip, String reference, String meant, String other) {
        assertPainted(read(
                naming(reference, mtl).with(other, OTHER).with(meant, PAINT).bytes(zip)));
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, дерево.png, камень.png",
        "Shift_JIS, 表.png, 能.png",
        "Shift_JIS, ヂ.png, ア.png",
        "UTF-8, a.png, a.txt"
    })
    void aNameNeverMatchesAnother(Charset encoding, String reference, String other) {
        Model model = read(naming(reference, encoding).with(other, OTHER).bytes(encoding));

        assertThat(material(model).texture(Slot.COLOR)).isNull();
        assertThat(model.warnings()).singleElement().asString().contains("is not part of the upload, and is left out");
    }

    @ParameterizedTest
    @CsvSource({
        "chair/maps/a.png, Chair/maps/a.png",
        "maps/a.png, maps/a.png",
        "a.png, a.png",
        "C:\\work\\table\\maps\\a.png, table/maps/a.png",
        "table/lost/maps/a.png, table/maps/a.png",
        "table/lost/old/a.png, stool/old/a.png",
        "stool/lost/a.png, stool/old/a.png",
        "part1234/lost/a.png, part1234/a.png",
        "/home/me/part123/a.png, part123/a.png"
    })
    void ofManyNamesakesTheOneWithTheLikestEndAndThenStartIsTaken(String reference, String meant) {
        FileNames names = new FileNames(Stream.concat(
                        IntStream.range(0, 2000).mapToObj(i -> "part" + i + "/"),
                        Stream.of("", "maps/", "Chair/maps/", "table/maps/", "stable/maps/", "stool/old/"))
                .map(folder -> Name.of(folder + "a.png"))
                .toList());

        assertThat(names.closest(Name.of(reference))).isEqualTo(Name.of(meant));
    }

    @Test
    void aMissingImageIsReplacedByOneWithItsStem() {
        Model model = read(naming("maps/Paint.dds", Charset.forName("UTF-8"))
                .with("old/paint.png", OTHER)
                .with("maps/paint.png", PAINT));

        assertThat(texels(model)).isEqualTo("FF0000FF");
        assertThat(model.warnings())
                .containsExactly(
                        "The image 'maps/Paint.dds' is not part of the upload; 'maps/paint.png' is taken for it.");
        assertPainted(read(TestFiles.zippedObj().with("paint.tga", TestImages.tga())));
    }

    @Test
    void onlyImagesAreReplacedByTheirStem() {
        assertInvalid(
                () -> read(new TestZip().with("a.gltf", TestFiles.gltf("a.bin")).with("a.png", TestFiles.buffer())),
                "'a.bin' is not part of the upload");
    }

    @Test
    void theOnlyMtlIsTakenForAMissingOne() {
        TestZip zip = new TestZip()
                .with("a.obj", OBJ)
                .with("m/chair.mtl", MTL)
                .with("m/paint.png", PAINT)
                .with("paint.png", OTHER);

        assertThat(texels(read(zip))).isEqualTo("FF0000FF");
        assertThat(read(zip).warnings())
                .containsExactly(
                        "The material file 'square.mtl' is not part of the upload; 'm/chair.mtl' is taken for it.");
        assertThat(read(zip.with("a.obj", OBJ.replace("mtllib", "#"))).warnings())
                .containsExactly("The OBJ names no material file; 'm/chair.mtl' is taken for it.");
        assertThat(material(read(zip.with("table.mtl", MTL))).texture(Slot.COLOR))
                .isNull();
    }

    @Test
    void aMaterialsNameMatchesAcrossEncodings() {
        Model model = read(new TestZip()
                .with("a.obj", OBJ.replace("paint", "grün"))
                .with("square.mtl", "newmtl grün\nKd 0 1 0".getBytes(Charset.forName("windows-1252"))));

        assertThat(material(model).color()).isEqualTo(Color.linear(0, 1, 0, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, Küche",
        "UTF-8, ó",
        "UTF-8, の0",
        "UTF-8, ~{<:Ky2;S{~}",
        "windows-1252, Tür",
        "windows-1252, Fußboden",
        "windows-1251, деревянный стол",
        "Shift_JIS, テーブルの脚",
        "UTF-8, a~{b~}"
    })
    void aNodesNameIsDecoded(Charset encoding, String name) {
        assertThat(read(("o " + name + "\nv 0 0 0").getBytes(encoding))
                        .nodes()
                        .get(0)
                        .name())
                .isEqualTo(name);
        assertThat(read(TestFiles.STL.replace("square", name).getBytes(encoding))
                        .nodes()
                        .get(0)
                        .name())
                .isEqualTo(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void wideTextIsReadByItsMark(Charset encoding) {
        assertSquare(read(("\uFEFF" + OBJ).getBytes(encoding)));
    }
}
