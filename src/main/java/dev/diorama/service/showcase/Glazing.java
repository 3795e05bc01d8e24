package dev.diorama.service.showcase;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.geometry.math.Vec3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;

/** The glasshouse's panes, as a glTF file: only a model's material can be transmissive. */
final class Glazing {
    static final String ASSET = "showcase-glass";
    static final double WIDTH = 2;
    static final double DEPTH = 2.8;
    static final double EAVES = 1.1;
    static final double RIDGE = 1.85;

    private Glazing() {}

    static byte[] gltf() {
        double[] positions = new FlatFaces()
                .loft(List.of(outline(-0.05, WIDTH), outline(EAVES, WIDTH), outline(RIDGE, 0)))
                .positions();
        ByteBuffer floats = ByteBuffer.allocate(positions.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (double number : positions) {
            floats.putFloat((float) number);
        }
        return """
                {"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_transmission"],
                 "scenes": [{"nodes": [0]}], "nodes": [{"name": "Panes", "mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
                 "materials": [{
                   "pbrMetallicRoughness": {"baseColorFactor": [0.85, 1, 0.95, 1], "metallicFactor": 0, "roughnessFactor": 0.08},
                   "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.8}}}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %s,
                   "min": [%s, -0.05, %s], "max": [%s, %s, %s]}],
                 "bufferViews": [{"buffer": 0, "byteLength": %7$s}],
                 "buffers": [{"byteLength": %7$s, "uri": "data:application/octet-stream;base64,%8$s"}]}
                """.formatted(
                        positions.length / 3,
                        -WIDTH / 2,
                        -DEPTH / 2,
                        WIDTH / 2,
                        RIDGE,
                        DEPTH / 2,
                        floats.capacity(),
                        Base64.getEncoder().encodeToString(floats.array()))
                .getBytes(UTF_8);
    }

    private static List<Vec3> outline(double y, double width) {
        return List.of(
                new Vec3(-width / 2, y, -DEPTH / 2),
                new Vec3(-width / 2, y, DEPTH / 2),
                new Vec3(width / 2, y, DEPTH / 2),
                new Vec3(width / 2, y, -DEPTH / 2));
    }
}
