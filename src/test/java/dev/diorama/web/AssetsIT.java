package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AssetsIT extends Scenario {
    private static final byte[] PAIR = TestGlb.textured().bytes();
    private static final byte[] TRIANGLE = TestGlb.triangle().bytes();

    private final String model = asset("model");
    private final String placement = "'model':{'asset':'" + assetId("model") + "'}";

    @Test
    void anUploadIsDescribedListedAndDeleted() throws Exception {
        JsonNode described = api.put(model, PAIR).expect(201).json();

        assertJson(((ObjectNode) described.deepCopy()).without(List.of("id", "hash", "bytes")), """
                {'format':'glb','triangles':4,'lines':0,'points':0,'bounds':{'min':[-1.5,0.5,0],'max':[1.5,1.5,0]},
                 'animations':[],'variants':[],'warnings':[]}""");
        assertThat(described.get("hash").asString())
                .isEqualTo(HexFormat.of()
                        .formatHex(MessageDigest.getInstance("SHA-256").digest(PAIR)));
        assertThat(api.put(model, PAIR).expect(200).json()).isEqualTo(described);
        assertThat(api.get(model).json()).isEqualTo(described);
        assertThat(api.get("/assets").json().get("items")).contains(described);

        api.delete(model).expect(204);
        api.get(model).refused(404, null, assetId("model"));
        api.delete(model).refused(404, null);
    }

    @Test
    void aMultipartBodyHoldsOneFile() {
        assertThat(multipart(1).json().get("triangles").asInt()).isEqualTo(4);
        multipart(2).refused(422, null, "one file");
        api.put(model, PAIR, "Content-Type", "multipart/form-data; boundary=absent")
                .refused(422, null, "one file");
        api.put(model, PAIR, "Content-Type", "multipart/form-data").expect(200);
    }

    private Answer multipart(int files) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.writeBytes(Client.bytes("--cut\r\nContent-Disposition: form-data; name='note'\r\n\r\nhello\r\n"));
        for (int i = 0; i < files; i++) {
            body.writeBytes(
                    Client.bytes("--cut\r\nContent-Disposition: form-data; name='f'; filename='é.txt'\r\n\r\n"));
            body.writeBytes(PAIR);
            body.writeBytes(Client.bytes("\r\n"));
        }
        body.writeBytes(Client.bytes("--cut--\r\n"));
        return api.put(model, body.toByteArray(), "Content-Type", "multipart/form-data; boundary=cut");
    }

    @Test
    void aBadUploadLeavesTheOldContent() {
        JsonNode before = api.put(model, PAIR).json();

        api.put(model, Arrays.copyOf(PAIR, PAIR.length / 2)).refused(422, null, "GLB");
        api.put(model, TestGlb.triangle().set("/accessors/0/count", "99").bytes())
                .refused(422, null, "accessors[0]");
        api.put(model, new byte[0]).refused(422, null, "empty");
        api.put(model, "just text", "User-Agent", "curl/8.5.0").refused(422, null, "is not a", "--data-binary");
        assertThat(api.put(model, "just text").text()).contains("is not a").doesNotContain("curl", "--data-binary");
        assertThat(api.get(model).json()).isEqualTo(before);
    }

    @Test
    void aModelsNodesBecomeRealNodesAndShowTheirTexture() {
        String hash = api.put(model, PAIR).json().get("hash").asString();
        create("[{'id':'flag','parent':'m:2'},{'id':'m','position':[10,0,0]," + placement + "}]");

        assertThat(node("m").at("/model/hash").asString()).isEqualTo(hash);
        assertJson(node("m:0").get("children"), "['m:1','m:2']");
        assertJson(((ObjectNode) node("m:1")).retain("name", "placedBy"), "{'name':'left','placedBy':'m'}");
        assertNumbers(node("flag").at("/world/position"), 11, 1, 0);
        assertBounds(node("m").at("/world/bounds"), 8.5, 0.5, 0, 11.5, 1.5, 0);

        BufferedImage picture = api.get(scene + "/render.png?eye=9,1,5&target=9,1,0&orthoHeight=1&width=8&height=8")
                .image();
        assertThat(List.of(picture.getRGB(1, 1), picture.getRGB(6, 1), picture.getRGB(1, 6)))
                .containsExactly(0xFFFF0000, 0xFF00FF00, 0xFF0000FF);
    }

    @Test
    void aModelsNodesCanBeEditedButNotDeletedOrMoved() {
        place();
        patch("m:1", "{'visible':false}").ok();
        patch("m:2", "{'position':[3,0,0],'material':{'color':'#ff0000'}}").ok();
        changingNothing(() -> api.delete(path("m:1"))).refused(409, null, "'m:1'", "'m'", "visible");
        changingNothing(() -> patch("m:1", "{'parent':null}")).refused(409, "/parent", "'m'");

        String edited = api.get(scene + "/nodes").text();
        api.put(path("m"), "{" + placement + "}").ok();
        patch("m", "{" + placement + "}").ok();
        for (String id : List.of("m", "m:0", "m:2")) {
            api.put(path(id), api.get(path(id)).bytes()).ok();
        }
        assertThat(api.get(scene + "/nodes").text()).isEqualTo(edited);
        assertThat(api.get(scene + "/draw-list").each("node")).containsExactly("m:2");
    }

    @Test
    void aPlacementIsPinnedUntilItsHashIsPatched() {
        place();
        create("[{'id':'onStand','parent':'m:0'},{'id':'onRight','parent':'m:2'},{'id':'onTop','parent':'m'}]");
        String newer = api.put(model, TRIANGLE).json().get("hash").asString();
        create("{'id':'later'," + placement + "}");
        api.put(path("m"), api.get(path("m")).bytes()).ok();
        assertThat(api.get(scene + "/draw-list").each("node")).containsExactlyInAnyOrder("m:1", "m:2", "later:0");

        changingNothing(() -> patch("m", "{'model':{'hash':'abc'}}")).refused(422, "/model/hash", newer);
        patch("m", "{'model':{'hash':'" + newer + "'}}").ok();
        assertThat(ids("parent=m")).containsExactlyInAnyOrder("m:3", "onStand", "onRight", "onTop");

        api.put(model, PAIR).ok();
        patch("m", "{'model':{'hash':null}}").ok();
        assertThat(node("m:4").get("name").asString()).isEqualTo("stand");

        patch("m", "{'model':null}").ok();
        assertThat(ids("under=m")).containsExactlyInAnyOrder("onStand", "onRight", "onTop");
    }

    @Test
    void aModelPlacedOnAModelsNodeGoesWithIt() {
        place();
        patch("m:2", "{" + placement + "}").ok();
        create("{'id':'mine','parent':'m:2:1'}");

        patch("m", "{'model':null}").ok();
        assertThat(ids("under=m")).containsExactly("mine");
    }

    @Test
    void aModelIsTurnedUprightInAZUpScene() {
        api.put(scene, "{'up':'z'}").ok();
        place();
        assertRotation(node("m").get("rotation"), 0, 0, 0, 1);
        assertBounds(node("m").at("/world/bounds"), -1.5, 0, 0.5, 1.5, 0, 1.5);
    }

    @Test
    void aPlacementThatCannotBeMadeChangesNothing() {
        changingNothing(() -> post("{'id':'m'," + placement + "}")).refused(422, "/model/asset", "'m'", "upload");
        api.put(model, PAIR).ok();
        create("{'id':'m:2'}");
        changingNothing(() -> post("{'id':'m'," + placement + "}")).refused(409, "/model", "'m:2'");
        changingNothing(() -> post("{'model':{}}")).refused(422, "/model", "asset");
        changingNothing(() -> post("{'material':{'texture':'" + assetId("model") + "'}}"))
                .refused(422, "/material/texture", "not an image");
    }

    @Test
    void aPlacedAssetCannotBeDeleted() {
        place();
        api.delete(model).refused(409, null, "scene '" + sceneId());
        api.delete(path("m")).ok();
        assertThat(ids("")).isEmpty();
        api.delete(model).expect(204);
    }

    @Test
    void anImageTexturesAShapeAndCanBeFetched() {
        JsonNode image = api.put(asset("image"), TestImages.png(2, 0x336699FF, 0x336699FF))
                .json();
        assertJson(((ObjectNode) image).retain("format", "width", "height"), "{'format':'png','width':2,'height':1}");
        create("{'id':'a','material':{'unlit':true,'color':'#ffffff','texture':'" + assetId("image") + "'},"
                + "'children':[{" + BOX + "}]}");
        api.put(asset("image"), TestImages.png(1, 0xFF0000FF)).ok();

        assertThat(node("a").at("/material/texture").asString()).isEqualTo(assetId("image"));
        assertThat(api.get(scene + "/render.png?width=9&height=9").image().getRGB(4, 4))
                .isEqualTo(0xFF336699);
        String name = api.get(scene + "/draw-list")
                .json()
                .at("/items/0/material/texture/image")
                .asString();
        assertThat(api.get(scene + "/content/images/" + name).image().getRGB(1, 0))
                .isEqualTo(0xFF336699);
        api.delete(asset("image")).refused(409, null, "scene '" + sceneId());
        changingNothing(() -> post("{'model':{'asset':'" + assetId("image") + "'}}"))
                .refused(422, "/model/asset", "not a model");
    }

    private void place() {
        api.put(model, PAIR).ok();
        create("{'id':'m'," + placement + "}");
    }
}
