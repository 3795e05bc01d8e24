package dev.diorama.model;

import static dev.diorama.geometry.Buffers.array;
import static dev.diorama.model.GlbReaderTest.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.Color;
import dev.diorama.material.Images;
import dev.diorama.material.Material;
import dev.diorama.material.TestImages;
import dev.diorama.material.Texture;
import dev.diorama.scene.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GlbMaterialsTest {
    private static final String BASE_TEXTURE = "/materials/0/pbrMetallicRoughness/baseColorTexture";

    private static Part part(TestGlb glb) {
        return read(glb).nodes().get(1).parts().get(0);
    }

    @Test
    void usesGltfsDefaultMaterial() {
        assertThat(part(TestGlb.textured().remove("/meshes/0/primitives/0/material"))
                        .material())
                .extracting(
                        Material::color, Material::metallic, Material::roughness, Material::alphaMode, Material::unlit)
                .containsExactly(Color.WHITE, 1.0, 1.0, Material.AlphaMode.OPAQUE, false);
    }

    @Test
    void readsFactorsAndFlags() {
        Material material = part(TestGlb.textured().set("/materials/0", """
                        {pbrMetallicRoughness: {baseColorFactor: [0.1, 0.2, 0.3, 0.4], metallicFactor: 0.25,
                                                roughnessFactor: 1.5},
                         emissiveFactor: [1, 0.5, 0], alphaMode: 'MASK', alphaCutoff: 0.75, doubleSided: true,
                         extensions: {KHR_materials_emissive_strength: {emissiveStrength: 4}}}""")).material();

        assertThat(material)
                .isEqualTo(new Material(
                        Color.linear(0.1, 0.2, 0.3, 0.4),
                        0.25,
                        1,
                        Color.linear(4, 2, 0, 1),
                        1,
                        false,
                        true,
                        false,
                        Material.DEFAULT_POINT_SIZE,
                        Material.DEFAULT_LINE_WIDTH,
                        null,
                        Material.AlphaMode.MASK,
                        0.75));
    }

    @Test
    void readsTheBaseColourTextureWithItsSampler() {
        Material material =
                part(TestGlb.textured().set("/samplers/0/wrapT", "33648")).material();

        assertThat(material.unlit()).isTrue();
        assertThat(material.texture())
                .extracting(Texture::wrapU, Texture::wrapV, Texture::nearest)
                .containsExactly(Texture.Wrap.CLAMP, Texture.Wrap.MIRROR, true);
        assertThat(Images.decodeRgba(material.texture().image())).asHexString().startsWith("FF0000FF00FF00FF");
    }

    @Test
    void readsAnImageOnceForAllItsTextures() {
        TestGlb glb = TestGlb.textured();
        glb.add("textures", "{source: 0}");
        glb.add("materials", "{pbrMetallicRoughness: {baseColorTexture: {index: 1}}}");
        glb.add("meshes", "{primitives: [{attributes: {POSITION: 0, TEXCOORD_0: 2}, indices: 3, material: 1}]}");

        List<Model.Node> nodes = read(glb.set("/nodes/2/mesh", "1")).nodes();

        Texture second = nodes.get(2).parts().get(0).material().texture();
        assertThat(second.image())
                .isSameAs(nodes.get(1).parts().get(0).material().texture().image());
        assertThat(second.wrapU()).isEqualTo(Texture.Wrap.REPEAT);
    }

    @Test
    void takesTheTexturesOwnCoordinateSet() {
        TestGlb glb = TestGlb.textured().set(BASE_TEXTURE + "/texCoord", "1");
        assertThat(read(glb).warnings()).singleElement().asString().contains("TEXCOORD_1");

        glb.set("/meshes/0/primitives/0/attributes/TEXCOORD_1", "" + glb.floats("VEC2", 1, 2, 3, 4, 5, 6, 7, 8));
        assertThat(array(part(glb).geometry().mesh().uvs())).containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
    }

    @Test
    void bakesATextureTransformAsScaleThenTurnThenOffset() {
        TestGlb glb = TestGlb.textured()
                .set(BASE_TEXTURE + "/texCoord", "1")
                .set(
                        BASE_TEXTURE + "/extensions/KHR_texture_transform",
                        "{texCoord: 0, scale: [2, 3], rotation: 1.5707963267948966, offset: [10, 20]}");

        assertThat(array(part(glb).geometry().mesh().uvs()))
                .containsExactly(new float[] {10, 20, 13, 20, 13, 18, 10, 18}, within(1e-6f));
    }

    @Test
    void foldsTheMeansOfMapsIntoTheirFactors() {
        TestGlb glb = TestGlb.textured();
        glb.texture(TestImages.png(2, 0xFF3300FF, 0x003366FF));
        glb.set("/materials/0", """
                {pbrMetallicRoughness: {metallicRoughnessTexture: {index: 1}, roughnessFactor: 0.5},
                 emissiveFactor: [1, 1, 0], emissiveTexture: {index: 1}, normalTexture: {index: 0}}""");

        Material material = part(glb).material();

        assertThat(material.metallic()).isCloseTo(0.2, within(1e-9));
        assertThat(material.roughness()).isCloseTo(0.1, within(1e-9));
        assertThat(material.emissive().red()).isCloseTo(0.5, within(1e-9));
        assertThat(material.emissive().green()).isCloseTo(0.0331, within(1e-4));
        assertThat(String.join(" ", read(glb).warnings()))
                .contains("metallicRoughnessTexture", "emissiveTexture", "Normal maps");
    }

    @Test
    void doesNotWashATextureOutWithItsOwnMean() {
        TestGlb glb = TestGlb.textured()
                .remove("/materials/0/extensions")
                .set("/materials/0/emissiveFactor", "[1, 1, 1]")
                .set("/materials/0/emissiveTexture", "{index: 0}");
        assertThat(part(glb).material().emissive()).isEqualTo(Color.BLACK);

        glb.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0, 0, 0, 1]");
        assertThat(part(glb).material().emissive()).isEqualTo(Color.linear(0.5, 0.5, 0.5, 1));
    }

    @Test
    void readsAnImageFromADataUri() {
        String content = Base64.getEncoder().encodeToString(TestImages.png(3, 1, 2, 3));

        Part part = part(TestGlb.textured().set("/images/0", "{uri: 'data:image/png;base64," + content + "'}"));

        assertThat(part.material().texture().image().width()).isEqualTo(3);
    }

    @Test
    void opensNoImageOutsideTheUpload(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("wood.png"), TestImages.png(1, -1));
        TestGlb glb = TestGlb.textured()
                .set("/images/0", "{uri: '" + file.toUri() + "'}")
                .remove("/materials/0/extensions")
                .set("/materials/0/emissiveFactor", "[1, 1, 1]")
                .set("/materials/0/emissiveTexture", "{index: 0}");

        assertThat(part(glb).material().texture()).isNull();
        assertThat(part(glb).material().emissive()).isEqualTo(Color.BLACK);
        assertThat(read(glb).warnings()).singleElement().asString().contains("wood.png", "not part of the upload");
    }

    @Test
    void warnsOfAnImageInAnotherFormat() {
        TestGlb glb = TestGlb.textured().set("/images/0/bufferView", "0");

        assertThat(part(glb).material().texture()).isNull();
        assertThat(read(glb).warnings()).singleElement().asString().contains("images[0] is neither");
    }
}
