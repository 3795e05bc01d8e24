package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.TestGlb;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Queries of what depends on the time, the revision or the view. */
class QueriesOfMotionIT extends QueryScenario {
    /** Checks that every query finds this node's face, which lies at z = 0.5, at a place or does not. */
    private void assertAt(String query, String node, double x, double y, boolean isThere) {
        List<String> expected = isThere ? List.of(node) : List.of();
        String point = "[" + x + "," + y + ",0.5]";
        assertThat(nodesOf(cast(query, ray(x, y)))).as("a ray").isEqualTo(expected);
        String view = query.replace('?', '&');
        assertThat(nodesOf(pick(0, 0, "width=1&height=1&eye=%s,%s,5&target=%1$s,%2$s,0".formatted(x, y) + view)))
                .as("a pick")
                .isEqualTo(expected);
        assertThat(ask("overlaps" + query, "'sphere':{'center':" + point + ",'radius':0.01}")
                        .json()
                        .get("nodes")
                        .valueStream()
                        .map(JsonNode::asString))
                .as("a sphere")
                .containsExactlyElementsOf(expected);
        assertThat(nodesOf(ask("nearest" + query, "'point':" + point + ",'maxDistance':0.01")
                        .json()
                        .get("nodes")))
                .as("the nearest")
                .isEqualTo(expected);
    }

    /** A triangle with its right angle at (0, 0, 0.5), whose first clip takes a second. */
    private void place(TestGlb glb) {
        api.put(asset("rig"), glb.bytes()).ok();
        create("{'id':'rig','position':[0,0,0.5],'model':{'asset':'" + assetId("rig")
                + "','animation':{'index':0,'repeat':'clamp'}}}");
    }

    private static void animate(TestGlb glb, int node, String path, int values) {
        int times = glb.floats("SCALAR", 0, 1);
        glb.add(
                "animations",
                "{samplers: [{input: %d, output: %d}], channels: [{sampler: 0, target: {node: %d, path: '%s'}}]}"
                        .formatted(times, values, node, path));
    }

    @Test
    void queriesFollowTheTimeAndTheRevision() {
        // Enough siblings for a child BVH, whose boxes must move too.
        create(array(40, i -> "{'id':'post" + i + "','position':[" + (100 + 2 * i) + ",0,0]," + BOX + "}"));
        api.put(scene, "{'clock':{'time':0,'speed':0}}").ok();
        long start = create(
                "{'id':'cart'," + BOX
                        + ",'controllers':[{'type':'keyframes','path':'position','times':[0,10],'values':[[0,0,0],[100,0,0]]}]}");
        assertAt("?time=5", "cart", 50, 0, true);
        assertAt("?time=5", "cart", 0, 0, false);
        assertAt("", "cart", 0, 0, true);
        assertJson(ask("collisions?time=10", "'a':'cart'").json().get("pairs"), "[['cart','post0']]");
        JsonNode gap = ask("distance?time=9", "'a':'cart'").json();
        assertThat(gap.get("distance").doubleValue()).isCloseTo(9, within(1e-9));
        assertThat(gap.get("time").doubleValue()).isEqualTo(9);

        long sought = api.put(scene, "{'clock':{'time':2}}").revision();
        api.delete(path("cart")).ok();
        assertAt("", "cart", 20, 0, false);
        assertAt("?revision=" + sought, "cart", 20, 0, true);
        assertAt("?revision=" + start + "&time=7", "cart", 70, 0, true);
        assertThat(ask("raycast?revision=" + start, ray(0, 0)).revision()).isEqualTo(start);
    }

