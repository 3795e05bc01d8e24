package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.material.Color;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreeDsAndDxfTest {
    /** 2 wide, and 3 up along Z. */
    private static final String FACE = "0 3DFACE 8 0 10 0 20 0 30 0 11 2 21 0 31 0 12 2 22 0 32 3 13 0 23 0 33 3";

    private static byte[] chunk(int id, Object... content) {
        ByteBuffer out = ByteBuffer.allocate(1000)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort((short) id)
                .putInt(0);
        for (Object item : content) {
            if (item instanceof String text) {
                out.put(text.getBytes(ISO_8859_1)).put((byte) 0);
            } else if (item instanceof Integer number) {
                out.putShort(number.shortValue());
            } else if (item instanceof Float number) {
                out.putFloat(number);
            } else {
                out.put((byte[]) item);
            }
        }
        return Arrays.copyOf(out.putInt(2, out.position()).array(), out.position());
    }

    private static byte[] threeDs() {
        byte[] red = chunk(0xAFFF, chunk(0xA000, "red"), chunk(0xA020, chunk(0x0010, 1f, 0f, 0f)));
        byte[] triangle = chunk(
                0x4100,
                chunk(0x4110, 3, 0f, 0f, 0f, 2f, 0f, 0f, 2f, 0f, 3f),
                chunk(0x4120, 1, 0, 1, 2, 0, chunk(0x4130, "red", 1, 0)));
        return chunk(0x4D4D, chunk(0x0002, 3, 0), chunk(0x3D3D, red, chunk(0x4000, "sail", triangle)));
    }

    private static Model dxf(String header, String blocks, String entities) {
        return read(
                "0 SECTION 2 HEADER %s 0 ENDSEC 0 SECTION 2 BLOCKS %s 0 ENDSEC 0 SECTION 2 ENTITIES %s 0 ENDSEC 0 EOF "
                        .formatted(header, blocks, entities)
                        .replaceAll(" +", "\n"));
    }

    @Test
    void aThreeDsStandsUpWithItsColour() {
        Model model = read(threeDs());
        assertThat(model.format().extension()).isEqualTo("3ds");
        assertThat(model.warnings()).isEmpty();
        assertThat(model.up()).isEqualTo(UpAxis.Y);
        Shown.atRest(model).assertBounds(1e-6, 0, 0, 0, 2, 3, 0);
        assertThat(material(model).color()).isEqualTo(Color.linear(1, 0, 0, 1));
        assertInvalid(() -> read(Arrays.copyOf(threeDs(), 60)), "The 3DS file is damaged");
    }

    @Test
    void aDxfStandsUpInItsUnit() {
        Model model = dxf("9 $INSUNITS 70 2", "", FACE);
        assertThat(model.format().extension()).isEqualTo("dxf");
        assertThat(model.warnings()).isEmpty();
        assertThat(model.triangles()).isEqualTo(2);
        Shown.atRest(model).assertBounds(1e-6, 0, 0, 0, 0.6096, 0.9144, 0);
    }

    @Test
    void aDxfWithNothingThatIsReadSaysWhatItHas() {
        assertInvalid(
                () -> dxf("", "", "0 CIRCLE 10 0 20 0 40 1 0 3DSOLID"),
                "has no 3DFACE, LINE or POLYLINE, which are all that is read; it has '3DSOLID', 'CIRCLE'. Export it");
    }

    @Test
    void aBlockIsWhereItIsInserted() {
        Model model = dxf("", "0 BLOCK 2 wall 10 1 20 0 30 0 " + FACE + " 0 ENDBLK", "0 INSERT 2 wall 10 5 20 0 30 0");
        assertThat(model.warnings()).isEmpty();
        Shown.atRest(model).assertBounds(1e-6, 4, 0, 0, 6, 3, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "0 CIRCLE 10 0 20 0 40 1 0 3DSOLID; '3DSOLID', 'CIRCLE'.",
                "0 INSERT 2 wall 50 90; rotation",
                "0 INSERT 2 wall 41 2; with a scale",
                "0 INSERT 2 wall 70 3; array of blocks"
            },
            quoteCharacter = '`')
    void whatADxfLosesIsNamed(String entities, String words) {
        assertThat(dxf("", "0 BLOCK 2 wall " + FACE + " 0 ENDBLK", FACE + " " + entities)
                        .warnings())
                .singleElement()
                .asString()
                .contains(words);
    }
}
