package dev.diorama.model;

import static dev.diorama.guard.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Refusal.Kind;
import dev.diorama.material.TestImages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DamagedGlbTest {
    private static final Limits SMALL = new Limits(1 << 20, 16, 1 << 20, 100_000, 50, 5, 64);

    private static void assertInvalid(byte[] file, String cause) {
        assertRefused(() -> Models.read(file, Limits.DEFAULT), Kind.INVALID, null, cause);
    }

    private static void assertTooLarge(TestGlb glb, String setting) {
        assertRefused(() -> Models.read(glb.bytes(), SMALL), Kind.TOO_LARGE, null, "diorama.limits." + setting);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /asset/version                  | '1.0'              | only glTF 2
            /extensionsRequired             | ['ACME_squeeze']   | requires 'ACME_squeeze'
            /scene                          | 3                  | scene is 3, but the file has 1 scenes
            /nodes                          | {}                 | nodes must be an array
            /nodes/1                        | 7                  | nodes[1] must be an object
            /nodes/1/children               | [0]                | cycle
            /nodes/1/children               | [2]                | nodes[2] is a child twice
            /nodes/1/children               | [9]                | nodes[1].children[0] is 9
            /nodes/1/mesh                   | -1                 | nodes[1].mesh must be a whole number
            /nodes/1/rotation               | [0, 0, 0, 0]       | nodes[1].rotation: A zero quaternion
            /nodes/1/scale                  | [1, 1]             | nodes[1].scale has 2 numbers, not 3
            /nodes/1/translation            | [1e999, 0, 0]      | nodes[1].translation[0] must be a finite number
            /nodes/1/matrix                 | [1,0,0,0,0,1,0,0,0,0,1,-1,0,0,0,0] | not affine
            /nodes | [{scale: [1e20, 1, 1], children: [1]}, {scale: [1e20, 1, 1]}]   | node 1 is scaled or moved beyond
            /meshes/0/primitives/0/mode     | 7                  | no primitive mode
            /meshes/0/primitives/0/indices  | 0                  | needs SCALAR, but accessors[0] holds 'VEC3'
            /meshes/0/primitives/0/material | 1                  | but the file has 1 materials
            /accessors/0/count              | 3                  | primitives[0]: indices[5] is 3, out of range
            /accessors/0/count              | 2000000000         | accessors[0] ends at byte 24000000000
            /accessors/0/count              | 1e18               | more than a file can hold
            /accessors/1/count              | 2                  | NORMAL has 2 elements for 4 vertices
            /accessors/0/componentType      | 5124               | no component type
            /accessors/0/byteOffset         | 4                  | accessors[0] ends at byte 52
            /accessors/0/sparse | {count: 1, indices: {bufferView: 0, componentType: 5125}, values: {bufferView: 0}} | of only 4
            /bufferViews/0/byteStride       | 4                  | a stride of 4
            /bufferViews/0/byteLength       | 9999               | bufferViews[0] ends at byte 9999
            /bufferViews/4/byteLength       | 45                 | images[0]': The PNG is damaged
            /buffers/0/uri                  | 'mesh.bin'         | 'mesh.bin' is not part of the upload
            /buffers/0/uri                  | 'data:;base64,*'   | not valid base64
            /buffers/0/uri                  | 'data:,abc'        | not in base64
            /materials/0/alphaMode          | 'SHEER'            | not OPAQUE, MASK or BLEND
            """)
    void namesTheFaultInTheJson(String pointer, String value, String cause) {
        assertInvalid(TestGlb.textured().set(pointer, value).bytes(), cause);
    }

    @Test
    void namesTheFaultInTheContainer() {
        byte[] whole = TestGlb.triangle().bytes();

        assertInvalid(new byte[0], "is empty");
        assertInvalid(Arrays.copyOf(whole, 8), "cut short");
        assertInvalid(Arrays.copyOf(whole, whole.length - 1), "cut short");
        assertInvalid(with(whole, 4, 1), "version 1");
        assertInvalid(with(whole, 15, 0xFF), "JSON chunk declares");
        assertInvalid(with(whole, 16, 'X'), "does not start with a JSON chunk");
        assertInvalid(with(whole, 20, '<'), "JSON cannot be parsed");
        assertInvalid(with(whole, whole.length - 40, 'X'), "buffers[0] is missing");
        assertInvalid(with(whole, whole.length - 44, 40), "binary chunk declares 40");
        assertInvalid(with(whole, whole.length - 1, 0x7F), "positions[8]");
        assertInvalid(new TestGlb().withJson("[]".getBytes(UTF_8)), "not an object");
    }

    @Test
    void refusesDracoThatTheFileDoesNotDeclareAsRequired() {
        TestGlb glb = TestGlb.triangle()
                .remove("/accessors/0/bufferView")
                .set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression", "{}");

        assertInvalid(glb.bytes(), "KHR_draco_mesh_compression");
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertTooLarge(TestGlb.triangle().set("/nodes", "[" + "{},".repeat(50) + "{}]"), "nodes");
        assertTooLarge(TestGlb.triangle().set("/meshes/0/primitives", "[" + "{},".repeat(50) + "{}]"), "nodes");
        assertTooLarge(TestGlb.triangle().set("/extras", "[".repeat(16) + "]".repeat(16)), "json-depth");
        assertTooLarge(TestGlb.triangle().set("/extras", "'" + "x".repeat(1 << 20) + "'"), "upload-size");
        assertTooLarge(
                TestGlb.triangle()
                        .set(
                                "/nodes",
                                "[{children:[1]}, {children:[2]}, {children:[3]}, {children:[4]}, {children:[5]}, {}]"),
                "hierarchy-depth");
        TestGlb wide = TestGlb.textured();
        assertTooLarge(wide.set("/images/0/bufferView", "" + wide.view(TestImages.png(65, new int[65]))), "image-side");
    }

    @Test
    void addsUpWhatAllMeshesWouldDecodeTo() {
        TestGlb glb = TestGlb.triangle();
        glb.set("/meshes/0/primitives/0/attributes/POSITION", "" + glb.floats("VEC3", new float[9000]));
        assertThat(Models.read(glb.bytes(), SMALL).triangles()).isEqualTo(1000);

        glb.set("/meshes/0/primitives", "[{attributes: {POSITION: 1}}, {attributes: {POSITION: 1}, mode: 0}]");
        assertTooLarge(glb, "decoded-size");
    }

    @Test
    void refusesBillionsOfImpliedVerticesWithoutAllocatingThem() {
        TestGlb glb = TestGlb.triangle()
                .remove("/accessors/0/bufferView")
                .set("/accessors/0/count", "2000000000")
                .set(
                        "/accessors/0/sparse",
                        "{count: 1, indices: {bufferView: 0, componentType: 5121}, values: {bufferView: 0}}");
        Limits boundless = new Limits(1 << 20, 64, 1 << 20, Long.MAX_VALUE, 50, 5, 64);

        assertTooLarge(glb, "decoded-size");
        assertRefused(() -> Models.read(glb.bytes(), boundless), Kind.TOO_LARGE, null, "-Xmx");
    }

    @Test
    void cutAndFlippedFilesLoadOrAreRefused() {
        byte[] whole = rich().bytes();
        Random random = new Random(7);
        List<Boolean> loaded = new ArrayList<>();
        for (int round = 0; round < 1500; round++) {
            byte[] file = whole.clone();
            for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
                file[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(8));
            }
            loaded.add(loads(round % 10 == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file));
        }
        assertThat(loaded).contains(true, false);
    }

    @Test
    void filesWithAnyValueInflatedOrMistypedLoadOrAreRefused() {
        List<String> pointers = new ArrayList<>();
        collectPointers(rich().json(), "", pointers);
        List<Boolean> loaded = new ArrayList<>();
        for (String pointer : pointers) {
            for (String value : List.of(
                    "0",
                    "1",
                    "5",
                    "-1",
                    "0.5",
                    "2147483647",
                    "4294967296",
                    "1e30",
                    "1e400",
                    "9".repeat(400),
                    "null",
                    "true",
                    "''",
                    "[]",
                    "[null]",
                    "{}")) {
                loaded.add(loads(rich().set(pointer, value).bytes()));
            }
        }
        assertThat(loaded).hasSizeGreaterThan(2000).contains(true, false);
    }

    /** A file that uses most of what is read. */
    private static TestGlb rich() {
        TestGlb glb = TestGlb.textured();
        return glb.set(
                        "/accessors/0/sparse",
                        "{count: 2, indices: {bufferView: 3, componentType: 5123}, values: {bufferView: 1, byteOffset: 0}}")
                .set("/bufferViews/0/byteStride", "12")
                .set("/meshes/0/primitives/0/mode", "5")
                .set("/meshes/0/primitives/0/attributes/COLOR_0", "1")
                .set("/materials/0", """
                        {pbrMetallicRoughness: {baseColorTexture: {index: 0, texCoord: 0,
                           extensions: {KHR_texture_transform: {scale: [2, 2], rotation: 1}}}},
                         emissiveTexture: {index: 0}, emissiveFactor: [1, 1, 1], alphaMode: 'BLEND', doubleSided: true}""")
                .set("/animations", "[{samplers: [{input: " + glb.floats("SCALAR", 0, 1) + "}]}]")
                .set("/cameras", "[{type: 'perspective', perspective: {yfov: 1, znear: 1, zfar: 9}}]")
                .set("/nodes/0/rotation", "[0, 0, 0, 1]")
                .set("/nodes/2", "{camera: 0, mesh: 0, matrix: [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}");
    }

    private static void collectPointers(JsonNode node, String pointer, List<String> pointers) {
        node.forEachEntry((name, value) -> {
            pointers.add(pointer + "/" + name);
            collectPointers(value, pointer + "/" + name, pointers);
        });
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            pointers.add(pointer + "/" + i);
            collectPointers(node.get(i), pointer + "/" + i, pointers);
        }
    }

    @Test
    void anImageWhosePixelsAreDamagedIsNamedThoughAnotherThreadDecodesIt() {
        TestGlb glb = TestGlb.textured();
        int damaged = glb.texture(TestImages.png(9, 9, 8, 2, new byte[100]));
        glb.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", Integer.toString(damaged));
        assertInvalid(glb.bytes(), "images[1]': The image is damaged");
    }

    /** Any exception but a refusal fails the test. */
    private static boolean loads(byte[] file) {
        try {
            Model model = Models.read(file, SMALL);
            assertThat(String.valueOf(model.bounds())).doesNotContain("NaN", "Infinity");
            return true;
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).isIn(Kind.INVALID, Kind.TOO_LARGE);
            assertThat(refusal.detail()).hasSizeLessThan(600);
            return false;
        }
    }

    private static byte[] with(byte[] file, int at, int value) {
        byte[] changed = file.clone();
        changed[at] = (byte) value;
        return changed;
    }
}