    @Test
    void queriesFollowASkin() {
        TestGlb glb = TestGlb.triangle();
        int joints = glb.accessor("VEC4", 5121, 3, new byte[] {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
        int weights = glb.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        glb.set(
                        "/meshes/0/primitives/0/attributes",
                        "{POSITION: 0, JOINTS_0: %d, WEIGHTS_0: %d}".formatted(joints, weights))
                .set("/nodes", "[{mesh: 0, skin: 0}, {}, {}]")
                .set("/skins", "[{joints: [1, 2]}]")
                .set("/scenes", "[{nodes: [0, 1, 2]}]");
        animate(glb, 2, "translation", glb.floats("VEC3", 0, 0, 0, 40, 0, 0));
        place(glb);
        assertAt("?time=0", "rig:0", 30, 0.1, false);
        assertAt("?time=1", "rig:0", 30, 0.1, true);
        // Within the box of the stretched triangle, but beyond its long side.
        assertAt("?time=1", "rig:0", 30, 0.5, false);

        create("{'id':'post','position':[30,0,0.5],'scale':0.2," + BOX + "}");
        assertJson(ask("collisions?time=1", "'a':'post'").json().get("pairs"), "[['post','rig:0']]");
        assertThat(ask("distance?time=0.5", "'a':'rig'").json().get("distance").doubleValue())
                .isCloseTo(8.9, within(1e-6));

        patch("rig", "{'model':{'animation':null}}").ok();
        patch("rig:2", "{'position':[9,0,0]}").ok();
        assertAt("", "rig:0", 8, 0.1, true);
    }

    @Test
    void queriesFollowAMorphTarget() {
        TestGlb glb = TestGlb.triangle();
        glb.set(
                "/meshes/0/primitives/0/targets",
                "[{POSITION: " + glb.floats("VEC3", 0, 0, 0, 0, 0, 0, 0, 8, 0) + "}]");
        animate(glb, 0, "weights", glb.floats("SCALAR", 0, 1));
        place(glb);
        assertAt("?time=0.5", "rig:0", 0.1, 4, true);
        assertAt("?time=0.5", "rig:0", 0.1, 7, false);
        assertAt("?time=1", "rig:0", 0.1, 7, true);
        create("{'id':'spot','position':[0.1,7,0.5],'zone':{'shape':'sphere','radius':0.05}}");
        assertJson(ask("overlaps?time=1", "'zone':'spot'").json().get("nodes"), "['rig']");
        assertJson(ask("overlaps?time=0.7", "'zone':'spot'").json().get("nodes"), "[]");
    }

    @Test
    void particlesAreHitWhereTheyHaveFlown() {
        create("{'id':'sparks','particles':{'positions':[0,0,0.5],'sizes':0.4,'velocities':[1,0,0],'time':0}}");
        assertAt("?time=3", "sparks", 3, 0, true);
        assertAt("?time=3", "sparks", 0, 0, false);
        assertHit(cast("?time=3", ray(3.15, 0)), "sparks", 3, 0, 0.5);
        assertHit(pick(815, 515, FRONT + "&time=3"), "sparks", 3, 0, 0.5);
    }

    @Test
    void onlyASwitchsChosenChildIsFound() {
        create("{'id':'signal','switch':{'active':'red'},'children':[{'id':'red'," + BOX
                + "},{'id':'green','position':[3,0,0]," + BOX + "}]}");
        assertAt("", "red", 0, 0, true);
        assertAt("", "green", 3, 0, false);
        assertThat(cast("", ray(3, 0) + ",'includeHidden':true")).isEmpty();
        assertThat(ask("distance", "'a':'green','b':'red'")
                        .json()
                        .get("distance")
                        .doubleValue())
                .isEqualTo(2);
        patch("signal", "{'switch':{'active':'green'}}").ok();
        assertAt("", "red", 0, 0, false);
        assertAt("", "green", 3, 0, true);
    }

    @Test
    void aPickSeesItsViewsLevelAndOtherQueriesTheFinest() {
        create("{'id':'tree','lod':{'distances':[10]},'children':[{'id':'fine'," + BOX + "},{'id':'coarse','scale':2,"
                + BOX + "}]}");
        assertAt("", "fine", 0, 0, true);
        assertAt("", "coarse", 1, 0, false);
        assertHit(pick(500, 500, FRONT), "coarse", 0, 0, 1);
    }

    @Test
    void aPickSeesABillboardTurnedAndARayAsItIsStored() {
        create("{'id':'card','mesh':{'shape':'plane'},'billboard':true}");
        assertHit(pick(530, 470, FRONT), "card", 0.3, 0.3, 0);
        assertThat(cast("", ray(0.3, 0.3))).isEmpty();
        assertHit(cast("", "'origin':[0.3,5,0.3],'direction':[0,-1,0]"), "card", 0.3, 0, 0.3);
    }

    @Test
    void aPickGoesThroughWhatIsCutAway() {
        create("[{'id':'front'," + BOX + "},{'id':'back','position':[0,0,-3]," + BOX + "}]");
        assertHit(pick(500, 500, FRONT + "&clip=0,0,-1,0"), "back", 0, 0, -2.5);
        assertHit(pick(500, 500, FRONT + "&near=21"), "back", 0, 0, -2.5);
        assertThat(pick(500, 500, FRONT + "&far=19")).isEmpty();
        patch("front", "{'material':{'doubleSided':true}}").ok();
        assertHit(pick(500, 500, FRONT + "&clip=0,0,-1,0"), "front", 0, 0, -0.5);
    }
}
