package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.TestGlb;
import java.util.List;
import org.junit.jupiter.api.Test;

class SolidsIT extends QueryScenario {
    private static final String CORNERS =
            "'positions':[-1,-1,-1, 1,-1,-1, 1,1,-1, -1,1,-1, -1,-1,1, 1,-1,1, 1,1,1, -1,1,1]";
    private static final String FIVE_SIDES = "0,2,1,0,3,2, 4,5,6,4,6,7, 0,1,5,0,5,4, 1,2,6,1,6,5, 0,4,7,0,7,3";
    private static final String LID = "3,7,6,3,6,2";
    private static final String PEA = "{'id':'pea','position':[0.1,0.05,0],'mesh':{'shape':'sphere','radius':0.02}}";

    @Test
    void spheresMeetBetweenTheirVertices() {
        create(
                "[{'id':'a','mesh':{'shape':'sphere'}},{'id':'b','mesh':{'shape':'sphere'},'position':[-0.4423,0.8369,0.3098]}]");
        assertThat(collide("a", "b")).isTrue();

        patch("b", "{'position':[0.6,0,0.8]}").ok();
        assertThat(collide("a", "b")).as("touching").isTrue();
        patch("b", "{'position':[0.6,0.0001,0.8]}").ok();
        assertThat(collide("a", "b")).isFalse();
    }

    @Test
    void whatLiesInsideASolidMeetsIt() {
        create("[{'id':'box'," + BOX + ",'position':[0,0,0]}," + PEA + "]");
        assertThat(List.of(collide("box", "pea"), collide("pea", "box"))).containsOnly(true);
        assertThat(distance("box", "pea")).isZero();
        assertJson(
                ask("nearest", "'point':[0,0.25,0]").json().at("/nodes/0"),
                "{'node':'box','distance':0,'point':[0,0.25,0]}");
        assertJson(
                ask("overlaps", "'sphere':{'center':[0,-0.2,0],'radius':0.1}")
                        .json()
                        .get("nodes"),
                "['box']");
        create("{'id':'zone','position':[0,-0.2,0],'zone':{'shape':'box','size':0.1}}");
        assertJson(ask("overlaps", "'zone':'zone'").json().get("nodes"), "['box']");

        patch("box", "{'hollow':true}").ok();
        assertThat(collide("box", "pea")).isFalse();
        assertThat(distance("box", "pea")).isCloseTo(0.38, within(1e-12));
    }

    @Test
    void aHollowSphereIsExactFromOutsideAndSafeFromInside() {
        create("[{'id':'dome','hollow':true,'mesh':{'shape':'sphere','radius':1}}," + PEA + "]");
        patch("pea", "{'position':[0.1,0.2,0.2]}").ok();
        assertThat(distance("dome", "pea")).isBetween(0.67, 0.68);
        patch("pea", "{'position':[1,2,2]}").ok();
        assertThat(distance("dome", "pea")).isCloseTo(1.98, within(1e-12));
    }

    @Test
    void aMeshIsSolidIfItIsClosedAndFacesOutwards() {
        mesh(FIVE_SIDES + "," + LID);
        create("[{'id':'m','mesh':{'id':'m'}}," + PEA + "]");
        assertThat(collide("m", "pea")).isTrue();
        patch("m", "{'scale':[-1,2,1],'position':[500000,6200000,0]}").ok();
        patch("pea", "{'position':[500000.1,6200000,0]}").ok();
        assertThat(collide("m", "pea")).as("mirrored, at map coordinates").isTrue();

        mesh(FIVE_SIDES + ",3,7,6");
        assertThat(collide("m", "pea")).as("with a hole").isFalse();
        mesh(new StringBuilder(FIVE_SIDES + "," + LID).reverse().toString());
        assertThat(collide("m", "pea")).as("a room").isFalse();
    }

    @Test
    void aSeamOfRoundingOrATJunctionLeavesAMeshClosed() {
        api.put(
                        scene + "/meshes/m",
                        "{" + CORNERS.replace("]", ", 0,1,1.0000001]") + ",'indices':[" + FIVE_SIDES
                                + ",3,7,8,3,8,6,3,6,2]}")
                .ok();
        create("[{'id':'m','mesh':{'id':'m'}}," + PEA + "]");
        assertThat(collide("m", "pea")).isTrue();
    }

    @Test
    void aModelIsSolidThoughEachOfItsMaterialsCoversOnlyAPart() {
        TestGlb glb = new TestGlb();
        glb.floats("VEC3", -1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1, -1, -1, 1, 1, -1, 1, 1, 1, 1, -1, 1, 1);
        glb.indices(0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 0, 4, 7, 0, 7, 3);
        glb.indices(3, 7, 6, 3, 6, 2);
        api.put(
                        asset("crate"),
                        glb.set("/materials", "[{}, {doubleSided: true}]")
                                .set(
                                        "/meshes",
                                        "[{primitives: [{attributes: {POSITION: 0}, indices: 1, material: 0}, {attributes: {POSITION: 0}, indices: 2, material: 1}]}]")
                                .set("/nodes", "[{mesh: 0}]")
                                .set("/scenes", "[{nodes: [0]}]")
                                .bytes())
                .ok();
        create("[{'id':'m','model':{'asset':'" + assetId("crate") + "'}}," + PEA + "]");
        assertThat(collide("m", "pea")).isTrue();

        patch("m", "{'hollow':true}").ok();
        assertThat(collide("m", "pea")).isFalse();
    }

    @Test
    void anyPieceOfAMeshOrPointOfACloudMayBeTheOneInside() {
        api.put(scene + "/meshes/two", "{'positions':[5,0,0,6,0,0,5,1,0, 0,0,0,0.1,0,0,0,0.1,0]}")
                .ok();
        api.put(scene + "/meshes/cloud", "{'mode':'points','positions':[5,0,0,0.1,0.1,0.1]}")
                .ok();
        create("[{'id':'box'," + BOX + "},{'id':'two','mesh':{'id':'two'}},{'id':'cloud','mesh':{'id':'cloud'}}]");
        assertThat(List.of(collide("box", "two"), collide("cloud", "box"))).containsOnly(true);
    }

    @Test
    void aRingIsOpenInItsMiddle() {
        create(
                "[{'id':'ring','mesh':{'shape':'torus','radius':1,'tube':0.1}},{'id':'rod','mesh':{'shape':'cylinder','radius':0.5}}]");
        assertThat(distance("ring", "rod")).isCloseTo(0.4, within(1e-6));
    }

    private void mesh(String indices) {
        api.put(scene + "/meshes/m", "{" + CORNERS + ",'indices':[" + indices + "]}")
                .ok();
    }

    private boolean collide(String a, String b) {
        return !ask("collisions", "'a':'" + a + "','b':'" + b + "'")
                .json()
                .required("pairs")
                .isEmpty();
    }

    private double distance(String a, String b) {
        return ask("distance", "'a':'" + a + "','b':'" + b + "'")
                .json()
                .required("distance")
                .doubleValue();
    }
}
