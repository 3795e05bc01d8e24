package dev.diorama.model;

import static dev.diorama.geometry.Buffers.array;
import static dev.diorama.model.GlbReaderTest.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.TestImages;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Images;
import dev.diorama.scene.component.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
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
                .isEqualTo(Material.builder()
                        .color(Color.linear(0.1, 0.2, 0.3, 0.4))
                        .metallic(0.25)
                        .roughness(1)
                        .emissive(Color.linear(4, 2, 0, 1))
                        .doubleSided(true)
                        .alphaMode(Material.AlphaMode.MASK)
                        .alphaCutoff(0.75)
                        .build());
    }

    @Test
    void readsTheBaseColourTextureWithItsSampler() {
        Material material =
                part(TestGlb.textured().set("/samplers/0/wrapT", "33648")).material();

        assertThat(material.unlit()).isTrue();
        assertThat(material.texture(Slot.COLOR))
                .extracting(Texture::wrapU, Texture::wrapV, Texture::nearest)
                .containsExactly(Texture.Wrap.CLAMP, Texture.Wrap.MIRROR, true);
        assertThat(Images.decodeRgba(material.texture(Slot.COLOR).image()))
                .asHexString()
                .startsWith("FF0000FF00FF00FF");
    }

    @Test
    void readsAnImageOnceForAllItsTextures() {
        TestGlb glb = TestGlb.textured();
        glb.add("textures", "{source: 0}");
        glb.add("materials", "{pbrMetallicRoughness: {baseColorTexture: {index: 1}}}");
        glb.add("meshes", "{primitives: [{attributes: {POSITION: 0, TEXCOORD_0: 2}, indices: 3, material: 1}]}");

        List<Model.Node> nodes = read(glb.set("/nodes/2/mesh", "1")).nodes();

        Texture second = nodes.get(2).parts().get(0).material().texture(Slot.COLOR);
        assertThat(second.image())
                .isSameAs(nodes.get(1)
                        .parts()
                        .get(0)
                        .material()
                        .texture(Slot.COLOR)
                        .image());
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
    void readsATextureTransformAsScaleThenTurnThenOffset() {
        TestGlb glb = TestGlb.textured()
                .set(BASE_TEXTURE + "/texCoord", "1")
                .set(
                        BASE_TEXTURE + "/extensions/KHR_texture_transform",
                        "{texCoord: 0, scale: [2, 3], rotation: 1.5707963267948966, offset: [10, 20]}");

        assertThat(part(glb).material().texture(Slot.COLOR).transform().rows())
                .containsExactly(new double[] {0, 3, 10, -2, 0, 20}, within(1e-9));
        assertThat(read(glb).warnings()).isEmpty();
    }

    @Test
    void readsMapsAndTheFactorsOfExtensions() {
        Material material = part(TestGlb.textured().set("/materials/0", """
        {pbrMetallicRoughness: {metallicRoughnessTexture: {index: 0}, baseColorFactor: [1, 1, 0.5, 1]},
         normalTexture: {index: 0, scale: 2}, occlusionTexture: {index: 0, texCoord: 3, strength: 7},
         extensions: {KHR_materials_clearcoat: {clearcoatFactor: 0.5, clearcoatNormalTexture: {index: 0}},
           KHR_materials_transmission: {transmissionFactor: 1}, KHR_materials_ior: {ior: 1.5},
           KHR_materials_volume: {thicknessFactor: 2, attenuationDistance: 1, attenuationColor: [1, 0.5, 1]}}}""")).material();

        assertThat(material.textures())
                .containsOnlyKeys(Slot.METALLIC_ROUGHNESS, Slot.NORMAL, Slot.OCCLUSION, Slot.CLEARCOAT_NORMAL);
        assertThat(material.texture(Slot.OCCLUSION).uvSet()).isEqualTo(1);
        assertThat(material.factors())
                .isEqualTo(Map.of(
                        Factor.NORMAL_SCALE,
                        2.0,
                        Factor.CLEARCOAT,
                        0.5,
                        Factor.TRANSMISSION,
                        1.0,
                        Factor.THICKNESS,
                        2.0,
                        Factor.ATTENUATION_DISTANCE,
                        1.0));
        assertThat(material.color()).isEqualTo(Color.linear(1, 1, 0.5, 1));
        assertThat(material.attenuationColor()).isEqualTo(Color.linear(1, 0.5, 1, 1));
        assertThat(material.isBlended()).isTrue();
    }

    @Test
    void turnsSpecularGlossinessIntoANonMetal() {
        Material material = part(TestGlb.textured().set("/materials/0", """
        {extensions: {KHR_materials_pbrSpecularGlossiness:
          {diffuseTexture: {index: 0}, glossinessFactor: 0.75, specularFactor: [0.04, 0.08, 0]}}}""")).material();

        assertThat(material)
                .extracting(Material::metallic, Material::roughness, Material::specularColor)
                .containsExactly(0.0, 0.25, Color.linear(1, 2, 0, 1));
        assertThat(material.textures()).containsOnlyKeys(Slot.COLOR);
    }

    @Test
    void readsAnImageFromADataUri() {
        String content = Base64.getEncoder().encodeToString(TestImages.png(3, 1, 2, 3));

        Part part = part(TestGlb.textured().set("/images/0", "{uri: 'data:image/png;base64," + content + "'}"));

        assertThat(part.material().texture(Slot.COLOR).image().width()).isEqualTo(3);
    }

    @Test
    void opensNoImageOutsideTheUpload(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("wood.png"), TestImages.png(1, -1));
        TestGlb glb = TestGlb.textured()
                .set("/images/0", "{uri: '" + file.toUri() + "'}")
                .remove("/materials/0/extensions")
                .set("/materials/0/emissiveFactor", "[1, 1, 1]")
                .set("/materials/0/emissiveTexture", "{index: 0}");

        assertThat(part(glb).material().texture(Slot.COLOR)).isNull();
        assertThat(part(glb).material().emissive()).isEqualTo(Color.BLACK);
        assertThat(read(glb).warnings()).singleElement().asString().contains("wood.png", "not part of the upload");
    }

    @Test
    void warnsOfAnImageInAnotherFormat() {
        TestGlb glb = TestGlb.textured().set("/images/0/bufferView", "0");

        assertThat(part(glb).material().texture(Slot.COLOR)).isNull();
        assertThat(read(glb).warnings()).singleElement().asString().contains("'images[0]' is not a PNG");
    }
}
