package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.TestHdr;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestModels;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Patch;
import dev.diorama.render.Picture.Rgba;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a scene's settings and a view's parameters do to the draw list, the stream and the PNG. */
class LookIT extends Scenario {
    /** 4 × 4 m around the origin, at 25 pixels a metre. */
    private static final String FRONT = "eye=0,0,10&target=0,0,0&orthoHeight=4";

    private static final String ABOVE = "eye=0,10,0&target=0,0,0&up=0,0,-1&orthoHeight=4";
    private static final String RED = "'material':{'color':'#ff0000','unlit':true}";
    private static final String FLOOR_AND_SUN = """
            {'id':'floor','mesh':{'shape':'plane','size':[40,40]},'material':{'color':'#ffffff'}},
            {'light':{'type':'directional','intensity':3},'position':[1,1,0],'lookAt':{'target':[0,0,0]}}""";

    private Picture png(String view) {
        return new Picture(
                api.get(scene + "/render.png?width=100&height=100&" + view).image());
    }

    private List<String> casters(String view) {
        return api.get(scene + "/draw-list?" + view)
                .json()
                .get("shadowCasters")
                .valueStream()
                .map(item -> item.get("node").asString())
                .toList();
    }

    private static boolean isShaded(Rgba pixel) {
        return pixel.red() < 150;
    }

    @Test
    void anUploadedEnvironmentLightsTheSceneAndIsPinned() {
        JsonNode uploaded = api.put(asset("sky"), TestHdr.redOverGreen()).json();
        assertThat(uploaded.get("format").asString()).isEqualTo("hdr");
        create("{'mesh':{'shape':'sphere','radius':2},'material':{'color':'#ffffff','metallic':1,'roughness':0}}");
        String choose = "{'environment':'" + assetId("sky") + "'}";
        api.put(scene, choose).ok();

        assertThat(png(FRONT).at(50, 25)).matches(Rgba::isRed);
        assertThat(png(FRONT).at(50, 75)).matches(Rgba::isGreen);
        assertThat(api.get(scene + "/draw-list").json().required("lights")).isEmpty();
        api.delete(asset("sky")).refused(409, null, sceneId());

        api.put(asset("sky"), TestHdr.flat(2, 1, (x, y) -> 0x00800000 | TestHdr.ONE))
                .ok();
        api.put(scene, "{'exposure':1}").ok();
        assertThat(png(FRONT).at(50, 25)).matches(Rgba::isRed);
        api.put(scene, choose).ok();
        assertThat(png(FRONT).at(50, 25)).matches(Rgba::isGreen);

        api.put(scene, "{'environmentIntensity':0}").ok();
        assertThat(png(FRONT).at(50, 75)).isEqualTo(new Rgba(0, 0, 0, 255));
        api.put(scene, "{'environment':null}").ok();
        api.delete(asset("sky")).expect(204);
    }

