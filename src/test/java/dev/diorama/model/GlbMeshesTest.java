package dev.diorama.model;

import static dev.diorama.geometry.Buffers.array;
import static dev.diorama.model.GlbReaderTest.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlbMeshesTest {
    private static final String PRIMITIVE = "/meshes/0/primitives/0";

    private static List<Mesh> meshes(TestGlb glb) {
        return read(glb).nodes().stream()
                .flatMap(node -> node.parts().stream())
                .map(part -> part.geometry().mesh())
                .toList();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    @ParameterizedTest
    @CsvSource({"0, 6, 0, 0", "1, 0, 3, 0", "2, 0, 6, 0", "3, 0, 5, 0", "4, 0, 0, 2", "5, 0, 0, 4", "6, 0, 0, 4"})
    void drawsEveryMode(String mode, int points, int lines, int triangles) {
        Model model = read(TestGlb.textured().set("/scenes/0/nodes", "[1]").set(PRIMITIVE + "/mode", mode));

        assertThat(new long[] {model.points(), model.lines(), model.triangles()})
                .containsExactly(points, lines, triangles);
    }

    @Test
    void leavesTrianglesWithoutNormalsFlat() {
        assertThat(meshes(TestGlb.triangle()).get(0).normals()).isNull();
    }

    @Test
    void readsInterleavedAttributes() {
        TestGlb glb = TestGlb.triangle();
        int view = glb.view(TestGlb.floatBytes(0, 0, 0, 7, 8, 2, 0, 0, 9, 10, 0, 3, 0, 11, 12));
        glb.set("/bufferViews/1/byteStride", "20").set("/accessors/0/bufferView", "" + view);
        glb.add("accessors", "{bufferView: 1, byteOffset: 12, type: 'VEC2', componentType: 5126, count: 3}");

        Mesh mesh = meshes(glb.set(PRIMITIVE + "/attributes/TEXCOORD_0", "1")).get(0);

        assertThat(array(mesh.positions())).containsExactly(0, 0, 0, 2, 0, 0, 0, 3, 0);
        assertThat(array(mesh.uvs())).containsExactly(7, 8, 9, 10, 11, 12);
    }

    @Test
    void laysSparseValuesOverTheBaseOrOverZeros() {
        TestGlb glb = TestGlb.triangle();
        glb.set(
                "/accessors/0/sparse",
                "{count: 1, indices: {bufferView: %d, componentType: 5121}, values: {bufferView: %d}}"
                        .formatted(glb.view(new byte[] {2}), glb.view(TestGlb.floatBytes(4, 5, 6))));

        assertThat(array(meshes(glb).get(0).positions())).containsExactly(0, 0, 0, 1, 0, 0, 4, 5, 6);
        assertThat(array(meshes(glb.remove("/accessors/0/bufferView")).get(0).positions()))
                .containsExactly(0, 0, 0, 0, 0, 0, 4, 5, 6);
    }

    @ParameterizedTest
    @CsvSource({
        "5120, 80 7f 00, -128, 127, -1",
        "5121, 33 ff 00, 51, 255, 0.2",
        "5122, 0080 ff7f 0000, -32768, 32767, -1",
        "5123, 3333 ffff 0000, 13107, 65535, 0.2"
    })
    void readsQuantizedPositions(int componentType, String bytes, double x, double y, double normalizedX) {
        TestGlb glb = TestGlb.triangle().set("/extensionsRequired", "['KHR_mesh_quantization']");
        glb.accessor("VEC3", componentType, 1, hex(bytes));
        glb.set(PRIMITIVE, "{mode: 0, attributes: {POSITION: 1}}");

        assertThat(read(glb).bounds().min()).isEqualTo(new Vec3(x, y, 0));
        assertThat(read(glb.set("/accessors/1/normalized", "true")).bounds().min())
                .isEqualTo(new Vec3(normalizedX, 1, 0));
    }

    @Test
    void readsVertexColoursAsRgba() {
        TestGlb glb = TestGlb.triangle();
        int bytes = glb.accessor("VEC4", 5121, 3, hex("ff000033 00ff00ff 0000ff00"));
        int floats = glb.floats("VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 0.5f);

        assertThat(array(meshes(glb.set(PRIMITIVE + "/attributes/COLOR_0", "" + bytes))
                        .get(0)
                        .colors()))
                .containsExactly(1, 0, 0, 0.2f, 0, 1, 0, 1, 0, 0, 1, 0);
        assertThat(array(meshes(glb.set(PRIMITIVE + "/attributes/COLOR_0", "" + floats))
                        .get(0)
                        .colors()))
                .containsExactly(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0.5f, 1);
    }

    @Test
    void givesAPrimitiveOnlyItsPartOfASharedVertexArray() {
        TestGlb glb = TestGlb.textured();
        Mesh mesh = meshes(glb.set(PRIMITIVE + "/indices", "" + glb.indices(3, 1, 2)))
                .get(0);

        assertThat(array(mesh.indices())).containsExactly(2, 0, 1);
        assertThat(array(mesh.positions())).containsExactly(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0);
        assertThat(array(mesh.uvs())).containsExactly(0, 1, 1, 1, 1, 0);
    }

    @Test
    void decodesTheSameAccessorsOnceForAllMaterials() {
        List<Mesh> meshes = meshes(TestGlb.triangle()
                .set("/materials", "[{doubleSided: true}]")
                .set(
                        "/meshes/0/primitives",
                        "[{attributes: {POSITION: 0}}, {attributes: {POSITION: 0}, material: 0}]"));

        assertThat(meshes.get(0)).isSameAs(meshes.get(1));
    }

    @Test
    void mendsNormalsThatAreNotNumbers() {
        TestGlb glb = TestGlb.triangle();
        int normals = glb.floats("VEC3", Float.NaN, Float.NaN, Float.NaN, 0, 0, 0, 0, 2, 0);

        assertThat(array(meshes(glb.set(PRIMITIVE + "/attributes/NORMAL", "" + normals))
                        .get(0)
                        .normals()))
                .containsExactly(0, 0, 1, 0, 0, 1, 0, 1, 0);
    }

    @Test
    void dropsAPartialTriangleWithAWarning() {
        Model model = read(TestGlb.textured().set("/accessors/3/count", "5"));

        assertThat(model.triangles()).isEqualTo(2);
        assertThat(model.warnings()).singleElement().asString().contains("meshes[0].primitives[0]");
    }

    @Test
    void readsABufferFromADataUri() {
        String content = Base64.getEncoder().encodeToString(TestGlb.floatBytes(0, 0, 0, 5, 0, 0, 0, 6, 0));

        Model model =
                read(TestGlb.triangle().set("/buffers/0/uri", "'data:application/gltf-buffer;base64," + content + "'"));

        assertThat(model.bounds().max()).isEqualTo(new Vec3(5, 6, 0));
    }
}
