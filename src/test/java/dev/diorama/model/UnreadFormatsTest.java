package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadFormatsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.IFC    | ISO-10303-21; HEADER; FILE_SCHEMA (('IFC4'));              | IfcConvert --use-element-guids
            a.ifcxml | <?xml version="1.0"?><ifcXML xmlns="urn:a">                | IFC is not read
            a.stp    | ISO-10303-21; HEADER; FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));  | STEP is not read. Convert it with Open CASCADE: occt-draw
            a.usda   | `#usda 1.0`                                                | USD and USDZ are not read
            a.off | OFF 3 1 0 | OFF is not read
            a.amf | <?xml version="1.0"?><amf unit="inch"> | AMF is not read
            a.usdc | PXR-USDC                                                   | USD and USDZ are not read
            a.blend  | BLENDER-v280RENDH                                          | Open it in Blender
            a.blend  | BLENDER17-01v0500REND                                      | Open it in Blender
            a.blend  | (\u00b5/\u00fd....                                         | Open it in Blender
            a.gltf   | {"asset":{"version":"1.0"}}                                | npx gltf-pipeline -i model.gltf
            a.gltf   | {"asset":{"version":1},"techniques":{}}                    | npx gltf-pipeline -i model.gltf
            a.glb    | glTF\1\0\0\0........                                       | npx gltf-pipeline -i model.glb
            """)
    void aKnownFormatIsRefusedWithItsConversionAloneOrInAZip(String name, String start, String advice) {
        byte[] file = start.getBytes(ISO_8859_1);
        TestZip zip = new TestZip().with("readme.txt", "Enjoy").with("in/" + name, file);

        assertThat(Models.recognises(file)).isTrue();
        assertInvalid(() -> read(file), advice);
        assertInvalid(() -> read(zip), advice);
        assertInvalid(() -> read(zip), "In 'in/" + name + "'");
    }

    @Test
    void aGzippedBlenderFileIsKnown() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (GZIPOutputStream packed = new GZIPOutputStream(file)) {
            packed.write("BLENDER_v250".getBytes(ISO_8859_1));
        }
        assertInvalid(() -> read(file.toByteArray()), "Blender's own files are not read");
    }

    @Test
    void aModelBesideItsSourceIsRead() {
        assertSquare(read(TestFiles.zippedObj().with("a.blend", "BLENDER-v280")));
    }
}