    @Test
    void onlyAnHdrFileIsAnEnvironmentAndItIsNothingElse() {
        api.put(asset("sky"), TestHdr.redOverGreen()).ok();
        api.put(asset("paint"), TestImages.png(1, -1)).ok();

        changingNothing(() -> api.put(scene, "{'environment':'" + assetId("paint") + "'}"))
                .refused(422, "/environment", ".hdr");
        changingNothing(() -> api.put(scene, "{'environment':'nowhere'}")).refused(422, "/environment", "nowhere");
        post("{'material':{'texture':'" + assetId("sky") + "'}}").refused(422, "/material/texture", "environment");
        api.get(asset("sky") + "/thumbnail.png").expect(422);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 6_200_000})
    void anItemOutsideTheViewShadesIt(double z) {
        create("""
                {'position':[0,0,%s],'children':[%s,
                  {'id':'roof','mesh':{'shape':'box','size':[1,0.001,1]},'position':[6,5,0]},
                  {'id':'beside','mesh':{'shape':'box'},'position':[6,5,9]},
                  {'id':'behind','mesh':{'shape':'box'},'position':[-6,1,0]},
                  {'id':'sign','mesh':{'shape':'box'},'position':[4,5,0],%s}]}""".formatted(z, FLOOR_AND_SUN.replace("[0,0,0]", "[0,0," + z + "]"), RED));
        String view = "eye=0,10,%s&target=0,0,%s&up=0,0,-1&orthoHeight=4".formatted(z, z);
        assertThat(casters(view)).isEmpty();
        assertThat(png(view).patch(LookIT::isShaded).area()).isZero();

        api.put(scene, "{'shadows':true}").ok();

        assertThat(casters(view)).containsExactly("roof");
        Patch shadow = png(view).patch(LookIT::isShaded);
        assertThat(shadow.area()).isBetween(24 * 24, 26 * 26);
        assertThat(shadow.x()).isCloseTo(75, within(1.0));
        assertThat(shadow.y()).isCloseTo(50, within(1.0));
        assertThat(casters(view + "&maxItems=1")).isEmpty();
        assertThat(png(view + "&clip=-1,0,0,-3").patch(LookIT::isShaded).area()).isZero();
    }

    @Test
    void theDefaultLightCastsShadowsThatShow() {
        api.put(scene, "{'shadows':true}").ok();
        create(
                "[{'mesh':{'shape':'plane','size':[4,4]}},{'mesh':{'shape':'box','size':[1,0.01,1]},'position':[0,1.5,1]}]");
        Picture picture = png(ABOVE);
        assertThat(picture.at(65, 42).red()).isLessThan(picture.at(20, 42).red() * 3 / 4);
    }

    @Test
    void theStreamFollowsACasterThatIsOutOfView() {
        api.put(scene, "{'shadows':true}").ok();
        create("[" + FLOOR_AND_SUN + ",{'id':'roof'," + BOX + ",'position':[6,5,0]}]");
        try (StreamClient client =
                StreamClient.json(api, scene).view("'eye':[0,10,0],'target':[0,0,0],'orthoHeight':4")) {
            JsonNode first = client.nextFrame();
            assertThat(first.at("/lights/0/shadow")).hasSize(16);
            assertThat(first.at("/shadowCasters/0/node").asString()).isEqualTo("roof");

            patch("roof", "{'position':[5.5,5,0]}").ok();
            assertThat(client.nextFrame().at("/shadowCasters/0/world/12").asDouble())
                    .isEqualTo(5.5);
            patch("roof", "{'position':[5.5,5,50]}").ok();
            assertThat(client.nextFrame().required("shadowCasters")).isEmpty();
            patch("roof", "{'position':[5.5,5,60]}").ok();
            client.expectSilence();
        }
    }

    @Test
    void aBlackSurfaceShowsOnlyWhatItsIorAndSpecularMirror() {
        List<Integer> greys = new ArrayList<>();
        for (String extension :
                List.of("{KHR_materials_specular: {specularFactor: 0}}", "{}", "{KHR_materials_ior: {ior: 3}}")) {
            String name = "mirror" + greys.size();
            api.put(
                            asset(name),
                            TestGlb.textured()
                                    .set(
                                            "/materials/0",
                                            "{pbrMetallicRoughness: {baseColorFactor: [0, 0, 0, 1], metallicFactor: 0}, extensions: "
                                                    + extension + "}")
                                    .bytes())
                    .ok();
            api.put(scene + "/nodes/plate", "{'model':{'asset':'" + assetId(name) + "'}}")
                    .ok();
            greys.add(png("eye=0.5,1,10&target=0.5,1,0&orthoHeight=0.1")
                    .at(50, 50)
                    .red());
        }
        assertThat(greys).startsWith(0).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void clipPlanesCutThePicture() {
        create("{'mesh':{'shape':'box','size':2}," + RED + "}");

        assertThat(png(FRONT + "&clip=1,0,0,0.2&clip=0,-2,0,0").patch(Rgba::isRed))
                .isEqualTo(new Patch(20 * 25, 65, 62.5));
    }

    @Test
    void aFaceExactlyInAClipPlaneIsKeptWhole() {
        create("{'mesh':{'shape':'box','size':[30,0.6,20]},'position':[7.1,0.1,-3.3],'eulerDeg':[0,20,0]," + RED + "}");
        String view = "eye=3.3,4.1,5.7&target=0,0,0";

        Patch whole = png(view).patch(Rgba::isRed);
        assertThat(whole.area()).isGreaterThan(5000);
        assertThat(png(view + "&clip=0,-1,0,-0.4").patch(Rgba::isRed)).isEqualTo(whole);
        assertThat(png(view + "&clip=0,1,0,0.4").patch(Rgba::isRed)).isEqualTo(whole);
        assertThat(png(view + "&clip=0,-1,0,-0.399").patch(Rgba::isRed).area()).isZero();
    }

    @Test
    void aScopedLightReachesOnlyItsSubtree() {
        create("""
                [{'position':[-1,0,0],'mesh':{'shape':'box'},'children':[
                   {'light':{'type':'directional','color':'#ff0000','intensity':3,'scope':'parent'}}]},
                 {'position':[1,0,0],'mesh':{'shape':'box'},'children':[
                   {'light':{'type':'point','color':'#00ff00','intensity':60,'scope':'parent'},'position':[-1,0,5]}]}]""");

        assertThat(png(FRONT).at(25, 50)).matches(Rgba::isRed);
        assertThat(png(FRONT).at(75, 50)).matches(Rgba::isGreen);
    }

    @Test
    void aSkinnedMeshIsDrawnWhereItsJointsTakeIt() {
        api.put(asset("skinned"), TestModels.skinned().bytes()).ok();
        create("{'model':{'asset':'" + assetId("skinned") + "','animation':{'index':0,'repeat':'clamp'}}}");
        String following = "eye=40,0,10&target=40,0,0&orthoHeight=4&background=transparent&antialias=false&time=";

        assertThat(png(following + 0).patch(pixel -> pixel.alpha() > 0).area()).isZero();
        assertThat(png(following + 1).patch(pixel -> pixel.alpha() > 0).area()).isBetween(24 * 24, 26 * 26);
        Patch leaning = png(following + 2).patch(pixel -> pixel.alpha() > 0);
        assertThat(leaning.area()).isCloseTo(25 * 25 * 3 / 2, within(40));
        assertThat(leaning.x()).isCloseTo(50 + 25 * 0.25, within(1.0));
        assertThat(leaning.y()).isCloseTo(50 + 25 * 0.25, within(1.0));
        JsonNode pose = api.get(scene + "/draw-list?time=2").json().at("/items/0/pose");
        assertNumbers(pose.get("weights"), 1);
        assertThat(pose.at("/joints/1/12").asDouble()).isEqualTo(40.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "[2,8,3]", "[-5,4,2]"})
    void particlesFaceTheCameraAndTakeTheirNodesLeastScale(String scale) {
        create("{'particles':{'positions':[0,0,0],'sizes':0.4},'eulerDeg':[20,50,10],'scale':" + scale + "," + RED
                + "}");

        assertThat(png(FRONT).patch(Rgba::isRed)).isEqualTo(new Patch(20 * 20, 50, 50));
        assertThat(png(ABOVE).patch(Rgba::isRed)).isEqualTo(new Patch(20 * 20, 50, 50));
    }
}
