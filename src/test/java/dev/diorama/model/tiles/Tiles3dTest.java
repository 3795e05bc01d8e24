package dev.diorama.model.tiles;

import static dev.diorama.model.tiles.TestTiles.moved;
import static dev.diorama.model.tiles.TestTiles.tile;
import static dev.diorama.model.tiles.TestTiles.tileset;
import static dev.diorama.model.tiles.TestTiles.withTable;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.material.ColorBy;
import dev.diorama.material.Slot;
import dev.diorama.material.TestImages;
import dev.diorama.material.image.Image;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestZip;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.scene.tiles.Coloring;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class Tiles3dTest {
    private static final byte[] TRIANGLE = TestGlb.triangle().bytes();
    private static final byte[] NONE = {};

    private static TestZip zipOf(String root) {
        return new TestZip().with("site/tileset.json", tileset(root));
    }

    private static Cut ofContent(byte[] content) {
        return Cut.of(zipOf(tile("a", 0, "")).with("site/a", content).bytes());
    }

    private static Aabb box(double... sides) {
        return Boxes.toAabb(sides, 0);
    }

    @Test
    void countsAndBoundsAreThoseOfTheFinestTiles() {
        Imported replaced = Cut.of(TestTiles.quarters("REPLACE")).imported();
        Imported added = Cut.of(TestTiles.quarters("ADD")).imported();

        assertThat(List.of(replaced.triangles(), added.triangles())).containsExactly(8L, 10L);
        assertThat(replaced.bounds()).isEqualTo(box(0, 0, 0.001, 2, 2, 0.001));
        assertThat(added.bounds()).isEqualTo(box(0, 0, 0, 2, 2, 0.001));
        assertThat(replaced.tiles()).isEqualTo(5);
    }

    @Test
    void anExternalTilesetInheritsItsPlaceAndNamesFilesFromItsOwnFolder() throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(withTable("b3dm", "{'RTC_CENTER':[0,0,100]}", NONE, TRIANGLE));
        }
        Cut cut = Cut.of(zipOf(tile("a%20b/inner.json?v=2", 5, moved(6_000_000, 0, 0)))
                .with(
                        "site/a b/inner.json",
                        tileset(tile("", 0, moved(0, 10, 0) + ",'contents':[{'uri':'t.b3dm'},{'uri':'../t.glb'}]")))
                .with("site/a b/t.b3dm", gzipped.toByteArray())
                .with("site/t.glb", TRIANGLE)
                .bytes());

        assertThat(cut.imported().bounds()).isEqualTo(box(6_000_000, 10, 0, 6_000_001, 10, 101));
        assertThat(cut.vertices()).hasSize(6).contains(new Vec3(6_000_000, 10, 101), new Vec3(6_000_001, 10, 0));
        assertThat(cut.imported().warnings()).isEmpty();
    }

    @Test
    void aNameMatchesWhetherItsAccentsAreComposedOrNot() {
        List<String> forms = List.of("t\u00FCr.glb", "tu\u0308r.glb");
        for (int named = 0; named < 2; named++) {
            TestZip zip = zipOf(tile(forms.get(named), 0, "")).with("site/" + forms.get(1 - named), TRIANGLE);

            assertThat(Cut.of(zip.bytes()).imported().triangles()).isEqualTo(1);
        }
    }

    @Test
    void aGltfKeepsItsSideFilesAndItsOlderCentre() {
        byte[] glb = TestGlb.triangle()
                .set("/extensionsUsed", "['CESIUM_RTC']")
                .set("/extensionsRequired", "['CESIUM_RTC']")
                .set("/extensions", "{CESIUM_RTC: {center: [5, 6, 7]}}")
                .set("/images", "[{uri: 'red.png'}]")
                .set("/textures", "[{source: 0}]")
                .set("/materials", "[{pbrMetallicRoughness: {baseColorTexture: {index: 0}}}]")
                .set("/meshes/0/primitives/0/material", "0")
                .bytes();
        Cut cut = Cut.of(zipOf(tile("a.glb", 0, ""))
                .with("site/a.glb", glb)
                .with("site/red.png", TestImages.png(1, 0xFF0000FF))
                .bytes());

        assertThat(cut.vertices()).contains(new Vec3(5, 6, 8));
        Image listed = cut.tileset()
                .listed(0, Coloring.AS_IN_FILE)
                .get()
                .get(0)
                .material()
                .texture(Slot.COLOR)
                .image();
        assertThat(cut.tileset().image(listed.hash()).encoded()).isEqualTo(listed.encoded());
    }

    @Test
    void pointsMayBeQuantizedAndPartOfAComposite() {
        byte[] pnts = withTable(
                "pnts",
                "{'POINTS_LENGTH':2,'POSITION_QUANTIZED':{'byteOffset':0},'RGB565':{'byteOffset':12},"
                        + "'QUANTIZED_VOLUME_SCALE':[2,4,8],'QUANTIZED_VOLUME_OFFSET':[1,1,1],'RTC_CENTER':[10,0,0]}",
                new byte[] {0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, 0, (byte) 0xF8, 0x1F, 0},
                NONE);
        byte[] instances = withTable("i3dm", "{}", NONE, NONE);
        Cut cut = ofContent(ByteBuffer.allocate(16 + instances.length + pnts.length)
                .order(LITTLE_ENDIAN)
                .put("cmpt".getBytes(US_ASCII))
                .putInt(1)
                .putInt(0)
                .putInt(2)
                .put(instances)
                .put(pnts)
                .array());

        assertThat(cut.vertices()).containsExactly(new Vec3(11, 1, 1), new Vec3(13, 5, 9));
        assertThat(cut.colors(null)).containsOnly(0xFF0000, 0x0000FF);
        assertThat(cut.colors(ColorBy.HEIGHT)).hasSize(2).contains(0x30307A);
        assertThat(cut.imported().warnings()).singleElement().asString().contains("i3dm");
    }

    @Test
    void anImplicitOctreeFollowsItsSubtrees() {
        // Child 6 of the root is at (0, 1, 1), and its child 1 at (1, 2, 2).
        byte[] json =
                ("{'buffers':[{'byteLength':10}],'bufferViews':[{'buffer':0,'byteLength':2},{'buffer':0,'byteOffset':2,'byteLength':8}],"
                                + "'tileAvailability':{'bitstream':0},'contentAvailability':[{'bitstream':0}],'childSubtreeAvailability':{'bitstream':1}}")
                        .replace('\'', '"')
                        .getBytes(UTF_8);
        byte[] top = ByteBuffer.allocate(34 + json.length)
                .order(LITTLE_ENDIAN)
                .put("subt".getBytes(US_ASCII))
                .putInt(1)
                .putLong(json.length)
                .putLong(10)
                .put(json)
                .putShort((short) 0b1000_0001)
                .putLong(1L << (6 * 8 + 1))
                .array();
        Cut cut = Cut.of(zipOf(tile(
                        "{level}-{x}-{y}-{z}.glb",
                        8,
                        ",'refine':'REPLACE','implicitTiling':{'subdivisionScheme':'OCTREE',"
                                + "'subtreeLevels':2,'availableLevels':3,'subtrees':{'uri':'{level}.{x}.{y}.{z}'}}"))
                .with("site/0.0.0.0", top)
                .with(
                        "site/2.1.2.2",
                        "{\"tileAvailability\":{\"constant\":1},\"contentAvailability\":[{\"constant\":1}],\"childSubtreeAvailability\":{\"constant\":0}}")
                .with("site/0-0-0-0.glb", TRIANGLE)
                .with("site/1-0-1-1.glb", TRIANGLE)
                .with("site/2-1-2-2.glb", TRIANGLE)
                .bytes());

        assertThat(cut.imported().warnings()).isEmpty();
        assertThat(IntStream.range(0, cut.imported().tiles()).mapToDouble(cut.tileset().tree::error))
                .containsExactly(8.0, 4.0, 2.0);
        assertThat(cut.finestTiles()).containsExactly(2);
    }

    @Test
    void whatIsOutsideTheUploadIsNamedAndLeftOut() {
        Cut cut = Cut.of(zipOf(tile(
                        "a.glb",
                        1,
                        ",'children':[" + tile("http://localhost/a.glb", 0, "") + "," + tile("../../b.glb", 0, "")
                                + "]"))
                .with("site/a.glb", TRIANGLE)
                .bytes());

        assertThat(cut.imported().tiles()).isEqualTo(1);
        assertThat(cut.imported().warnings())
                .containsExactly(
                        "The file 'http://localhost/a.glb' is not part of the upload, and is left out.",
                        "The file '../../b.glb' is not part of the upload, and is left out.");
    }

    @Test
    void whatCannotBeReadIsRefusedByName() {
        String plain = tileset(tile("a.glb", 0, ""));
        Map.of(
                        plain.replace("1.1", "2.0"),
                        "version",
                        plain.replace("\"root\"", "\"extensionsRequired\":[\"X_voxels\"],\"root\""),
                        "'X_voxels'",
                        plain.replace("a.glb", "tileset.json"),
                        "a part of itself",
                        plain.substring(0, 50),
                        "cannot be parsed",
                        plain,
                        "nothing to draw. The file 'a.glb'")
                .forEach((json, words) -> assertThatThrownBy(() ->
                                Cut.of(new TestZip().with("tileset.json", json).bytes()))
                        .isInstanceOf(Refusal.class)
                        .hasMessageContaining(words));
        assertThatThrownBy(() ->
                        ofContent(withTable("pnts", "{'POINTS_LENGTH':9,'POSITION':{'byteOffset':0}}", NONE, NONE)))
                .hasMessageStartingWith("In 'site/a': The file is damaged");
        assertThatThrownBy(() -> ofContent(
                        withTable("pnts", "{'extensions':{'3DTILES_draco_point_compression':{}}}", NONE, NONE)))
                .hasMessageContaining("3DTILES_draco_point_compression");
    }
}
