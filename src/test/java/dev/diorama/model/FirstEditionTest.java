package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFiles.MTL;
import static dev.diorama.model.TestFiles.OBJ;
import static dev.diorama.model.TestFiles.STL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.material.TestImages;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A file that a stored scene placed in the first edition still opens, with the same nodes. */
class FirstEditionTest {
    private static Model first(byte[] file) {
        return Models.read(file, SideFiles.NONE, Limits.DEFAULT, Edition.FIRST);
    }

    @Test
    void aGroupsNameEndsWithItsLine() {
        byte[] file = "v 0 0 0\ng a \\\nleft\np 1\ng a \\\nright\np 1".getBytes(UTF_8);

        assertThat(first(file).nodes()).extracting(Model.Node::name).containsExactly("a \\");
        assertThat(read(file).nodes()).extracting(Model.Node::name).containsExactly("a left", "a right");
    }

    @Test
    void anStlEndsAtACommentBetweenItsSolids() {
        byte[] file = (STL + "; the next\n" + STL).getBytes(UTF_8);

        assertThat(first(file).nodes()).hasSize(1);
        assertThat(read(file).nodes()).hasSize(2);
    }

    @Test
    void aBufferIsFoundByTheAsciiInItsName() {
        byte[] zip = new TestZip()
                .with("a.gltf", TestFiles.gltf("ü.bin"))
                .with("ü.bin", TestFiles.buffer())
                .bytes(Charset.forName("IBM437"));

        assertThat(assertSquare(first(zip)).warnings())
                .singleElement()
                .asString()
                .contains("is taken for it");
        assertInvalid(() -> read(zip), "'ü.bin' is not part of the upload");
    }

    @Test
    void damageInWhatWasPassedOverIsAWarning() {
        byte[] cut = Arrays.copyOf(TestImages.tga(), 25);
        byte[] masked = TestFiles.zippedObj()
                .with("square.mtl", MTL + "\nmap_d cut.tga")
                .with("cut.tga", cut)
                .bytes();
        byte[] renamed = new TestZip()
                .with("a.obj", OBJ)
                .with("b.mtl", "newmtl paint\nKd red")
                .bytes();

        assertThat(assertSquare(first(masked)).warnings())
                .singleElement()
                .asString()
                .contains("'cut.tga'", "damaged");
        assertInvalid(() -> read(masked), "'cut.tga'");
        assertThat(assertSquare(first(renamed)).warnings()).last().asString().contains("line 2 has 'red'");
        assertSquare(first((OBJ + "newmtl paint\nKd red").getBytes(UTF_8)));
    }

    @Test
    void aFileThatWasTakenForAModelStaysOne() {
        byte[] stl = TestFiles.binaryStl("BLENDER-v280");
        byte[] padded = Arrays.copyOf(stl, stl.length + 3);

        assertSquare(first(padded));
        assertSquare(read(stl));
    }
}
