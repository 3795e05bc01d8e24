package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Simulations against the formulas of mechanics. */
class MechanicsIT extends PhysicsScenario {
    @Test
    void freeFlightIsAParabolaWithNoDamping() {
        add(box("stone", 0.2, 0, 0, 0, "{'velocity':[3,4,0],'angularVelocity':[0,5,0]}"));
        assertJson(run(2), "{'revision':2,'seconds':2,'atRest':false,'moved':['stone'],'contacts':[]}");
        assertThat(velocity("stone").distance(3, 4 - 2 * G, 0)).isLessThan(1e-5);
        assertThat(spin("stone").distance(0, 5, 0)).isLessThan(1e-9);
        // Each step moves it at the speed that it has at the step's end.
        assertThat(position("stone").distance(6, 8 - G * 2 * (2 + STEP) / 2, 0)).isLessThan(1e-5);
    }

    @Test
    void gravityFollowsTheUpAxisOrTheSetting() {
        api.put(scene, "{'up':'z'}").ok();
        assertNumbers(api.get(scene).json().get("gravity"), 0, 0, -G);
        add(box("stone", 1, 0, 0, 0, "true"));
        run(1);
        assertThat(velocity("stone").distance(0, 0, -G)).isLessThan(1e-5);
        api.put(scene, "{'gravity':[0,0,0]}").ok();
        patch("stone", "{'position':[0,0,0],'body':{'velocity':[0.001,0,0]}}").ok();
        run(5);
        assertThat(position("stone").distance(0.005, 0, 0))
                .as("a slow drift goes on")
                .isLessThan(1e-8);
    }

    @Test
    void aTumblingBodyKeepsItsEnergyAndAngularMomentum() {
        api.put(scene, "{'gravity':[0,0,0]}").ok();
        add("{'id':'book','mesh':{'shape':'box','size':[1,2,3]},'body':{'angularVelocity':[3,9,4]}}");
        Vector3d inertia = new Vector3d(13, 10, 5);
        Vector3d before = spin("book");
        run(5);
        Quaterniond turn = matrix(node("book").at("/world/matrix")).getNormalizedRotation(new Quaterniond());
        Vector3d after = spin("book");
        Vector3d momentum =
                turn.transform(turn.transformInverse(after, new Vector3d()).mul(inertia));
        assertThat(after.distance(before)).isGreaterThan(0.5);
        assertThat(momentum.distance(inertia.mul(before))).isLessThan(1e-4);
        assertThat(momentum.dot(after)).isCloseTo(inertia.dot(before), withinPercentage(0.01));
    }

    @ParameterizedTest
    @CsvSource({"30,0.2", "30,0.5", "20,0.5", "40,0.9", "10,0"})
    void aBlockOnASlopeSlidesOrStaysByCoulombsLaw(double degrees, double friction) {
        double angle = Math.toRadians(degrees);
        add("{'id':'slope','rotation':[0,0," + Math.sin(-angle / 2) + "," + Math.cos(angle / 2) + "],'children':["
                + FLOOR
                + ",{'id':'block','position':[0,0.1,0],'mesh':{'shape':'box','size':[1,0.2,1]},'body':{'friction':"
                + friction + "}}]}");
        run(2);
        double acceleration = Math.max(0, G * (Math.sin(angle) - friction * Math.cos(angle)));
        assertThat(velocity("block").length()).isCloseTo(2 * acceleration, within(acceleration == 0 ? 0 : 0.05));
        assertThat(api.get(path("block")).numbers("/position")[0])
                .isCloseTo(2 * acceleration, within(acceleration == 0 ? 0.001 : 0.05));
    }

    @Test
    void aBodyMeetsADefaultBodyAtItsOwnFriction() {
        add(
                FLOOR,
                "{'id':'slab','position':[0,0.1,0],'mesh':{'shape':'box','size':[8,0.2,2]},'body':true}",
                "{'id':'puck','position':[-2,0.25,0],'mesh':{'shape':'box','size':[0.5,0.1,0.5]},'body':{'friction':0.3,'velocity':[3,0,0]}}");
        settle();
        assertThat(position("puck").x + 2).isCloseTo(9 / (2 * 0.3 * G), withinPercentage(2));
    }

