package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.material.TestImages;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** One small file of each format. Each is a square of two triangles from (0,0,0) to (2,2,0), in metres. */
public final class TestFiles {
    public static final byte[] PAINT = TestImages.png(1, 0xFF0000FF);

    public static final String OBJ = """
            mtllib square.mtl
            o square
            v 0 0 0
            v 2 0 0
            v 2 2 0
            v 0 2 0
            vt 0 0
            vt 1 1
            vn 0 0 1
            usemtl paint
            f 1/1/1 2/1/1 3/2/1 4/2/1
            """;

    public static final String MTL = """
            newmtl paint
            Kd 0 1 0
            Ns 30
            map_Kd paint.png
            """;

    public static final String STL = """
            solid square
            facet normal 0 0 1
             outer loop
              vertex 0 0 0
              vertex 2 0 0
              vertex 2 2 0
             endloop
            endfacet
            facet normal 0 0 1
             outer loop
              vertex 0 0 0
              vertex 2 2 0
              vertex 0 2 0
             endloop
            endfacet
            endsolid square
            """;

    public static final String PLY = """
            ply
            format ascii 1.0
            element vertex 4
            property float x
            property float y
            property float z
            property uchar red
            property uchar green
            property uchar blue
            element face 1
            property list uchar int vertex_indices
            end_header
            0 0 0 255 0 128
            2 0 0 255 0 128
            2 2 0 255 0 128
            0 2 0 255 0 128
            4 0 1 2 3
            """;

    /** In centimetres, with Z up and a texture. An animation takes it 1 m along X in 2 s. */
    public static final String COLLADA = """
            <?xml version="1.0" encoding="utf-8"?>
            <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
              <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
              <library_images><image id="image"><init_from>paint.png</init_from></image></library_images>
              <library_effects><effect id="effect"><profile_COMMON><technique sid="common">
                <lambert><diffuse><texture texture="image" texcoord="UV"/></diffuse></lambert>
              </technique></profile_COMMON></effect></library_effects>
              <library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
              <library_geometries><geometry id="mesh"><mesh>
                <source id="xyz"><float_array id="numbers" count="12">0 0 0 200 0 0 200 200 0 0 200 0</float_array>
                  <technique_common><accessor source="#numbers" count="4" stride="3">
                    <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
                  </accessor></technique_common></source>
                <vertices id="corners"><input semantic="POSITION" source="#xyz"/></vertices>
                <polylist count="1" material="slot"><input semantic="VERTEX" source="#corners" offset="0"/>
                  <input semantic="TEXCOORD" source="#xyz" offset="0" set="0"/><vcount>4</vcount><p>0 1 2 3</p></polylist>
              </mesh></geometry></library_geometries>
              <library_animations><animation id="slide">
                <source id="times"><float_array id="t" count="2">0 2</float_array><technique_common>
                  <accessor source="#t" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
                <source id="places"><float_array id="x" count="2">0 100</float_array><technique_common>
                  <accessor source="#x" count="2"><param name="X" type="float"/></accessor></technique_common></source>
                <sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#places"/></sampler>
                <channel source="#keys" target="square/place.X"/>
              </animation></library_animations>
              <library_visual_scenes><visual_scene id="scene"><node id="square" name="square">
                <translate sid="place">0 0 0</translate>
                <instance_geometry url="#mesh"><bind_material><technique_common>
                  <instance_material symbol="slot" target="#paint"/>
                </technique_common></bind_material></instance_geometry>
              </node></visual_scene></library_visual_scenes>
              <scene><instance_visual_scene url="#scene"/></scene>
            </COLLADA>
            """;

