package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.diorama.model.TestGlb;
import java.util.List;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Bodies of every kind come to rest where they should. */
class BodiesIT extends PhysicsScenario {
    @ParameterizedTest
    @ValueSource(strings = {"box", "sphere", "cylinder", "cone", "capsule", "torus", "plane", "arrow"})
    void everyShapeLandsOnTheFloorAtAnySize(String shape) {
        String thing = "{'id':'%s','position':[%s,1,0],'rotation':[0.5,0.1,0.2,0.8],'scale':%s,'mesh':{'shape':'"
                + shape + "'},'body':true}";
        add(
                FLOOR,
                thing.formatted("small", -9, 0.02),
                thing.formatted("large", 0, 1),
                thing.formatted("odd", 9, "[-0.5,0.2,0.3]"));
        simulate("{'untilRest':true,'seconds':20}").ok();
        // The bounds are those of the drawn triangles, which lie within the exact solid.
        assertThat(bottom("small")).isCloseTo(0, within(6e-4));
        assertThat(bottom("large")).isCloseTo(0, within(6e-3));
        assertThat(bottom("odd")).isCloseTo(0, within(4e-3));
        assertNumbers(node("odd").get("scale"), -0.5, 0.2, 0.3);
        assertThat(velocity("small").length()
                        + velocity("large").length()
                        + velocity("odd").length())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'scale':3",
                "'scale':[-1,2,0.5],'rotation':[0.3,0.1,0.2,0.9]",
                "'matrix':[1,0,0,0,0.5,1,0,0,0,0,1,0,0,1,0,1]"
            })
    void aBodyStaysRigidUnderAnyParent(String parent) {
        add(
                FLOOR,
                "{'id':'group'," + parent + ",'children':[{'id':'crate','position':[0,2,0],'rotation':[0.2,0,0.1,1],"
                        + BOX + ",'body':true}]}");
        Matrix4d before = matrix(node("crate").at("/world/matrix"));
        settle();
        Matrix4d change =
                matrix(node("crate").at("/world/matrix")).mul(before.invert()).setTranslation(0, 0, 0);
        assertThat(change.transpose(new Matrix4d()).mul(change).equals(new Matrix4d(), 1e-8))
                .isTrue();
        assertThat(change.equals(new Matrix4d(), 0.05)).isFalse();
        assertThat(bottom("crate")).isCloseTo(0, within(2e-3));
    }

    @Test
    void centimetresCountAtMapCoordinatesWithZUp() {
        api.put(scene, "{'up':'z'}").ok();
        api.put(scene + "/meshes/ground", "{'positions':[499990,6199990,40,500010,6199990,40,500000,6200020,40]}")
                .ok();
        add("{'id':'ground','mesh':{'id':'ground'}}", box("die", 0.01, 500000.123, 6200000.456, 40.1, "true"));
        assertJson(settle().get("contacts"), "[['die','ground']]");
        assertThat(position("die").z).isCloseTo(40.005, within(2e-4));
        assertThat(position("die").distance(500000.123, 6200000.456, 40.005)).isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'shape':'plane','size':40", "'shape':'box','size':[40,0.001,40]", "'id':'sheet'"})
    void smallFastThingsDoNotPassThroughAThinFloor(String floor) {
        putSheet("sheet", 40, 40);
        add(
                "{'id':'floor','mesh':{" + floor + "}}",
                "{'id':'pellet','position':[1,30,0],'mesh':{'shape':'sphere','radius':0.002},'body':{'velocity':[0,-300,0]}}",
                box("die", 0.01, 2, 1.003, 0, "{'velocity':[0.3,-50,0]}"),
                box("slow", 0.004, 3, 0.5, 0, "true"),
                "{'id':'ring','position':[4,2,0],'mesh':{'shape':'torus','radius':0.02,'tube':0.002},'body':{'velocity':[0,-80,0]}}");
        run(1.5);
        for (String id : List.of("pellet", "die", "slow", "ring")) {
            assertThat(bottom(id)).as(id).isGreaterThan(-1e-3);
        }
    }

    @Test
    void aBulletKnocksAThinBodyOver() {
        add(
                FLOOR,
                "{'id':'card','position':[5,0.5,0],'mesh':{'shape':'box','size':[0.005,1,1]},'body':{'mass':1}}",
                "{'id':'bullet','position':[0,0.5,0],'mesh':{'shape':'sphere','radius':0.004},'body':{'mass':0.01,'velocity':[400,0,0]}}");
        run(0.05);
        assertThat(velocity("card").x).isCloseTo(4, withinPercentage(10));
    }

    @Test
    void aBodyThatLandsFlatStaysWhereItFell() {
        putSheet("sheet", 20, 1);
        add(
                "{'id':'floor','mesh':{'id':'sheet'}}",
                box("crate", 0.3, 1, 1, 3, "true"),
                "{'id':'can','position':[4,1,2],'scale':0.1,'mesh':{'shape':'cylinder'},'body':true}");
        settle();
        assertThat(position("crate").distance(1, 0.15, 3)).isLessThan(1e-3);
        assertThat(position("can").distance(4, 0.05, 2)).isLessThan(1e-3);
    }

    @Test
    void aBoxSlidesAcrossTheSeamsOfAMesh() {
        putSheet("sheet", 20, 60);
        add(
                "{'id':'floor','mesh':{'id':'sheet'}}",
                box("puck", 0.3, -8, 0.1501, 0.1, "{'friction':0.1,'velocity':[5,0,0]}"));
        settle();
        assertThat(position("puck").x + 8).isCloseTo(25 / (2 * 0.1 * G), withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.02, 1})
    void aStackStandsAndIsThenLeftAlone(double size) {
        add(FLOOR);
        create(array(10, i -> box("b" + i, size, 0.02 * size * (i % 2), size * (i + 0.5), 0, "true")));
        settle();
        assertThat(position("b9").distance(0.02 * size, 9.5 * size, 0)).isLessThan(0.03 * size);
        assertThat(run(5).get("moved")).isEmpty();
    }

    @Test
    void centimetrePartsSettleInABin() {
        putCup("bin", 0.08, 0.12);
        add("{'id':'bin','mesh':{'id':'bin'}}");
        List<String> shapes = List.of("box", "sphere", "cylinder", "capsule");
        create(array(
                36,
                i ->
                        "{'id':'p%d','tags':['part'],'position':[%s,%s,%s],'rotation':[%d,1,2,3],'scale':0.012,'mesh':{'shape':'%s'},'body':true}"
                                .formatted(
                                        i,
                                        0.02 * (i % 3 - 1),
                                        0.1 + 0.025 * Math.floorDiv(i, 9),
                                        0.02 * (i / 3 % 3 - 1),
                                        i % 7,
                                        shapes.get(i % 4))));
        // A second at a time, so that no request nears the time limit on a busy machine.
        boolean isAtRest = false;
        for (int second = 0; second < 10 && !isAtRest; second++) {
            isAtRest = run(1).get("atRest").asBoolean();
        }
        assertThat(isAtRest).isTrue();
        for (JsonNode part : api.get(scene + "/nodes?tag=part").json().get("items")) {
            double[] at = Answer.numbers(part.get("position"));
            assertThat(Math.hypot(at[0], at[2])).isLessThan(0.072);
            assertThat(part.at("/world/bounds/min/1").asDouble()).isBetween(0.0075, 0.04);
        }
    }

    @Test
    void aCupThatIsABodyHoldsThingsAndItsHullDoesNot() {
        putCup("cup", 0.05, 0.1);
        add(
                FLOOR,
                "{'id':'cup','position':[0,0.3,0],'mesh':{'id':'cup'},'body':true}",
                box("sugar", 0.015, 0, 0.6, 0, "true"),
                "{'id':'lidded','position':[1,0.01,0],'mesh':{'id':'cup'},'body':{'collider':'hull'}}",
                box("other", 0.015, 1, 0.15, 0, "true"));
        assertJson(settle().get("contacts"), "[['cup','floor'],['cup','sugar'],['lidded','floor'],['lidded','other']]");
        assertThat(bottom("cup")).isCloseTo(0, within(1e-3));
        assertThat(bottom("sugar")).isBetween(0.004, 0.02);
        assertThat(bottom("other")).isCloseTo(0.1, within(1e-3));
        api.post(scene + "/impulse", "{'node':'cup','impulse':[0,1,0]}").ok();
        double polygon = 12 * Math.sin(Math.PI / 12);
        assertThat(1 / velocity("cup").y)
                .as("its mass")
                .isCloseTo(1000 * polygon * (0.05 * 0.05 * 0.1 - 0.045 * 0.045 * 0.095), within(1e-9));
    }

    @Test
    void aPlacedModelIsOneBody() {
        api.put(asset("kit"), TestGlb.textured().bytes()).ok();
        add(FLOOR, "{'id':'kit','position':[0,9,0],'model':{'asset':'" + assetId("kit") + "'},'body':true}");
        assertJson(settle().get("moved"), "['kit']");
        assertThat(bottom("kit")).isCloseTo(0, within(5e-3));
    }

    @Test
    void rolesDecideWhatIsInTheWay() {
        String shelf = "{'id':'%s','position':[0,%s,0],'mesh':{'shape':'box','size':[2,0.1,2]},%s}";
        add(
                shelf.formatted("a", 4, "'role':'visual'"),
                shelf.formatted("b", 3, "'role':'helper'"),
                shelf.formatted("c", 2, "'role':'collision','visible':false"),
                "{'id':'crate','position':[0,6,0]," + BOX
                        + ",'body':true,'children':[{'id':'halo','role':'visual','scale':3," + BOX + "}]}",
                "{'id':'room','position':[9,0,0],'scale':4," + BOX + ",'hollow':true}",
                box("mouse", 0.1, 9, 0, 0, "true"));
        assertJson(settle().get("contacts"), "[['crate','c'],['mouse','room']]");
        assertThat(position("crate").y).isCloseTo(2.55, within(1e-3));
        assertThat(bottom("mouse")).isCloseTo(-2, within(1e-3));
    }

    @Test
    void aBodyBelowAnotherMovesByItselfAndAPinnedNodeStays() {
        add(
                FLOOR,
                "{'id':'tray','position':[0,1,0],'mesh':{'shape':'box','size':[2,0.2,2]},'body':true,'children':["
                        + box("loose", 0.2, 3, 1, 0, "true") + ",{'id':'shelf','pinWorld':true,'position':[3,0.5,0],"
                        + BOX + "}]}");
        settle();
        assertThat(position("tray").distance(0, 0.1, 0)).isLessThan(0.01);
        assertThat(position("loose").distance(3, 1.1, 0)).isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void aDoorSwingsOnItsHingeUpToItsLimit(int mirror) {
        add(
                FLOOR,
                "{'id':'post','position':[0,1.05,0],'scale':[" + mirror
                        + ",1,1],'mesh':{'shape':'box','size':[0.1,2,0.1]},'children':["
                        + "{'id':'door','body':true,'joint':{'type':'revolute','axis':'y','min':-0.1,'max':4},'children':["
                        + "{'id':'leaf','position':[0.5,0,0],'mesh':{'shape':'box','size':[1,2,0.04]}}]}]}");
        api.post(scene + "/impulse", "{'node':'leaf','impulse':[0,0,-40],'point':[" + mirror + ",1.05,0]}")
                .ok();
        run(1);
        // The blow's moment, over the 80 kg leaf's inertia about its edge.
        assertThat(node("door").at("/joint/value").asDouble()).isCloseTo(40 / (80.0 / 3), withinPercentage(1));
        settle();
        assertThat(node("door").at("/joint/value").asDouble()).isBetween(3.99, 4.0);
    }

    @Test
    void aSliderAndAChainKeepToTheirJoints() {
        String link =
                "{'id':'%s','position':[%s,0,0],'body':true,'joint':{'type':'revolute','axis':'z','min':%s,'max':1},'children':[{'position':[0.5,0,0],'mesh':{'shape':'box','size':[1,0.1,0.1]}}%s]}";
        add(
                "{'id':'rail','position':[9,0,0],'scale':2,'children':[{'id':'lift'," + BOX
                        + ",'body':true,'joint':{'type':'prismatic','axis':'y','min':-3}}]}",
                link.formatted("upper", 0, -0.5, "," + link.formatted("lower", 1, -0.25, "")));
        run(0.5);
        assertThat(position("lift").y).isCloseTo(-G / 8, within(0.02));
        settle();
        assertThat(position("lift").distance(9, -6, 0)).isLessThan(0.01);
        assertThat(node("upper").at("/joint/value").asDouble()).isCloseTo(-0.5, within(0.01));
        assertThat(node("lower").at("/joint/value").asDouble()).isCloseTo(-0.25, within(0.01));
    }

    @Test
    void aConveyorCarriesAndARobotsLinkPushes() {
        add(
                FLOOR,
                "{'id':'belt','mesh':{'shape':'box','size':[20,0.2,1]},'controllers':[{'type':'keyframes','path':'position','times':[0,10],'values':[[0,1,9],[5,1,9]]}]}",
                box("parcel", 0.3, 0, 1.25, 9, "true"),
                box("die", 0.02, 1, 0.01, 0, "true"),
                "{'id':'arm','joint':{'type':'prismatic','axis':'x'},'controllers':[{'type':'keyframes','path':'joint','times':[1,2,3],'values':[0,2,2]}],"
                        + "'children':[{'id':'blade','position':[0,0.1,0],'mesh':{'shape':'box','size':[0.002,0.2,1]}}]}");
        api.post(scene + "/simulate?time=0", "{'seconds':4}").ok();
        assertThat(velocity("parcel").distance(0.5, 0, 0)).isLessThan(0.01);
        assertThat(position("parcel").x).isCloseTo(2 - 0.25 / (2 * 0.5 * G), within(0.01));
        assertThat(position("die").x).as("pushed to 2, and slid on").isBetween(2.0, 2.7);
    }

    @Test
    void aBodyMeetsWhatLiesFarAlongItsWay() {
        create(array(200, i -> "{'position':[" + 3 * i + ",-3,0]," + BOX + "}"));
        api.put(scene, "{'gravity':[0,0,0]}").ok();
        add(
                "{'id':'wall','position':[550,0,0],'mesh':{'shape':'box','size':[1,4,4]}}",
                "{'id':'ball','mesh':{'shape':'sphere'},'body':{'velocity':[90,0,0]}}");
        settle();
        assertThat(position("ball").distance(549, 0, 0)).isLessThan(0.01);
    }
}
