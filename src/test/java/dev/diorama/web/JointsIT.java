package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JointsIT extends QueryScenario {
    private static final double QUARTER = Math.PI / 2;

    /** Three links of 1 m along X, a tool that is fixed to the last, and on that two fingers that slide apart. */
    private static String arm(String id) {
        return """
            {'id':'@','children':[{'id':'@base','link':true,'children':[{'id':'@base-mesh',%1$s},
              {'id':'@upper','position':[0.5,0,0],'joint':{'type':'revolute','name':'shoulder','axis':'z','min':-2,'max':2},'children':[
                {'id':'@upper-mesh','position':[0.5,0,0],%2$s},
                {'id':'@fore','position':[1,0,0],'joint':{'type':'continuous','name':'elbow','axis':'z'},'children':[
                  {'id':'@fore-mesh','position':[0.5,0,0],%2$s},
                  {'id':'@tool','link':true,'position':[1,0,0],'mesh':{'shape':'box','size':0.2},'children':[
                    {'id':'@left','joint':{'type':'prismatic','name':'grip','axis':'y'}},
                    {'id':'@right','joint':{'type':'prismatic','name':'twin','axis':'y','mimic':{'joint':'grip','multiplier':-1,'offset':-0.25}}}]}]}]}]}]}""".formatted(BOX, "'mesh':{'shape':'box','size':[1,0.1,0.1]}").replace("@", id);
    }

    @Test
    void aLocalMatrixIsThePoseTimesTheJointsMotion() {
        create(arm("a"));
        assertJson(
                set("{'under':'a','values':{'shoulder':" + QUARTER + ",'elbow':" + -QUARTER + ",'grip':0.5}}")
                        .json()
                        .get("outOfLimits"),
                "[]");

        assertNumbers(place("atool", ""), 1.5, 1, 0);
        assertNumbers(place("aright", ""), 1.5, 0.25, 0);
        assertRotation(node("aupper").at("/world/rotation"), 0, 0, HALF_ROOT, HALF_ROOT);
        assertNumbers(node("aupper").get("rotation"), 0, 0, 0, 1);
        assertThat(node("aupper").at("/joint/value").asDouble()).isEqualTo(QUARTER);
        assertJson(api.get(scene + "/joints?under=atool").json().get("items"), """
            [{'node':'aleft','name':'grip','type':'prismatic','value':0.5,'min':null,'max':null,'mimic':null},
             {'node':'aright','name':'twin','type':'prismatic','value':-0.75,'min':null,'max':null,'mimic':{'joint':'grip','multiplier':-1,'offset':-0.25}}]""");
    }

    @Test
    void manyRobotsShareARevisionAndEachMimicFollowsItsOwn() {
        long before = create(array(3, i -> arm("r" + i)));
        Answer written =
                set(array(3, i -> "{'under':'r" + i + "','values':{'grip':" + i + ",'shoulder':" + (i + 1) + "}}"));

        assertJson(written.json(), "{'revision':" + (before + 1) + ",'outOfLimits':['shoulder']}");
        assertThat(Stream.of("r0right", "r1right", "r2right", "r2upper").map(id -> value(id, "")))
                .containsExactly(-0.25, -1.25, -2.25, 3.0);
        assertThat(value("r2right", "?revision=" + before)).isEqualTo(-0.25);
        JsonNode page = api.get(scene + "/joints?limit=11").json();
        assertThat(api.get(scene + "/joints?cursor=" + page.get("next").asString())
                        .each("name"))
                .hasSize(1);
    }

    @Test
    void aWriteThatIsRefusedSetsNothing() {
        create("[" + arm("a") + "," + arm("b") + "]");
        changingNothing(() -> set("[{'under':'a','values':{'grip':1}},{'under':'b','values':{'elbo':1}}]"))
                .refused(404, "/1/values/elbo", "'elbow'");
        changingNothing(() -> set("{'under':'a','values':{'twin':1}}")).refused(422, "/values/twin", "mimics 'grip'");
        changingNothing(() -> set("{'values':{'grip':1}}")).refused(422, "/values/grip", "Several");
        changingNothing(() -> set("{'under':'c','values':{}}")).refused(404, "/under", "'c'");
        changingNothing(() -> set("{'under':'a','values':{'grip':'1'}}")).refused(422, "/values/grip");
        changingNothing(() -> patch("aright", "{'joint':{'value':1}}")).refused(422, "/joint/value", "mimics");
        changingNothing(() -> patch("afore", "{'joint':{'min':0}}")).refused(422, "/joint/min", "continuous");
        changingNothing(() -> patch("aleft", "{'joint':{'mimic':{'joint':'twin'}}}"))
                .refused(422, "/joint/mimic/joint", "ring");
        changingNothing(() ->
                        batch("{'op':'patch','id':'aleft','node':{'joint':{'value':3}}},{'op':'delete','id':'none'}"))
                .expect(404);
        changingNothing(() ->
                        patch("a", "{'controllers':[{'type':'keyframes','path':'joint','times':[0],'values':[1]}]}"))
                .refused(422, "/controllers", "no 'joint'");
    }

    @Test
    void aValueOutlastsOtherEditsAndComesBackFromHistoryAndDocuments() {
        create(arm("a"));
        long posed = set("{'values':{'shoulder':1,'grip':0.5}}").revision();
        patch("aupper", "{'name':'upper arm','position':[0.5,0,1],'joint':{'max':3}}")
                .ok();
        api.put(path("aright"), api.get(path("aright")).bytes()).ok();
        patch("aright", "{'joint':{'mimic':null}}").ok();
        long freed = set("{'values':{'grip':0}}").revision();
        patch("aupper", "{'joint':{'value':-1}}").ok();

        assertThat(List.of(
                        value("aupper", "?revision=" + freed),
                        value("aright", "?revision=" + freed),
                        value("aupper", "")))
                .containsExactly(1.0, -0.75, -1.0);
        String copy = Client.newScene();
        api.put(copy + "/document", api.get(scene + "/document").bytes()).ok();
        assertThat(api.get(copy + "/nodes").json().get("items"))
                .isEqualTo(api.get(scene + "/nodes").json().get("items"));
        api.post(scene + "/revert", "{'revision':" + posed + "}").ok();
        assertThat(api.get(scene + "/nodes").json().get("items"))
                .isEqualTo(api.get(scene + "/nodes?revision=" + posed).json().get("items"));
    }

    @Test
    void keyframesDriveAJointAndItsMimicAndAreExported() {
        create(arm("a"));
        patch(
                        "aupper",
                        "{'controllers':[{'type':'keyframes','path':'joint','times':[0,2],'values':[0," + Math.PI
                                + "]}]}")
                .ok();
        patch("aleft", "{'controllers':[{'type':'keyframes','path':'joint','times':[0,2],'values':[0,1]}]}")
                .ok();

        assertNumbers(place("aright", "?time=1"), 1.25, 2, 0);
        assertThat(api.get(scene + "/joints?under=atool&time=1").json().findValues("value"))
                .extracting(JsonNode::asDouble)
                .containsExactly(0.5, -0.75);
        assertJson(node("aleft").at("/controllers/0/values"), "[0,1]");

        String copy = Client.newScene();
        api.put(asset("arm"), api.get(scene + "/export.glb?time=0").bytes()).ok();
        api.post(copy + "/nodes", "{'id':'m','model':{'asset':'" + assetId("arm") + "','animation':{'index':0}}}")
                .ok();
        assertThat(Answer.numbers(
                        api.get(copy + "/nodes?name=aright&time=1").json().at("/items/0/world/position")))
                .containsExactly(new double[] {1.25, 2, 0}, within(1e-5));
    }

    @Test
    void aRobotAgainstItselfPairsLinksThatNoJointConnects() {
        create(arm("a"));
        assertJson(pairs("'a':'a','b':'a'"), "[]");
        assertJson(pairs("'a':'abase','b':'aupper','subtree':false"), "[['abase','aupper']]");

        set("{'values':{'elbow':3.1}}").ok();
        assertThat(pairs("'a':'a','b':'a'")
                        .valueStream()
                        .map(pair -> pair.valueStream()
                                .map(JsonNode::asString)
                                .sorted()
                                .toList()))
                .containsExactlyInAnyOrder(List.of("abase", "afore"), List.of("abase", "atool"));
        assertJson(pairs("'a':'atool'"), "[['atool','abase']]");
        assertJson(pairs("'a':'a','b':'a','ignore':[['abase','afore'],['atool','abase']]"), "[]");
        ask("collisions", "'a':'a','ignore':[['abase','nobody']]").refused(404, "/ignore/0/1");
    }

    @Test
    void twoRobotsAndWhatStandsByThemAreNeverNeighbours() {
        create("{'id':'cell','children':[" + arm("a") + "," + arm("b")
                + ",{'id':'table','position':[1,-0.5,0],'scale':[0.5,1,1]," + BOX + "}]}");
        patch("b", "{'position':[0,0.9,0]}").ok();
        assertThat(pairs("'a':'cell','b':'cell'")
                        .valueStream()
                        .map(pair -> pair.valueStream()
                                .map(JsonNode::asString)
                                .sorted()
                                .toList()))
                .containsExactlyInAnyOrder(List.of("abase", "bbase"), List.of("aupper", "table"));
    }

    @Test
    void aLinksOwnGeometryEndsAtTheNextLinks() {
        create(arm("a"));
        JsonNode clearance =
                ask("distance", "'a':'atool','b':'abase','subtree':false").json();
        assertThat(clearance.get("distance").asDouble()).isCloseTo(1.9, within(1e-12));
        assertThat(clearance.at("/b/node").asString()).isEqualTo("abase");
        assertThat(ask("distance", "'a':'atool','b':'abase'")
                        .json()
                        .get("distance")
                        .asDouble())
                .isZero();
    }

    @Test
    void jointsAreSetOverTheStreamAndMoveWhatAViewerSees() {
        create(arm("a"));
        try (StreamClient writer = StreamClient.json(api, scene);
                StreamClient viewer = StreamClient.json(api, scene)) {
            viewer.view("'eye':[0,0,20],'target':[0,0,0]").nextFrame();
            assertJson(
                    writer.send("{'type':'joints','under':'a','values':{'shoulder':" + Math.PI + "}}")
                            .next()
                            .get("outOfLimits"),
                    "['shoulder']");
            assertThat(viewer.nextFrame().findValuesAsString("node"))
                    .containsExactlyInAnyOrder("aupper-mesh", "afore-mesh", "atool");
            assertJson(
                    writer.send("{'type':'joints','robots':[{'under':'a','values':{'shoulder':1}}]}")
                            .next()
                            .get("outOfLimits"),
                    "[]");
        }
    }

    private Answer set(String body) {
        return api.post(scene + "/joints?durable=false", body);
    }

    private JsonNode place(String id, String query) {
        return api.get(path(id) + query).json().at("/world/position");
    }

    private double value(String id, String query) {
        return api.get(path(id) + query).json().at("/joint/value").doubleValue();
    }

    private JsonNode pairs(String fields) {
        return ask("collisions", fields).json().get("pairs");
    }
}