    /** In units of 10 cm, with Y up, and red. */
    public static final String FBX = """
            ; FBX 7.4.0 project file
            FBXHeaderExtension: {
              FBXHeaderVersion: 1003
              FBXVersion: 7400
            }
            GlobalSettings: {
              Properties70: {
                P: "UpAxis", "int", "Integer", "",1
                P: "UnitScaleFactor", "double", "Number", "",10
              }
            }
            Objects: {
              Geometry: 1, "Geometry::mesh", "Mesh" {
                Vertices: *12 {
                  a: 0,0,0,20,0,0,20,20,0,0,20,0
                }
                PolygonVertexIndex: *4 {
                  a: 0,1,2,-4
                }
                LayerElementMaterial: 0 {
                  MappingInformationType: "AllSame"
                  ReferenceInformationType: "IndexToDirect"
                  Materials: *1 {
                    a: 0
                  }
                }
                Layer: 0 {
                  LayerElement: {
                    Type: "LayerElementMaterial"
                    TypedIndex: 0
                  }
                }
              }
              Model: 2, "Model::square", "Mesh" {
                Version: 232
              }
              Material: 3, "Material::paint", "" {
                ShadingModel: "lambert"
                Properties70: {
                  P: "DiffuseColor", "Color", "", "A",1,0,0
                }
              }
            }
            Connections: {
              C: "OO",2,0
              C: "OO",1,2
              C: "OO",3,2
            }
            """;

    /** In centimetres, and red. Object 1 lies 1 m to the side, and its item takes it back. */
    public static final String THREE_MF = """
            <?xml version="1.0" encoding="UTF-8"?>
            <model unit="centimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
              <resources>
                <basematerials id="5"><base name="paint" displaycolor="#FF0000"/></basematerials>
                <object id="1" name="square" pid="5" pindex="0"><mesh>
                  <vertices><vertex x="100" y="0" z="0"/><vertex x="300" y="0" z="0"/>
                    <vertex x="300" y="200" z="0"/><vertex x="100" y="200" z="0"/></vertices>
                  <triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3"/></triangles>
                </mesh></object>
                <object id="2"><components><component objectid="1"/></components></object>
              </resources>
              <build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 -100 0 0"/></build>
            </model>
            """;

    private static final float[] CORNERS = {0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0};
    private static final int[] INDICES = {0, 1, 2, 0, 2, 3};

    /** The square by Draco's encoder, with (x / 2, 1 − y / 2) as its texture coordinates. */
    private static final String DRACO =
            "445241434f02020101000000040201020000011fff0111ff011102ff000000000001000903000002010309020001020101010003030130011003002882980000000000ff0000000000000000000000000000000000004008010101000303012001200300f083a60000000000ff00000000000000000000000000803f08";

    private TestFiles() {}

    /** By a name that starts with the format's. */
    public static Map<String, byte[]> all() {
        Map<String, byte[]> files = new TreeMap<>();
        Map.of(
                        "obj",
                        OBJ,
                        "stl",
                        STL,
                        "ply",
                        PLY,
                        "dae",
                        COLLADA,
                        "fbx",
                        FBX,
                        "gltf",
                        gltf("data:;base64," + Base64.getEncoder().encodeToString(buffer())))
                .forEach((format, text) -> files.put(format, text.getBytes(UTF_8)));
        files.put("obj zipped", zippedObj().bytes());
        files.put(
                "gltf zipped",
                new TestZip()
                        .with("a.gltf", gltf("a.bin"))
                        .with("a.bin", buffer())
                        .bytes());
        files.put("stl binary", binaryStl(""));
        files.put("ply little-endian", binaryPly(ByteOrder.LITTLE_ENDIAN));
        files.put("ply big-endian", binaryPly(ByteOrder.BIG_ENDIAN));
        files.put("3mf", threeMf(THREE_MF));
        files.put("glb draco", draco().bytes());
        files.put("glb meshopt", meshopt().bytes());
        files.put(
                "glb webp", textured("EXT_texture_webp", TestImages.lossyWebp()).bytes());
        files.put("glb ktx2", textured("KHR_texture_basisu", TestImages.ktx2()).bytes());
        return files;
    }

    public static TestZip zippedObj() {
        return new TestZip().with("square.obj", OBJ).with("square.mtl", MTL).with("paint.png", PAINT);
    }

    static String gltf(String bufferUri) {
        return square().set("/buffers/0/uri", "'" + bufferUri + "'").json().toPrettyString();
    }

    static byte[] buffer() {
        ByteBuffer bytes =
                ByteBuffer.allocate(60).order(ByteOrder.LITTLE_ENDIAN).put(TestGlb.floatBytes(CORNERS));
        IntStream.of(INDICES).forEach(index -> bytes.putShort((short) index));
        return bytes.array();
    }

