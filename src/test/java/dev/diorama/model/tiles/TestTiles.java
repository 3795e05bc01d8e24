package dev.diorama.model.tiles;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestZip;
import java.nio.ByteBuffer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the files of 3D Tiles. In JSON given as text, a single quote stands for a double one. */
public final class TestTiles {
    private TestTiles() {}

    public static String tileset(String root) {
        return ("{'asset':{'version':'1.1'},'geometricError':100,'root':" + root + "}").replace('\'', '"');
    }

    /** {@code more} are further fields, each after a comma. */
    public static String tile(String uri, double error, String more) {
        return "{'boundingVolume':{'sphere':[0,0,0,1]},'geometricError':" + error
                + (uri.isEmpty() ? "" : ",'content':{'uri':'" + uri + "'}") + more + "}";
    }

    public static String moved(double x, double y, double z) {
        return ",'transform':[1,0,0,0,0,1,0,0,0,0,1,0," + x + "," + y + "," + z + ",1]";
    }

    /** An unlit square from the origin along a tile's x and y, with a texture of one colour, given as 0xRRGGBBAA. */
    public static byte[] square(float side, int color) {
        TestGlb glb = new TestGlb();
        glb.floats("VEC3", 0, 0, 0, side, 0, 0, side, 0, -side, 0, 0, -side);
        glb.floats("VEC2", 0, 0, 0, 1, 1, 1, 1, 0);
        glb.indices(0, 1, 2, 0, 2, 3);
        glb.texture(TestImages.png(1, color));
        return glb.set("/extensionsUsed", "['KHR_materials_unlit']")
                .set(
                        "/materials",
                        "[{pbrMetallicRoughness: {baseColorTexture: {index: 0}}, extensions: {KHR_materials_unlit: {}}}]")
                .set("/meshes", "[{primitives: [{attributes: {POSITION: 0, TEXCOORD_0: 1}, indices: 2, material: 0}]}]")
                .set("/nodes", "[{mesh: 0}]")
                .set("/scenes", "[{nodes: [0]}]")
                .bytes();
    }

    /** A red square of 2 m with an error of 0.1 m, and four blue ones that lie 1 mm above its quarters. */
    public static byte[] quarters(String refine) {
        String children = IntStream.range(0, 4)
                .mapToObj(i -> tile("fine.glb", 0, moved(i % 2, i >> 1, 0.001)))
                .collect(Collectors.joining(","));
        return new TestZip()
                .with(
                        "tileset.json",
                        tileset(tile("coarse.glb", 0.1, ",'refine':'" + refine + "','children':[" + children + "]")))
                .with("coarse.glb", square(2, 0xFF0000FF))
                .with("fine.glb", square(1, 0x0000FFFF))
                .bytes();
    }

    /** A {@code b3dm} or a {@code pnts}. */
    static byte[] withTable(String magic, String table, byte[] binary, byte[] rest) {
        byte[] json = table.replace('\'', '"').getBytes(UTF_8);
        int length = 28 + json.length + binary.length + rest.length;
        return ByteBuffer.allocate(length)
                .order(LITTLE_ENDIAN)
                .put(magic.getBytes(US_ASCII))
                .putInt(1)
                .putInt(length)
                .putInt(json.length)
                .putInt(binary.length)
                .putLong(0)
                .put(json)
                .put(binary)
                .put(rest)
                .array();
    }
}
