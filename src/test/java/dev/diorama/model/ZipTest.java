package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFiles.MTL;
import static dev.diorama.model.TestFiles.OBJ;
import static dev.diorama.model.TestFiles.PAINT;
import static dev.diorama.model.TestFiles.STL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestImages;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZipTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            My Model/SQUARE.OBJ | My Model/Square.MTL | paint.png                 | My Model/PAINT.PNG
            a\\square.obj       | a\\square.mtl       | maps\\paint.png           | a\\maps\\paint.png
            a/square.obj        | a/square.mtl        | ../maps/old paint.png     | maps/old paint.png
            square.obj          | square.mtl          | C:\\Users\\me\\paint.png  | textures/paint.png
            模型/正方形.obj     | 模型/square.mtl     | 红色.png                  | 模型/红色.png
            square.obj          | square.mtl          | gr\u00fcn.png             | gru\u0308n.png
            """)
    void sideFilesAreFoundAsPeopleNameThem(String obj, String mtl, String reference, String image) {
        assertPainted(assertSquare(read(new TestZip()
                .with("__MACOSX/" + obj, "junk")
                .with("._square.obj", "junk")
                .with("readme.txt", "Enjoy")
                .with(obj, OBJ)
                .with(mtl, MTL.replace("paint.png", reference))
                .with(image, PAINT))));
    }

    @Test
    void ofTwoFilesWithOneNameTheNearerIsTaken() {
        assertPainted(read(new TestZip()
                .with("b/a.obj", OBJ)
                .with("b/square.mtl", MTL)
                .with("a/Paint.png", TestImages.png(1, 0))
                .with("b/Paint.png", PAINT)));
    }

    @Test
    void aGltfsUrisAreUnescaped() {
        assertSquare(read(new TestZip()
                .with("top/a.GLTF", TestFiles.gltf("my%20data+1.bin"))
                .with("top/my data+1.bin", TestFiles.buffer())));
    }

    @Test
    void ofSeveralModelsTheRichestIsShownWithAWarning() {
        assertThat(read(TestFiles.zippedObj().with("a.stl", STL)).warnings())
                .containsExactly("The zip holds 2 models; only 'square.obj' is shown.");
    }

    @Test
    void damageIsNamed() {
        assertInvalid(() -> read(new TestZip().with("paint.png", PAINT)), "holds no");
        assertInvalid(() -> read(Arrays.copyOf(TestFiles.zippedObj().bytes(), 200)), "cut short");
        byte[] corrupt = TestImages.png(1, 0xFF0000FF);
        corrupt[45] ^= 1;
        assertInvalid(() -> read(TestFiles.zippedObj().with("paint.png", corrupt)), "The image 'paint.png'");
        assertInvalid(
                () -> read(TestFiles.zippedObj().with("paint.png", Arrays.copyOf(TestImages.tga(), 25))),
                "The image 'paint.png'");
    }
}