    static byte[] binaryStl(String header) {
        ByteBuffer file = ByteBuffer.allocate(184)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(header.getBytes(ISO_8859_1))
                .putInt(80, 2);
        for (int i = 0; i < 18; i++) {
            file.putFloat(96 + i / 9 * 50 + i % 9 * 4, CORNERS[3 * INDICES[i / 3] + i % 3]);
        }
        return file.array();
    }

    static byte[] binaryPly(ByteOrder order) {
        String format = order == ByteOrder.BIG_ENDIAN ? "binary_big_endian" : "binary_little_endian";
        byte[] header =
                PLY.substring(0, PLY.indexOf("0 0 0")).replace("ascii", format).getBytes(UTF_8);
        ByteBuffer file = ByteBuffer.allocate(header.length + 77).order(order).put(header);
        for (int at = 0; at < 12; at += 3) {
            file.putFloat(CORNERS[at]).putFloat(CORNERS[at + 1]).putFloat(0).put(new byte[] {-1, 0, -128});
        }
        return file.put((byte) 4).putInt(0).putInt(1).putInt(2).putInt(3).array();
    }

    static byte[] threeMf(String model) {
        return new TestZip().with("3D/3dmodel.model", model).bytes();
    }

    static TestGlb draco() {
        TestGlb glb = new TestGlb();
        glb.view(HexFormat.of().parseHex(DRACO));
        return glb.set("/extensionsRequired", "['KHR_draco_mesh_compression']")
                .set("/accessors", """
                        [{type: 'VEC3', componentType: 5126, count: 4}, {type: 'VEC2', componentType: 5126, count: 4},
                         {type: 'SCALAR', componentType: 5123, count: 6}]""")
                .set("/meshes", """
                        [{primitives: [{attributes: {POSITION: 0, TEXCOORD_0: 1}, indices: 2, extensions:
                          {KHR_draco_mesh_compression: {bufferView: 0, attributes: {POSITION: 0, TEXCOORD_0: 1}}}}]}]""");
    }

    static TestGlb meshopt() {
        TestGlb glb = square();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ByteBuffer out = stack.malloc(4096);
            compress(
                    glb,
                    0,
                    out,
                    MeshOptimizer.meshopt_encodeVertexBuffer(out, stack.bytes(TestGlb.floatBytes(CORNERS)), 4, 12),
                    "mode: 'ATTRIBUTES', count: 4, byteStride: 12");
            compress(
                    glb,
                    1,
                    out,
                    MeshOptimizer.meshopt_encodeIndexBuffer(out, stack.ints(INDICES)),
                    "mode: 'TRIANGLES', count: 6, byteStride: 2");
        }
        glb.add("buffers", "{byteLength: 60}");
        return glb.set("/extensionsRequired", "['KHR_meshopt_compression']");
    }

    private static void compress(TestGlb glb, int view, ByteBuffer encoded, long length, String fields) {
        byte[] content = new byte[(int) length];
        encoded.get(0, content);
        String range = glb.json().at("/bufferViews/" + glb.view(content)).toString();
        glb.set("/bufferViews/" + view + "/buffer", "1")
                .set(
                        "/bufferViews/" + view + "/extensions/KHR_meshopt_compression",
                        range.replace("}", ", " + fields + "}"));
    }

    static TestGlb textured(String extension, byte[] image) {
        TestGlb glb = square();
        glb.texture(image);
        return glb.set("/meshes/0/primitives/0/attributes/TEXCOORD_0", "" + glb.floats("VEC2", 0, 1, 1, 1, 1, 0, 0, 0))
                .set("/meshes/0/primitives/0/material", "0")
                .set("/materials", "[{pbrMetallicRoughness: {baseColorTexture: {index: 0}}}]")
                .set("/textures", "[{extensions: {" + extension + ": {source: 0}}}]")
                .set("/extensionsRequired", "['" + extension + "']");
    }

    private static TestGlb square() {
        TestGlb glb = new TestGlb();
        glb.floats("VEC3", CORNERS);
        glb.indices(INDICES);
        return glb.set("/meshes", "[{primitives: [{attributes: {POSITION: 0}, indices: 1}]}]");
    }
}
