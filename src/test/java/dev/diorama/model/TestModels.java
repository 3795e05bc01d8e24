package dev.diorama.model;

import dev.diorama.material.TestImages;
import java.util.stream.IntStream;

/** Small models that use much of what the renderers can do. */
public final class TestModels {
    private TestModels() {}

    /**
     * {@link TestGlb#textured}'s square, alone at the origin, with a joint for its foot and one for its top. In the
     * animation both go 40 m along X in the first second; in the next the top leans 0.5 m further, and a morph target
     * lowers the foot by 0.5 m.
     */
    public static TestGlb skinned() {
        TestGlb glb = TestGlb.textured();
        byte[] joints = new byte[16];
        joints[0] = 1;
        joints[12] = 1;
        String primitive = "/meshes/0/primitives/0";
        return glb.set(primitive + "/attributes/JOINTS_0", "" + glb.accessor("VEC4", 5121, 4, joints))
                .set(
                        primitive + "/attributes/WEIGHTS_0",
                        "" + glb.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0))
                .set(
                        primitive + "/targets",
                        "[{POSITION: %d}]".formatted(glb.floats("VEC3", 0, 0, 0, 0, -0.5f, 0, 0, -0.5f, 0, 0, 0, 0)))
                .set("/nodes", "[{mesh: 0, skin: 0}, {name: 'foot', children: [2]}, {name: 'top'}]")
                .set("/scenes", "[{nodes: [0, 1]}]")
                .set("/skins", "[{joints: [1, 2]}]")
                .set("/animations", """
                        [{samplers: [{input: %1$d, output: %2$d}, {input: %1$d, output: %3$d}, {input: %1$d, output: %4$d}],
                          channels: [{sampler: 0, target: {node: 1, path: 'translation'}},
                                     {sampler: 1, target: {node: 2, path: 'translation'}},
                                     {sampler: 2, target: {node: 0, path: 'weights'}}]}]""".formatted(
                                glb.floats("SCALAR", 0, 1, 2),
                                glb.floats("VEC3", 0, 0, 0, 40, 0, 0, 40, 0, 0),
                                glb.floats("VEC3", 0, 0, 0, 0, 0, 0, 0.5f, 0, 0),
                                glb.floats("SCALAR", 0, 0, 1)));
    }

    /** {@link TestGlb#textured}'s squares, lit: the left with every map and layer, and the right as tinted glass. */
    public static TestGlb layered() {
        TestGlb glb = TestGlb.textured();
        int waves = glb.texture(TestImages.png(
                16,
                IntStream.range(0, 256)
                        .map(i -> (96 + i % 16 * 4) << 24 | (96 + i / 16 * 4) << 16 | 0xE0FF)
                        .toArray()));
        glb.add(
                "meshes",
                "{primitives: [{attributes: {POSITION: 0, NORMAL: 1, TEXCOORD_0: 2}, indices: 3, material: 1}]}");
        return glb.set("/nodes/2/mesh", "1")
                .set("/meshes/0/primitives/0/attributes/TEXCOORD_1", "" + glb.floats("VEC2", 0, 0, 2, 0, 2, 2, 0, 2))
                .set("/materials", """
                        [{pbrMetallicRoughness: {metallicFactor: 0.5, metallicRoughnessTexture: MAP, baseColorTexture:
                            {index: 0, extensions: {KHR_texture_transform: {rotation: 0.3, scale: [1, 1.5]}}}},
                          normalTexture: MAP, occlusionTexture: MAP,
                          emissiveFactor: [0.1, 0.1, 0.1], emissiveTexture: {index: 0, texCoord: 1},
                          extensions: {
                            KHR_materials_clearcoat: {clearcoatFactor: 1, clearcoatRoughnessFactor: 0.4,
                              clearcoatTexture: MAP, clearcoatRoughnessTexture: MAP, clearcoatNormalTexture: MAP},
                            KHR_materials_specular: {specularTexture: MAP, specularColorTexture: MAP},
                            KHR_materials_ior: {ior: 2.4},
                            KHR_materials_sheen: {sheenColorFactor: [0.5, 0.2, 0.1], sheenColorTexture: MAP},
                            KHR_materials_anisotropy: {anisotropyStrength: 0.6, anisotropyTexture: MAP},
                            KHR_materials_iridescence: {iridescenceFactor: 0.5}}},
                         {pbrMetallicRoughness: {baseColorFactor: [1, 0.6, 0.2, 1], metallicFactor: 0, roughnessFactor: 0.1},
                          extensions: {KHR_materials_transmission: {transmissionFactor: 1, transmissionTexture: MAP}}}]""".replace("MAP", "{index: " + waves + "}"));
    }
}
