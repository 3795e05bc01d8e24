package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The stages after the frustum: portals, size, occlusion and simpler meshes. */
class LargeWorldsIT extends Scenario {
    private static final String AHEAD = "eye=0,0,10&target=0,0,0";

    private int triangles;

    private JsonNode list(String view) {
        return api.get(scene + "/draw-list?" + view).ok().json();
    }

    private List<String> drawn(String view) {
        return api.get(scene + "/draw-list?" + view).each("node");
    }

    private void wallBeforeCrate() {
        create("[{'id':'wall','position':[0,0,5],'mesh':{'shape':'box','size':[3,3,0.1]}},{'id':'crate'," + BOX
                + "},{'id':'far','position':[900,0,0]," + BOX + "}]");
    }

    @Test
    void occlusionFollowsTheSceneUnlessTheViewSaysOtherwise() {
        wallBeforeCrate();
        assertThat(drawn(AHEAD)).containsExactlyInAnyOrder("wall", "crate");
        assertThat(drawn(AHEAD + "&occlusion=true")).containsExactly("wall");

        api.put(scene, "{'occlusion':true}").ok();
        assertThat(api.get(scene).json().get("occlusion").asBoolean()).isTrue();
        assertJson(list(AHEAD).at("/stats/removed"), "{'frustum':1,'portals':0,'size':0,'occlusion':1,'budget':0}");
        assertThat(drawn(AHEAD + "&occlusion=false")).hasSize(2);
        assertThat(api.get(scene + "/pick?x=256&y=256&width=512&height=512&all=true&minSizePx=9000&" + AHEAD)
                        .json()
                        .get("hits")
                        .findValuesAsString("node"))
                .contains("wall", "crate");

        patch("crate", "{'cull':'never'}").ok();
        assertThat(drawn(AHEAD)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'opacity':0.99}", "{'alphaMode':'mask'}", "{'wireframe':true}"})
    void whatMayBeSeenThroughHidesNothing(String material) {
        wallBeforeCrate();
        patch("wall", "{'material':" + material + "}").ok();
        assertThat(drawn(AHEAD + "&occlusion=true")).contains("crate");
    }

    @Test
    void aWallHidesNothingOnceAPlaneCutsIt() {
        wallBeforeCrate();
        assertThat(drawn(AHEAD + "&occlusion=true&clip=1,0,0,-2")).containsExactly("wall");
        assertThat(drawn(AHEAD + "&occlusion=true&clip=1,0,0,0")).contains("crate");
        assertThat(drawn(AHEAD + "&occlusion=true&near=6")).contains("crate");
    }

    /** Three rooms along −Z, in a ring: the last also leads back to the first. */
    private void rooms() {
        create(array(3, i -> """
            {'id':'room%d','position':[0,0,%d],'cell':{'min':[-5,-2,-5],'max':[5,2,5]},'children':[
              {'id':'ahead%d',%s},{'id':'aside%d','position':[4,0,-4],%s}]}""".formatted(i, -10 * i, i, BOX, i, BOX)));
        create(array(3, i -> """
            {'id':'door%d','parent':'room%d','position':[0,0,-5],
             'portal':{'cells':['room%d','room%d'],'points':[[-0.5,-1,0],[0.5,-1,0],[0.5,1,0],[-0.5,1,0]]}}""".formatted(i, i, i, (i + 1) % 3)));
    }

    @Test
    void roomsShowOnlyThroughOpenPortals() {
        rooms();
        String inside = "eye=0,0,4&target=0,0,0&fovYDeg=90";
        assertThat(drawn(inside)).containsExactlyInAnyOrder("ahead0", "aside0", "ahead1", "ahead2");
        assertThat(list(inside).at("/stats/removed/portals").asInt()).isEqualTo(2);
        assertThat(drawn(inside + "&portals=false")).hasSize(6);
        assertThat(drawn("eye=0,0,6&target=0,0,0&fovYDeg=90"))
                .as("from outside")
                .hasSize(6);

        patch("door2", "{'portal':{'open':false}}").ok();
        patch("door1", "{'portal':{'open':false}}").ok();
        assertThat(drawn(inside)).containsExactlyInAnyOrder("ahead0", "aside0", "ahead1");
        assertJson(node("door1").at("/portal/cells"), "['room1','room2']");

        create("{'id':'robot','position':[0,0,-22]," + BOX + "}");
        assertThat(drawn(inside)).as("what is in no cell").contains("robot");

        patch("room1", "{'cell':null}").ok();
        assertThat(drawn(inside))
                .as("through a portal to the outside")
                .contains("ahead2")
                .doesNotContain("aside2");
    }

    @Test
    void badCellsAndPortalsAreRefused() {
        rooms();
        changingNothing(() -> patch("door0", "{'portal':{'cells':['room0','rom1']}}"))
                .refused(422, "/portal/cells/1", "'rom1'");
        patch("door0", "{'portal':{'cells':['room0','room0']}}").refused(422, "/portal/cells", "different");
        patch("door0", "{'portal':{'points':[[0,0,0],[1,0,0]]}}").refused(422, "/portal/points", "3 to 64");
        post("{'portal':{'cells':['room0',null]}}").refused(422, "/portal", "'points'");
        patch("room0", "{'cell':'yes'}").refused(422, "/cell", "true");
        patch("room0", "{'cell':{'min':[9,0,0]}}").refused(422, "/cell", "above");
        api.get(scene + "/draw-list?minSizePx=-1").refused(422, null, "minSizePx");

        api.delete(path("room1")).ok();
        patch("door0", "{'portal':{'open':false}}").ok();
    }

    @Test
    void whatIsTooSmallIsLeftOut() {
        create("[{'id':'crate'," + BOX + "},{'id':'bolt','position':[2,0,0],'scale':0.01," + BOX + "}]");
        // A metre covers 10 pixels, and the bolt's diagonal is √3 cm.
        String view = AHEAD + "&orthoHeight=10&width=100&height=100&minSizePx=";
        assertThat(drawn(view + "0.17")).hasSize(2);
        assertThat(drawn(view + "0.18")).containsExactly("crate");
        assertJson(
                list(view + "1&maxItems=0").at("/stats/removed"),
                "{'frustum':0,'portals':0,'size':1,'occlusion':0,'budget':1}");
    }

    /** A square of hills, 2 m wide, with 3,200 triangles. No other test has them, so they are not yet simplified. */
    private void hills(double height) {
        int side = 41;
        String positions = array(3 * side * side, i -> {
            double x = i / 3 % side / 20.0 - 1;
            double y = Math.floorDiv(i / 3, side) / 20.0 - 1;
            return Double.toString(i % 3 == 0 ? x : i % 3 == 1 ? y : height * Math.sin(4 * x) * Math.cos(3 * y));
        });
        int[] corners = {0, 1, side + 1, 0, side + 1, side};
        String indices = array(6 * 40 * 40, i -> Integer.toString(i / 6 / 40 * side + i / 6 % 40 + corners[i % 6]));
        api.put(scene + "/meshes/hills", "{'positions':" + positions + ",'indices':" + indices + "}")
                .ok();
        create("{'id':'hills','mesh':{'id':'hills'}}");
    }

    @Test
    void aFarMeshIsSimplifiedAndCanBeFetched() {
        hills(0.2);
        JsonNode far = list("eye=0,0,200&maxErrorPx=1");
        JsonNode near = list("eye=0,0,0.5&maxErrorPx=0.1");

        assertThat(near.at("/stats/triangles").asInt()).isEqualTo(3200);
        assertThat(list("eye=0,0,200").at("/stats/simplified").asInt()).isZero();
        assertThat(far.at("/stats/simplified").asInt()).isEqualTo(1);
        assertThat(far.at("/stats/triangles").asInt()).isBetween(2, 200);
        JsonNode mesh = api.get(
                        scene + "/content/meshes/" + far.at("/items/0/mesh").asString())
                .ok()
                .json();
        assertThat(mesh.get("indices")).hasSize(3 * far.at("/stats/triangles").asInt());
        api.get(scene + "/content/meshes/" + near.at("/items/0/mesh").asString() + "~30")
                .refused(404, null, "level 30");
    }

    @Test
    void aPictureWaitsForTheSimplerMesh() {
        hills(0.25);
        String full = scene + "/render.png?eye=0,0,4&width=64&height=64";

        assertThat(api.get(full + "&maxErrorPx=8").ok().bytes())
                .isEqualTo(api.get(full + "&maxErrorPx=8").ok().bytes())
                .isNotEqualTo(api.get(full).ok().bytes());
    }

    @Test
    void aStreamGetsTheSimplerMeshOnceItIsMadeAndDoesNotFlicker() {
        hills(0.3);
        try (StreamClient stream = StreamClient.json(api, scene)) {
            JsonNode frame = stream.view("'eye':[0,0,500],'target':[0,0,0],'maxErrorPx':1")
                    .nextFrame();
            if (frame.at("/stats/simplified").asInt() == 0) {
                frame = stream.nextFrame();
            }
            assertThat(frame.at("/upsert/0/mesh").asString()).contains("~");

            triangles = frame.at("/stats/triangles").asInt();
            double distance = 500;
            int coarsest = trianglesAt(stream, distance *= 0.95);
            while (trianglesAt(stream, distance *= 0.95) == coarsest) {
                assertThat(distance).isGreaterThan(1);
            }
            int finer = trianglesAt(stream, distance * 0.999);
            assertThat(finer).isGreaterThan(coarsest);
            assertThat(trianglesAt(stream, distance / 0.95)).as("a step back").isEqualTo(finer);
            assertThat(trianglesAt(stream, distance * 2)).isEqualTo(coarsest);
        }
    }

    /** A frame has stats only if they changed. */
    private int trianglesAt(StreamClient stream, double distance) {
        triangles = stream.view("'eye':[0,0," + distance + "],'target':[0,0,0],'maxErrorPx':1")
                .nextFrame()
                .at("/stats/triangles")
                .asInt(triangles);
        return triangles;
    }
}
