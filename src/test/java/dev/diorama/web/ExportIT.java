package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestModels;
import dev.diorama.model.Validator;
import dev.diorama.render.Picture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExportIT extends Scenario {
    private static final String VIEW = "/render.png?width=96&height=96&eye=3,2,7&target=0,0.5,0";

    private final String copy = Client.newScene();

    @Test
    void theValidatorDoesFindErrors() {
        assertThat(Validator.errors(TestGlb.triangle().bytes()))
                .contains("MESH_PRIMITIVE_POSITION_ACCESSOR_WITHOUT_BOUNDS");
    }

    @Test
    void aPointInAZUpSceneIsTurnedOnTheWayOutAndBack() {
        api.put(scene, "{'up':'z'}").ok();
        api.put(copy, "{'up':'z'}").ok();
        create("{'id':'point','position':[1,2,3],'mesh':{'shape':'cone','height':4}}");
        assertNumbers(roundTrip("").at("/nodes/0/translation"), 1, 3, -2);
        assertNumbers(copied("point", "").at("/world/position"), 1, 2, 3);
        assertBounds(copied("point", "").at("/world/bounds"), 0.5, 1.5, 1, 1.5, 2.5, 5);
    }

    @Test
    void anEmptySceneIsAValidFileAndAMissingOneIsNot() {
        api.get(scene + "/export.glb").refused(404, null);
        api.put(scene, "{}").ok();
        assertThat(roundTrip("").has("nodes")).isFalse();
        api.get(scene + "/export.glb?node=nobody").refused(404, null, "'nobody'");
    }

    @Test
    void hierarchyNamesAndDataAreKeptAndEqualMeshesShared() {
        create("{'id':'shelf','name':'Regal 棚','tags':['a'],'data':{'n':[1,null]},'children':[{'id':'a'," + BOX
                + "},{'id':'b'," + BOX + "}]}");
        JsonNode gltf = roundTrip("");
        assertJson(gltf.get("nodes"), """
                [{'name':'Regal 棚','extras':{'id':'shelf','tags':['a'],'data':{'n':[1,null]}},'children':[1,2]},
                 {'name':'a','extras':{'id':'a'},'mesh':0}, {'name':'b','extras':{'id':'b'},'mesh':0}]""");
        assertThat(api.get(scene + "/export.glb").header("Diorama-Warnings")).isNull();
    }

    @Test
    void shapesMeshesMaterialsAndLightsComeBackAsTheSamePicture() {
        api.put(asset("paint"), TestImages.png(2, 0xFF8800FF, 0x0088FFFF)).ok();
        api.put(asset("layers"), TestModels.layered().bytes()).ok();
        api.put(
                        scene + "/meshes/fan",
                        "{'mode':'triangleFan','positions':[0,0,0,1,0,0,1,1,0,0,1,0],'normals':[0,0,2,0,0,1,0,0,1,0,0,3],'colors':[1,0,0,0,1,0,0,0,1,1,1,1]}")
                .ok();
        create("""
                [{'id':'all','material':{'texture':'%s'},'scale':[1,1.2,-1],'children':[
                   {'id':'box','mesh':{'shape':'box','size':[1,2,0.5]},'position':[-2,0,0],'eulerDeg':[10,20,30]},
                   {'id':'bare','mesh':{'id':'fan'},'material':{'doubleSided':true,'unlit':true},'position':[1,-1,0]}]},
                 {'id':'sheared','mesh':{'shape':'torus'},'matrix':[1,0,0,0,0.7,1,0,0,0,0.2,1,0,0,-1,1,1],'material':{'emissive':[3,0,0]}},
                 {'id':'glass','mesh':{'shape':'sphere'},'position':[2,1,2],'material':{'color':'#00ff00','opacity':0.5}},
                 {'id':'floor','mesh':{'shape':'grid'}}, {'id':'layers','model':{'asset':'%s'}},
                 {'id':'sun','light':{'type':'directional','intensity':2},'eulerDeg':[-40,20,0]},
                 {'id':'spot','light':{'type':'spot','color':'#ff8040','intensity':30,'range':9,'innerConeDeg':10,'outerConeDeg':30},'position':[0,0,4]}]""".formatted(assetId("paint"), assetId("layers")));
        roundTrip("");
        assertSameBounds("");
        assertThat(picture(copy).psnr(picture(scene))).isGreaterThan(50);
    }

    @Test
    void camerasLookWhereTheyDid() {
        create("""
                [{'id':'wide','camera':{'fovYDeg':90,'near':0.5,'far':20},'position':[1,2,3],'lookAt':{'target':[0,0,0]}},
                 {'id':'plan','camera':{'orthoHeight':9,'near':1,'far':50}},
                 {'id':'cv','camera':{'intrinsics':{'fx':400,'fy':400,'cx':319.5,'cy':239.5,'width':640,'height':480},'axes':'opencv','near':1,'far':9}}]""");
        roundTrip("");
        Map.of("wide", "m:0", "plan", "m:1", "cv", "m:3").forEach((before, after) -> {
            String query = "/draw-list?width=640&height=480&camera=";
            for (String matrix : List.of("/view", "/projection")) {
                assertNumbers(
                        api.get(copy + query + after).json().at(matrix),
                        api.get(scene + query + before).numbers(matrix));
            }
        });
    }

    @Test
    void plainKeyframesKeepTheirKeysAndATrackerIsSampled() {
        create("""
                [{'id':'cart',%s,'controllers':[{'type':'keyframes','path':'position','times':[0,1,4],'values':[[0,0,0],[1,0,0],[1,0,3]],'interpolation':'step'},
                                                {'type':'keyframes','path':'scale','times':[1,2],'values':[1,2],'interpolation':'cubic'}]},
                 {'id':'gun','mesh':{'shape':'cone'},'position':[5,5,5],'controllers':[{'type':'track','target':'cart'}]}]""".formatted(BOX));
        JsonNode gltf = roundTrip("time=0");
        assertThat(gltf.at("/animations/0/samplers").findValuesAsString("interpolation"))
                .containsExactly("STEP", "CUBICSPLINE", "LINEAR");
        assertThat(gltf.at("/accessors/" + gltf.at("/animations/0/samplers/0/input") + "/count")
                        .asInt())
                .isEqualTo(3);
        play("Scene");
        List.of("time=0.5", "time=1.5", "time=3").forEach(this::assertSameBounds);
    }

    @Test
    void mapCoordinatesAndTimesOfDaySurviveFloats() {
        api.put(
                        scene + "/meshes/plot",
                        "{'positions':[500000.01,6200000.1,0,500000.02,6200000.1,0,500000.01,6200000.2,0]}")
                .ok();
        create("""
                [{'id':'plot','mesh':{'id':'plot'}},
                 {'id':'rover','controllers':[{'type':'keyframes','path':'position','times':[1800000000,1800000002],
                                               'values':[[500000,6200000.1,0],[500000,6200000.3,0]]}]}]""");
        roundTrip("time=0");
        assertSameBounds("");
        play("Scene");
        assertThat(copied("rover", "time=1").at("/world/position/1").asDouble()).isCloseTo(6200000.2, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"y", "z"})
    void aSkinnedModelKeepsItsRigAndItsClips(String up) {
        api.put(scene, "{'up':'" + up + "'}").ok();
        api.put(copy, "{'up':'" + up + "'}").ok();
        api.put(
                        asset("rig"),
                        TestModels.skinned().set("/animations/0/name", "'Lean'").bytes())
                .ok();
        create("{'id':'r','eulerDeg':[0,30,0],'model':{'asset':'" + assetId("rig")
                + "','animation':{'index':0,'speed':2}}}");
        assertThat(roundTrip("time=0.8").get("animations").findValuesAsString("name"))
                .containsExactly("Scene", "Lean");
        assertSameBounds("time=0.8");
        play("Scene");
        assertSameBounds("time=0.6");
        play("Lean");
        patch("r", "{'model':{'animation':{'speed':1}}}").ok();
        assertSameBounds("time=1.5");
    }

    @Test
    void aSubtreeStaysWhereItIsEvenWithoutItsJoints() {
        api.put(asset("rig"), TestModels.skinned().bytes()).ok();
        create("{'id':'r','scale':[1,2,3],'position':[0,5,0],'model':{'asset':'" + assetId("rig")
                + "','animation':0}}");
        assertThat(roundTrip("node=r:0&time=1.5").get("nodes")).hasSize(1);
        assertSameBounds("time=1.5");
        assertThat(api.get(scene + "/export.glb?node=r:0").header("Diorama-Warnings"))
                .contains("fixed in its pose");
    }

    @Test
    void whatIsNotShownOrNotInGltfIsAWarning() {
        long first = create("""
                [{'id':'hidden','visible':false,BOX},
                 {'id':'levels','lod':{'distances':[1,2]},'children':[{'id':'fine',BOX},{'id':'coarse',BOX}]},
                 {'id':'cage','billboard':{},'material':{'wireframe':true},BOX},
                 {'id':'sparks','particles':{'positions':[0,0,0],'velocities':[0,1,0]}}]""".replace("BOX", BOX));
        assertThat(roundTrip("")
                        .get("nodes")
                        .valueStream()
                        .filter(node -> node.has("mesh"))
                        .map(node -> node.get("name").asString()))
                .containsExactly("fine", "cage", "sparks");
        api.delete(path("cage")).ok();
        assertThat(api.get(scene + "/export.glb?revision=" + first).header("Diorama-Warnings"))
                .contains("Hidden", "billboards", "wireframes", "particles");
    }

    @Test
    void furtherSizesShareOneMeshOnceThereAreEnoughOfTheirOwn() {
        create(array(1000, i -> "{'mesh':{'shape':'sphere','radius':" + (1 + i) + "}}"));
        byte[] glb = api.get(scene + "/export.glb").ok().bytes();
        assertThat(Validator.json(glb).get("meshes").size()).isBetween(2, 950);
        assertBounds(api.put(asset("export"), glb).json().get("bounds"), -1000, -1000, -1000, 1000, 1000, 1000);
    }

    /** Exports the scene, places the file in the copy as "m", and gives its JSON. */
    private JsonNode roundTrip(String query) {
        byte[] glb = api.get(scene + "/export.glb?" + query).ok().bytes();
        JsonNode gltf = Validator.assertValid(glb);
        api.put(asset("export"), glb).ok();
        api.put(copy + "/nodes/m", "{'model':{'asset':'" + assetId("export") + "'}}")
                .ok();
        return gltf;
    }

    private void play(String animation) {
        api.patch(copy + "/nodes/m", "{'model':{'animation':'" + animation + "'}}")
                .ok();
    }

    private JsonNode copied(String name, String query) {
        return api.get(copy + "/nodes?name=" + name + "&" + query).json().at("/items/0");
    }

    private Picture picture(String of) {
        return Picture.of(api.get(of + VIEW).ok().bytes());
    }

    private void assertSameBounds(String query) {
        for (String corner : List.of("/bounds/min", "/bounds/max")) {
            assertThat(api.get(copy + "?" + query).numbers(corner))
                    .containsExactly(api.get(scene + "?" + query).numbers(corner), within(1e-5));
        }
    }
}
