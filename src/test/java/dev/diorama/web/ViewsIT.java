package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ViewsIT extends Scenario {
    private static final String FRONT = "eye=0,0,10&target=0,0,0";
    private static final String QUAD = "{'mode':'triangleFan','positions':[-1,-1,0,0,-1,0,0,1,0,-1,1,0]}";

    @Test
    void theMatricesAreOpenGls() {
        create("{'id':'a'," + BOX + ",'position':[1,2,3]}");
        JsonNode list = drawList("eye=1,2,9&target=1,0,0&up=1,1,0&fovYDeg=60&near=1&far=50&width=200&height=100")
                .json();

        assertNumbers(
                list.get("view"),
                new Matrix4d().lookAt(1, 2, 9, 1, 0, 0, 1, 1, 0).get(new double[16]));
        assertNumbers(
                list.get("projection"),
                new Matrix4d().perspective(Math.PI / 3, 2, 1, 50).get(new double[16]));
        assertThat(list.at("/items/0/world")).isEqualTo(node("a").at("/world/matrix"));
        assertNumbers(
                drawList(FRONT + "&orthoHeight=4&near=1&far=50").json().get("projection"),
                new Matrix4d().ortho(-2, 2, -2, 2, 1, 50).get(new double[16]));
    }

    @Test
    void aCameraNodeIgnoresScale() {
        create("{'id':'rig','scale':[2,3,4],'children':[{'id':'eye','position':[0,0,1],'camera':{'fovYDeg':90}}]}");
        JsonNode list = drawList("camera=eye").json();

        assertNumbers(list.get("view"), new Matrix4d().translation(0, 0, -4).get(new double[16]));
        assertThat(list.at("/projection/5").asDouble()).isCloseTo(1, within(1e-12));
        drawList("camera=rig").refused(422, null, "'rig'", "no camera");
        drawList("camera=nobody").refused(404, null, "'nobody'");
    }

    @ParameterizedTest
    @CsvSource({"y,1,1,1", "z,1,-1,1"})
    void theDefaultViewFramesFromTheFrontRightAndAbove(String up, int x, int y, int z) {
        api.put(scene, "{'up':'" + up + "'}").ok();
        create("[{'id':'a'," + BOX + "},{'id':'far'," + BOX + ",'position':[-500,0,0]}]");
        assertThat(drawList("").each("node")).containsExactlyInAnyOrder("a", "far");

        JsonNode list = drawList("frame=a&width=300&height=600").json();
        assertThat(DoubleStream.of(Answer.numbers(list.at("/camera/eye")))
                        .map(Math::signum)
                        .toArray())
                .containsExactly(x, y, z);
        Matrix4d toClip = matrix(list.get("projection")).mul(matrix(list.get("view")));
        double reach = 0;
        for (int corner = 0; corner < 8; corner++) {
            Vector3d clip = toClip.transformProject(
                    new Vector3d(corner & 1, (corner >> 1) & 1, corner >> 2).sub(0.5, 0.5, 0.5));
            assertThat(clip.z).isBetween(-1.0, 1.0);
            reach = Math.max(reach, Math.max(Math.abs(clip.x), Math.abs(clip.y)));
        }
        assertThat(reach).isBetween(0.7, 0.95);
    }

    @Test
    void whatIsOutsideOrHiddenIsLeftOut() {
        create("""
                [{'id':'inside',BOX},{'id':'onEdge',BOX,'position':[2.4,0,0]},{'id':'beside',BOX,'position':[2.6,0,0]},
                 {'id':'behind',BOX,'position':[0,0,11]},{'id':'tooFar',BOX,'position':[0,0,-11]},
                 {'id':'always',BOX,'position':[99,0,0],'cull':'never'},
                 {'id':'hidden','visible':false,'children':[{'id':'within',BOX}]}]""".replace("BOX", BOX));
        Answer list = drawList(FRONT + "&orthoHeight=4&far=20");

        assertThat(list.each("node")).containsExactlyInAnyOrder("inside", "onEdge", "always");
        assertThat(list.json().at("/stats/drawn").asInt()).isEqualTo(3);
        assertThat(list.json().at("/stats/planeTests").asInt()).isPositive();
    }

    @Test
    void opaqueItemsComeGroupedAndBlendedOnesFarToNear() {
        create("""
                [{'id':'near',BOX,'position':[0,0,2],'material':{'opacity':0.5}},{'id':'box1',BOX},
                 {'id':'far',BOX,'position':[0,0,-2],'material':{'color':[1,0,0,0.5]}},
                 {'id':'ball','mesh':{'shape':'sphere'}},{'id':'box2',BOX,'position':[1,0,0]},
                 {'id':'middle','mesh':{'shape':'cone'},'material':{'opacity':0.9}}]""".replace("BOX", BOX));

        List<String> order = drawList(FRONT).each("node");
        assertThat(order).endsWith("far", "middle", "near");
        assertThat(order.indexOf("ball")).isIn(0, 2);
        assertThat(drawList("eye=0,0,-10&target=0,0,0").each("node")).endsWith("near", "middle", "far");
    }

    @Test
    void maxItemsKeepsTheLargest() {
        create(array(5, i -> "{'id':'n" + i + "'," + BOX + ",'scale':" + (i + 1) + "}"));
        Answer cut = drawList("maxItems=2");

        assertThat(cut.each("node")).containsExactlyInAnyOrder("n3", "n4");
        assertThat(cut.json().at("/stats/truncated").asBoolean()).isTrue();
        assertThat(drawList("maxItems=5").json().at("/stats/truncated").asBoolean())
                .isFalse();
        assertThat(drawList("maxItems=0").each("node")).isEmpty();
        assertThat(drawList("maxItems=0").json().get("projection"))
                .isEqualTo(drawList("").json().get("projection"));
    }

    @Test
    void theNearestMaterialSettingWinsFieldByField() {
        create("{'id':'top','material':{'color':[1,0,0],'roughness':0.1,'unlit':true}," + "'children':[{'id':'a'," + BOX
                + ",'material':{'roughness':0.9}}]}");
        String key = drawList("").each("key").get(0);
        patch("top", "{'material':{'color':'#00ff00'}}").ok();

        JsonNode item = drawList("").json().at("/items/0");
        assertJson(
                ((ObjectNode) item.get("material")).retain("color", "roughness", "unlit"),
                "{'color':[0,1,0,1],'roughness':0.9,'unlit':true}");
        assertThat(item.get("key").asString()).isEqualTo(key);
    }

    @Test
    void aScenesOwnLightsReplaceTheDefaultOnes() {
        create("{" + BOX + "}");
        assertThat(drawList("").json().get("lights")).isNotEmpty();
        create("{'id':'lamp','position':[0,4,0],'lookAt':{'target':[0,0,0]},'light':{'type':'spot'}}");

        JsonNode lights = drawList("").json().get("lights");
        assertThat(lights).hasSize(1);
        assertNumbers(lights.at("/0/position"), 0, 4, 0);
        assertNumbers(lights.at("/0/direction"), 0, -1, 0);
    }

    @Test
    void aPictureHasTheSizeAndBackgroundAskedFor() {
        api.put(scene, "{'background':'#808080'}").ok();
        BufferedImage usual = render("").image();
        assertThat(List.of(usual.getWidth(), usual.getHeight(), usual.getRGB(0, 0)))
                .containsExactly(512, 512, 0xFF808080);

        BufferedImage strip = render("width=33&height=1&background=%23102030").image();
        assertThat(List.of(strip.getWidth(), strip.getHeight(), strip.getRGB(32, 0)))
                .containsExactly(33, 1, 0xFF102030);
        assertThat(render("width=1&height=1&background=123456").image().getRGB(0, 0))
                .isEqualTo(0xFF123456);
        assertThat(render("width=1&height=1&background=0.5,0.2,0").image().getRGB(0, 0))
                .isEqualTo(0xFFBC7C00);
        assertThat(render("width=1&height=1&background=transparent").image().getRGB(0, 0) >>> 24)
                .isZero();
    }

    @Test
    void anEdgeIsSmoothedUnlessAskedNotTo() {
        api.put(scene + "/meshes/quad", QUAD).ok();
        create("{'mesh':{'id':'quad'},'position':[0.001,0,0],'material':{'color':'#ffffff','unlit':true}}");
        String view = FRONT + "&orthoHeight=1&width=3&height=3&background=transparent";

        int half = render(view).image().getRGB(1, 1);
        assertThat(half & 0xFFFFFF).isEqualTo(0xFFFFFF);
        assertThat(half >>> 24).isBetween(120, 136);
        assertThat(render(view + "&antialias=false").image().getRGB(1, 1)).isEqualTo(0xFFFFFFFF);
    }

    @Test
    void intrinsicsPutWholeCoordinatesOnPixelCentres() {
        api.put(scene + "/meshes/quad", QUAD).ok();
        create("""
                [{'mesh':{'id':'quad'},'position':[0.201,0,2],'material':{'color':'#ffffff','unlit':true,'doubleSided':true}},
                 {'id':'eye','camera':{'axes':'opencv',
                  'intrinsics':{'fx':500,'fy':400,'cx':300,'cy':260,'width':640,'height':480}}}]""");
        BufferedImage picture =
                render("camera=eye&antialias=false&background=000000").image();

        assertThat(List.of(picture.getWidth(), picture.getHeight())).containsExactly(640, 480);
        assertThat(List.of(picture.getRGB(350, 260), picture.getRGB(351, 260))).containsExactly(0xFFFFFFFF, 0xFF000000);
        assertThat(List.of(picture.getRGB(300, 59), picture.getRGB(300, 61))).containsExactly(0xFF000000, 0xFFFFFFFF);
    }

    @Test
    void aPicturesTagCoversItsRevisionAndView() {
        create("{'id':'a'," + BOX + "}");
        String tag = render("width=16").header("ETag");

        assertThat(render("width=16", "If-None-Match", tag).expect(304).bytes()).isEmpty();
        render("width=16&_=1", "If-None-Match", tag).expect(304);
        render("width=17", "If-None-Match", tag).expect(200);
        render("width=16&antialias=false", "If-None-Match", tag).expect(200);
        patch("a", "{'scale':2}").ok();
        assertThat(render("width=16", "If-None-Match", tag).expect(200).header("ETag"))
                .isNotEqualTo(tag);
        assertThat(render("camera=nobody").refused(404, null, "'nobody'").header("ETag"))
                .isNull();
    }

    private Answer drawList(String query) {
        return api.get(scene + "/draw-list?" + query);
    }

    private Answer render(String query, String... headers) {
        return api.get(scene + "/render.png?" + query, headers);
    }
}