    @Test
    void aBallRollsDownAtFiveSevenths() {
        add(FLOOR, "{'id':'ball','position':[0,0.2,0],'mesh':{'shape':'sphere','radius':0.2},'body':true}");
        api.put(scene, "{'gravity':[4,-8,0]}").ok();
        run(1);
        assertThat(velocity("ball").x)
                .as("less the rolling resistance")
                .isCloseTo(5.0 / 7 * (4 - 0.01 * 8), withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"0.8,0.25,sphere", "0.5,0.01,sphere", "0.3,0.5,sphere", "0.6,0.25,box"})
    void aBounceKeepsItsShareOfTheSpeed(double restitution, double radius, String shape) {
        add(
                FLOOR,
                "{'id':'ball','position':[0," + (2 + radius) + ",0],'scale':" + 2 * radius + ",'mesh':{'shape':'"
                        + shape + "'},'body':{'restitution':" + restitution + "}}");
        run(Math.sqrt(4 / G) + 0.1);
        double peak = position("ball").y - radius + Math.pow(velocity("ball").y, 2) / (2 * G);
        assertThat(peak).isCloseTo(2 * restitution * restitution, within(0.03));
    }

    @Test
    void equalBallsExchangeTheirVelocities() {
        api.put(scene, "{'gravity':[0,0,0]}").ok();
        add(
                "{'id':'a','mesh':{'shape':'sphere'},'body':{'restitution':1,'velocity':[2,0,0]}}",
                "{'id':'b','position':[2,0,0],'mesh':{'shape':'sphere'},'body':{'restitution':1}}");
        run(1);
        assertThat(velocity("a").length()).isLessThan(1e-3);
        assertThat(velocity("b").distance(2, 0, 0)).isLessThan(1e-3);
    }

