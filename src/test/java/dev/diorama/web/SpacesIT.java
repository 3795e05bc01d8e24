package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class SpacesIT extends Scenario {
    private Answer convert(String body) {
        return api.post(scene + "/convert", body);
    }

    @Test
    void aPinnedNodeStaysAndItsChildrenFollowIt() {
        create(
                "{'id':'ship','position':[5,0,0],'eulerDeg':[0,90,0],'scale':0,'children':[{'id':'buoy','pinWorld':true,'worldPosition':[1,2,3],'children':[{'id':'flag',"
                        + BOX + ",'position':[0,1,0]}]}]}");
        patch("ship", "{'position':[50,0,0],'scale':2}").ok();
        assertNumbers(node("flag").at("/world/position"), 1, 3, 3);
        assertRotation(node("flag").at("/world/rotation"), 0, 0, 0, 1);
        assertBounds(node("ship").at("/world/bounds"), 0.5, 2.5, 2.5, 1.5, 3.5, 3.5);
        patch("buoy", "{'pinWorld':null}").ok();
        assertNumbers(node("buoy").at("/world/position"), 56, 4, -2);
    }

    @Test
    void relativeIsExactAtMapCoordinates() {
        create(
                "[{'id':'a','position':[500001,6200000.25,0]},{'id':'b','position':[500000,6200000,0],'eulerDeg':[0,0,90]}]");
        JsonNode relative = api.get(scene + "/relative?node=a&frame=b").json();
        assertThat(Answer.numbers(relative.get("position"))).containsExactly(new double[] {0.25, -1, 0}, within(1e-14));
        assertRotation(relative.get("rotation"), 0, 0, -HALF_ROOT, HALF_ROOT);
        assertNumbers(api.get(scene + "/relative?node=a").json().get("position"), 500001, 6200000.25, 0);
        api.get(scene + "/relative?node=a&frame=c").refused(404, null, "'c'");
        api.get(scene + "/relative").refused(422, null, "'node'");
    }

    @Test
    void eachKindConvertsByItsOwnRuleAndComesBack() {
        create("{'id':'n','position':[1,2,3],'scale':[-2,1,1]}");
        double unit = Math.sqrt(5);
        JsonNode world = convert(
                        "{'from':'n','to':null,'points':[[1,1,1]],'vectors':[1,1,1,0,0,0],'normals':[[3,3,0]],'planes':[[2,0,0,2]]}")
                .json();
        assertNumbers(world.at("/points/0"), -1, 3, 4);
        assertNumbers(world.get("vectors"), -2, 1, 1, 0, 0, 0);
        assertNumbers(world.at("/normals/0"), -1 / unit, 2 / unit, 0);
        assertNumbers(world.at("/planes/0"), -1, 0, 0, 1);
        JsonNode back = convert(((ObjectNode) world).put("to", "n").toString()).json();
        assertNumbers(back.at("/points/0"), 1, 1, 1);
        assertNumbers(back.at("/normals/0"), HALF_ROOT, HALF_ROOT, 0);
        assertNumbers(back.at("/planes/0"), 1, 0, 0, 1);
        convert("{'normals':[[0,0,0]]}").refused(422, "/normals/0", "zero");
    }

    @Test
    void aCollapsedSpaceCanBeLeftButNotEntered() {
        create("{'id':'flat','position':[1,2,3],'scale':[1,0,1]}");
        assertNumbers(convert("{'from':'flat','points':[1,9,1]}").json().get("points"), 2, 2, 4);
        convert("{'to':'flat','points':[1,9,1]}").refused(409, null, "'flat'");
        convert("{'from':'flat','normals':[0,1,0]}").refused(409, null, "'flat'");
    }

    @Test
    void aSphereGrowsByTheLargestStretch() {
        create(
                "{'id':'rod','boundingVolume':'sphere','mesh':{'shape':'sphere','radius':1},'scale':[10,1,1],'eulerDeg':[0,0,45]}");
        assertThat(node("rod").at("/world/volume/radius").doubleValue()).isCloseTo(10, within(1e-9));
    }

    @Test
    void aGroupsVolumeHoldsItsSubtree() {
        create("{'id':'pair','boundingVolume':'obb','eulerDeg':[0,0,90],'children':[{'id':'one'," + BOX + "},{" + BOX
                + ",'position':[4,0,0]}]}");
        assertNumbers(node("pair").at("/world/volume/center"), 0, 2, 0);
        assertNumbers(node("pair").at("/world/volume/halfAxes/0"), 0, 2.5, 0);
        assertThat(node("one").at("/world/volume/type").asString()).isEqualTo("obb");
        patch("pair", "{'boundingVolume':'sphere'}").ok();
        assertThat(node("pair").at("/world/volume/radius").doubleValue()).isCloseTo(2 + Math.sqrt(0.75), within(1e-9));
    }
}
