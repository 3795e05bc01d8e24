package dev.diorama.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.material.TestImages;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds small GLB files. JSON is given as text, which may use single quotes and leave names bare. */
public final class TestGlb {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    private final ObjectNode gltf = (ObjectNode) JSON.readTree("{asset: {version: '2.0'}}");
    private final ByteArrayOutputStream binary = new ByteArrayOutputStream();

    /** Node 0, "triangle", draws (0,0,0), (1,0,0), (0,1,0) from accessor 0, with no indices, normals or material. */
    public static TestGlb triangle() {
        TestGlb glb = new TestGlb();
        glb.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
        return glb.set("/meshes", "[{primitives: [{attributes: {POSITION: 0}}]}]")
                .set("/nodes", "[{name: 'triangle', mesh: 0}]")
                .set("/scenes", "[{nodes: [0]}]")
                .set("/scene", "0");
    }

    /**
     * Node 0, "stand", is at (0,1,0) and draws nothing. Its children 1, "left", and 2, "right", are 1 m to either side,
     * and share a square of 1 m that faces +Z. That makes 4 triangles, within (−1.5,0.5,0) and (1.5,1.5,0). The square is
     * unlit and shows four sharp texels: red and green above, blue and white below.
     */
    public static TestGlb textured() {
        TestGlb glb = new TestGlb();
        glb.floats("VEC3", -0.5f, 0.5f, 0, -0.5f, -0.5f, 0, 0.5f, -0.5f, 0, 0.5f, 0.5f, 0);
        glb.floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
        glb.floats("VEC2", 0, 0, 0, 1, 1, 1, 1, 0);
        glb.indices(0, 1, 2, 0, 2, 3);
        glb.texture(TestImages.png(2, 0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFFFF));
        return glb.set("/samplers", "[{magFilter: 9728, wrapS: 33071, wrapT: 33071}]")
                .set("/textures/0/sampler", "0")
                .set("/extensionsUsed", "['KHR_materials_unlit']")
                .set("/materials", """
                        [{pbrMetallicRoughness: {baseColorTexture: {index: 0}, metallicFactor: 0},
                          extensions: {KHR_materials_unlit: {}}}]""")
                .set("/meshes", """
                        [{primitives: [{attributes: {POSITION: 0, NORMAL: 1, TEXCOORD_0: 2},
                                        indices: 3, material: 0}]}]""")
                .set("/nodes", """
                        [{name: 'stand', translation: [0, 1, 0], children: [1, 2]},
                         {name: 'left', translation: [-1, 0, 0], mesh: 0},
                         {name: 'right', translation: [1, 0, 0], mesh: 0}]""")
                .set("/scenes", "[{nodes: [0]}]")
                .set("/scene", "0");
    }

    /** Sets what a JSON Pointer names, making the objects on the way. */
    public TestGlb set(String pointer, String json) {
        JsonPointer path = JsonPointer.compile(pointer);
        if (gltf.at(path.head()) instanceof ArrayNode array) {
            array.set(path.last().getMatchingIndex(), JSON.readTree(json));
        } else {
            gltf.withObject(path.head()).set(path.last().getMatchingProperty(), JSON.readTree(json));
        }
        return this;
    }

    /** Removes the field that a JSON Pointer names. */
    public TestGlb remove(String pointer) {
        JsonPointer path = JsonPointer.compile(pointer);
        gltf.withObject(path.head()).remove(path.last().getMatchingProperty());
        return this;
    }

    /** Appends to a top-level array, such as {@code nodes}, and gives the new item's index. */
    public int add(String array, String json) {
        return gltf.withArrayProperty(array).add(JSON.readTree(json)).size() - 1;
    }

    /** Adds a buffer view. */
    public int view(byte[] content) {
        int offset = binary.size();
        binary.writeBytes(content);
        binary.writeBytes(new byte[padding(content.length)]);
        set("/buffers", "[{byteLength: " + binary.size() + "}]");
        return add("bufferViews", "{buffer: 0, byteOffset: " + offset + ", byteLength: " + content.length + "}");
    }

    /** Adds an accessor of floats, whose type is SCALAR, VEC2, VEC3 or VEC4. */
    public int floats(String type, float... values) {
        int width = List.of("SCALAR", "VEC2", "VEC3", "VEC4").indexOf(type) + 1;
        return accessor(type, 5126, values.length / width, floatBytes(values));
    }

    /** Adds an accessor of 16-bit indices. */
    public int indices(int... values) {
        ByteBuffer content = ByteBuffer.allocate(2 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        for (int value : values) {
            content.putShort((short) value);
        }
        return accessor("SCALAR", 5123, values.length, content.array());
    }

    /** Adds an accessor with a buffer view of its own. */
    public int accessor(String type, int componentType, int count, byte[] content) {
        return add(
                "accessors",
                "{bufferView: %d, type: '%s', componentType: %d, count: %d}"
                        .formatted(view(content), type, componentType, count));
    }

    /** Adds an image and a texture of it. */
    public int texture(byte[] image) {
        int source = add("images", "{bufferView: " + view(image) + ", mimeType: 'image/png'}");
        return add("textures", "{source: " + source + "}");
    }

    public byte[] bytes() {
        return withJson(json().toString().getBytes(UTF_8));
    }

    JsonNode json() {
        return gltf;
    }

    /** The file with other bytes as its JSON chunk. */
    byte[] withJson(byte[] json) {
        int jsonLength = json.length + padding(json.length);
        ByteBuffer file = ByteBuffer.allocate(20 + jsonLength + (binary.size() == 0 ? 0 : 8 + binary.size()))
                .order(ByteOrder.LITTLE_ENDIAN);
        file.put("glTF".getBytes(UTF_8)).putInt(2).putInt(file.capacity());
        file.putInt(jsonLength).put("JSON".getBytes(UTF_8)).put(json);
        file.put(" ".repeat(padding(json.length)).getBytes(UTF_8));
        if (binary.size() > 0) {
            file.putInt(binary.size()).put("BIN\0".getBytes(UTF_8)).put(binary.toByteArray());
        }
        return file.array();
    }

    static byte[] floatBytes(float... values) {
        ByteBuffer content = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        content.asFloatBuffer().put(values);
        return content.array();
    }

    private static int padding(int length) {
        return -length & 3;
    }
}