    @Test
    void aPendulumHasItsPeriod() {
        add(
                "{'id':'arm','body':true,'joint':{'type':'continuous','axis':'z','value':0.2},'children':[{'id':'bob','position':[0,-1,0],'mesh':{'shape':'sphere','radius':0.1}}]}");
        double period = 2 * Math.PI * Math.sqrt((1 + 0.4 * 0.1 * 0.1) / G) * (1 + 0.2 * 0.2 / 16);
        double seconds = run(5.25 * period).get("seconds").asDouble();
        double pace = 2 * Math.PI / period;
        // It passes the bottom now, where an error of a thousandth in the period shows as 0.007.
        assertThat(node("arm").at("/joint/value").asDouble()).isCloseTo(0.2 * Math.cos(pace * seconds), within(0.005));
        assertThat(spin("arm").z).isCloseTo(-0.2 * pace, withinPercentage(2));
        assertNumbers(node("arm").get("position"), 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'shape':'box','size':[1,2,3] | 6 | 0.416666667
            'shape':'sphere','radius':2 | 33.5103216 | 1.6
            'shape':'cylinder','radius':1,'height':2 | 6.28318531 | 0.583333333
            'shape':'cone','radius':1,'height':2 | 2.0943951 | 0.3
            'shape':'capsule','radius':1,'height':4 | 10.4719755 | 1.21
            'shape':'torus','radius':2,'tube':0.5 | 9.8696044 | 2.15625
            """)
    void anImpulseFindsTheMassOfWaterAndTheInertiaOfTheShape(String shape, double volume, double inertiaAboutZ) {
        add("{'id':'thing','mesh':{" + shape + "},'body':true}");
        api.post(scene + "/impulse", "{'node':'thing','impulse':[0,1000,0],'point':[1,0,0]}")
                .ok();
        assertThat(velocity("thing").distance(0, 1 / volume, 0)).isLessThan(1e-7);
        assertThat(spin("thing").distance(0, 0, 1 / (volume * inertiaAboutZ))).isLessThan(1e-7);
    }

    @Test
    void aBodyOfSeveralNodesTurnsAboutTheirCommonCentre() {
        add("{'id':'bell','body':{'mass':4,'velocity':[1,0,0]},'children':[{'id':'near'," + BOX
                + "},{'id':'far','position':[3,4,0]," + BOX + "}]}");
        api.post(scene + "/impulse", "{'node':'far','impulse':[0,0,8],'point':[3,4,0]}")
                .ok();
        assertThat(velocity("bell").distance(1, 0, 2)).isLessThan(1e-9);
        assertThat(spin("bell").distance(new Vector3d(2, -1.5, 0).mul(2 / (6.25 + 1.0 / 6))))
                .isLessThan(1e-9);
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 100, 1000})
    void aFastSliderStopsAtAThinWall(double speed) {
        putSheet("sheet", 4, 1);
        add(
                "{'id':'wall','position':[3,0,0],'eulerDeg':[0,0,90],'mesh':{'id':'sheet'}}",
                "{'id':'ram','mesh':{'shape':'box','size':0.05},'joint':{'type':'prismatic','axis':'x'},'body':{'velocity':["
                        + speed + ",0,0]}}");

        run(0.5);

        assertThat(position("ram").x).isBetween(2.5, 3.0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 100, 300})
    void aFastDoorStopsAtAThinWall(double spin) {
        putSheet("sheet", 2, 1);
        add(
                "{'id':'wall','position':[0,0,-1.1],'eulerDeg':[0,0,90],'mesh':{'id':'sheet'}}",
                "{'id':'door','joint':{'type':'revolute','axis':'y','min':0},'body':{'angularVelocity':[0," + spin
                        + ",0]}," + "'children':[{'position':[0.6,0,0],'mesh':{'shape':'box','size':[0.6,1,0.04]}}]}");

        run(0.5);

        assertThat(node("door").at("/joint/value").asDouble()).isBetween(0.0, Math.PI / 2);
    }

    @Test
    void aFastLinkageStopsAsOne() {
        putSheet("sheet", 4, 1);
        add(
                "{'id':'wall','position':[3,0,0],'eulerDeg':[0,0,90],'mesh':{'id':'sheet'}}",
                "{'id':'cart','mesh':{'shape':'box','size':0.2},'joint':{'type':'prismatic','axis':'x'},'body':{'velocity':[200,0,0]},"
                        + "'children':[{'id':'ram','position':[1,0,0],'mesh':{'shape':'box','size':0.2},"
                        + "'joint':{'type':'revolute','axis':'x'},'body':{'velocity':[200,0,0]}}]}");

        run(0.1);

        assertThat(position("ram").x).isBetween(2.0, 3.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "cylinder"})
    void manyBodiesThatLandFlatSideBySideStayWhereTheyLand(String shape) {
        putSheet("sheet", 100, 1);
        add("{'mesh':{'id':'sheet'}}");
        create(array(
                30,
                i -> "{'id':'%d','position':[%d,%s,7],'scale':[0.4,0.2,0.4],'mesh':{'shape':'%s'},'body':true}"
                        .formatted(i, i, 0.5 + 0.07 * i, shape)));

        JsonNode poses = simulate("{'untilRest':true,'dryRun':true}").json().get("poses");

        for (int i = 0; i < 30; i++) {
            assertThat(Answer.numbers(poses.at("/" + i + "/position")))
                    .containsExactly(new double[] {i, 0.1, 7}, within(0.005));
        }
    }

    @Test
    void aHeapOfSmallPartsInABinComesToRest() {
        add(FLOOR);
        for (double side : new double[] {-0.13, 0.13}) {
            add(
                    "{'position':[" + side + ",0.1,0],'mesh':{'shape':'box','size':[0.01,0.2,0.27]}}",
                    "{'position':[0,0.1," + side + "],'mesh':{'shape':'box','size':[0.27,0.2,0.01]}}");
        }
        List<String> parts = List.of(
                "{'mesh':{'shape':'cylinder','radius':0.008,'height':0.07}},{'position':[0,0.035,0],'mesh':{'shape':'cylinder','radius':0.015,'height':0.012}}",
                "{'mesh':{'shape':'box','size':[0.06,0.006,0.035]}},{'position':[0.027,0.021,0],'mesh':{'shape':'box','size':[0.006,0.036,0.035]}}");
        create(array(
                20,
                i -> "{'position':[%s,%s,%s],'rotation':[%d,1,2,3],'body':true,'children':[%s]}"
                        .formatted(
                                0.1 * (i % 2) - 0.05,
                                0.06 + 0.1 * Math.floorDiv(i, 4),
                                0.1 * (i / 2 % 2) - 0.05,
                                i % 7,
                                parts.get(i % 3 % 2))));
        assertThat(settle().get("seconds").asDouble()).isLessThan(5);
    }
}
