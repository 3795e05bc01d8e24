package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.IntFunction;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ControllersIT extends Scenario {
    private static final String SLIDE =
            "{'type':'keyframes','path':'position','times':[1,3],'values':[[0,0,0],[8,0,0]]";

    private JsonNode world(String id, double time) {
        return api.get(path(id) + "?time=" + time).json().get("world");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'repeat':'clamp'                    | 0    | 0
            'repeat':'clamp'                    | 1.5  | 2
            'repeat':'clamp'                    | 9    | 8
            'repeat':'wrap'                     | 3.5  | 2
            'repeat':'wrap'                     | 0.5  | 6
            'repeat':'cycle'                    | 3.5  | 6
            'repeat':'cycle'                    | -2.5 | 2
            'interpolation':'step'              | 2.99 | 0
            'interpolation':'step'              | 3    | 8
            'speed':2,'phase':0.5               | 1    | 6
            """)
    void keyframesMoveTheNodeAndTheBoundsAboveIt(String fields, double time, double x) {
        create("{'id':'hall','children':[{'id':'cart'," + BOX + ",'position':[9,9,9],'controllers':[" + SLIDE + ","
                + fields + "}]}]}");
        assertNumbers(world("cart", time).get("position"), x, 0, 0);
        assertBounds(world("hall", time).get("bounds"), x - 0.5, -0.5, -0.5, x + 0.5, 0.5, 0.5);
        assertBounds(api.get(scene + "?time=" + time).json().get("bounds"), x - 0.5, -0.5, -0.5, x + 0.5, 0.5, 0.5);
        assertNumbers(node("cart").get("position"), 9, 9, 9);
    }

    @Test
    void aCubicCurvePassesThroughItsKeysAndFollowsAParabolaBetweenInnerOnes() {
        create(
                "{'id':'ball','controllers':[{'type':'keyframes','path':'position','interpolation':'cubic','times':[0,1,2,3],'values':[[0,0,0],[1,1,0],[2,4,0],[3,9,0]]}]}");
        assertNumbers(world("ball", 2).get("position"), 2, 4, 0);
        assertNumbers(world("ball", 1.5).get("position"), 1.5, 2.25, 0);
    }

    @Test
    void rotationsSlerpTheShortWayAndASpinAddsToWhatIsThere() {
        create("""
            [{'id':'door','controllers':[{'type':'keyframes','path':'rotation','times':[0,4],'values':[[0,0,0,1],[0,-1,0,-1]]}]},
             {'id':'wheel','eulerDeg':[90,0,0],'scale':[1,2,3],'controllers':[{'type':'spin','axis':'y','degPerSecond':90}]}]""");
        assertRotation(world("door", 1).get("rotation"), 0, Math.sin(Math.PI / 16), 0, Math.cos(Math.PI / 16));
        assertRotation(world("wheel", 1).get("rotation"), 0.5, 0.5, 0.5, 0.5);
        assertNumbers(world("wheel", 1).get("scale"), 1, 2, 3);
    }

    @Test
    void aTrackerFollowsAMovingTargetAndOutlivesIt() {
        create(
                "[{'id':'eye','camera':{},'position':[4,0,4],'controllers':[{'type':'track','target':'load'}]},{'id':'cart','controllers':["
                        + SLIDE + "}],'children':[{'id':'load'," + BOX + "}]}]");
        for (double time : new double[] {1, 2, 3}) {
            JsonNode list =
                    api.get(scene + "/draw-list?camera=eye&time=" + time).json();
            Vector3d seen = matrix(list.get("view"))
                    .mul(matrix(list.at("/items/0/world")))
                    .getTranslation(new Vector3d());
            assertThat(Math.hypot(seen.x, seen.y)).isLessThan(1e-9);
            assertThat(seen.z).isNegative();
        }
        api.delete(path("cart")).ok();
        assertRotation(world("eye", 3).get("rotation"), 0, 0, 0, 1);
        api.put(path("eye"), node("eye").toString()).ok();
        api.put(scene + "/document", api.get(scene + "/document").text()).ok();
    }

    @Test
    void trackersMayWatchEachOtherAndEachOthersChildren() {
        create("""
            [{'id':'a','controllers':[{'type':'track','target':'b'}]},
             {'id':'b','position':[5,0,0],'controllers':[{'type':'track','target':'a'}]},
             {'id':'c','controllers':[{'type':'track','target':'d1'}],'children':[{'id':'c1'}]},
             {'id':'d','position':[5,0,0],'controllers':[{'type':'track','target':'c1'}],'children':[{'id':'d1'}]}]""");
        List.of("a", "c1").forEach(id -> assertRotation(world(id, 0).get("rotation"), 0, HALF_ROOT, 0, HALF_ROOT));
        List.of("b", "d1").forEach(id -> assertRotation(world(id, 0).get("rotation"), 0, -HALF_ROOT, 0, HALF_ROOT));
        assertThat(api.get(scene).json().get("animated").booleanValue()).isFalse();
    }

    @Test
    void writesInWorldTermsMeetAParentWhereItsControllersHaveIt() {
        api.put(scene, "{'clock':{'time':2,'speed':0}}").ok();
        create("[{'id':'cart','controllers':[" + SLIDE
                + "}]},{'id':'tote','position':[5,0,0]},{'id':'flag','parent':'cart','worldPosition':[4,1,0]}]");
        patch("tote", "{'parent':'cart','keep':'world'}").ok();
        assertNumbers(node("tote").get("position"), 1, 0, 0);
        assertNumbers(node("flag").get("position"), 0, 1, 0);
    }

    @Test
    void theStreamFollowsARunningClockWithNoNewRevisionAndRestsWithIt() {
        long revision =
                create("{'id':'fan'," + BOX + ",'controllers':[{'type':'spin','axis':[0,1,0],'degPerSecond':90}]}");
        try (StreamClient stream = StreamClient.json(api, scene).view("'eye':[0,0,9],'target':[0,0,0]")) {
            for (int i = 0; i < 12; i++) {
                JsonNode frame = stream.nextFrame();
                assertThat(frame.get("revision").longValue()).isEqualTo(revision);
                assertThat(matrix(frame.at("/upsert/0/world")).m00())
                        .isCloseTo(Math.cos(frame.get("time").doubleValue() * Math.PI / 2), within(1e-9));
            }
            long paused = api.put(scene, "{'clock':{'time':1000,'speed':0}}").revision();
            JsonNode frame = stream.nextFrame();
            while (frame.get("revision").longValue() < paused) {
                frame = stream.nextFrame();
            }
            assertThat(frame.get("time").doubleValue()).isEqualTo(1000);
            stream.expectSilence();
            api.delete(path("fan")).ok();
            assertThat(stream.nextFrame().get("remove")).hasSize(1);
            frame = stream.view("'eye':[0,0,9],'target':[0,0,0],'time':2,'revision':" + revision)
                    .nextFrame();
            assertThat(matrix(frame.at("/upsert/0/world")).m00()).isCloseTo(-1, within(1e-9));
            stream.expectSilence();
        }
    }

    @Test
    void anImagesTagCoversTheTimeOnlyIfSomethingMoves() {
        create("{'id':'fan'," + BOX + "}");
        IntFunction<String> tag = time -> api.get(scene + "/render.png?width=8&height=8&time=" + time)
                .ok()
                .header("ETag");
        assertThat(tag.apply(1)).isEqualTo(tag.apply(2));
        patch("fan", "{'controllers':[" + SLIDE + "}]}").ok();
        assertThat(tag.apply(1)).isEqualTo(tag.apply(1)).isNotEqualTo(tag.apply(2));
    }

    @Test
    void scalesThatOverflowUnderAnimationCollapse() {
        String huge = "'controllers':[{'type':'keyframes','path':'scale','times':[0],'values':[1e25]}]";
        create("{" + huge + ",'children':[{'id':'inner'," + BOX + "," + huge + "}]}");
        assertNumbers(world("inner", 0).get("scale"), 0, 0, 0);
        api.get(scene + "/draw-list").ok();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'type':'orbit'}                                                                | /type      | keyframes
            {'type':'spin','axis':[0,0,0],'degPerSecond':1}                                 | /axis      | zero
            {'type':'spin','axis':'y','degreesPerSecond':1}                                 | /degreesPerSecond | degPerSecond
            {'type':'track','target':'nobody'}                                              | /target    | nobody
            {'type':'track','target':'n'}                                                   | /target    | itself
            {'type':'keyframes','path':'position','times':[],'values':[]}                   | /times     | one time
            {'type':'keyframes','path':'position','times':[1,1],'values':[[0,0,0],[1,1,1]]} | /times/1   | later
            {'type':'keyframes','path':'position','times':[0,1],'values':[[0,0,0]]}         | /values    | each of the 2
            {'type':'keyframes','path':'rotation','times':[0],'values':[[0,0,0,0]]}         | /values/0  | zero
            """)
    void aBadControllerIsRefusedAtItsPlace(String controller, String pointer, String word) {
        changingNothing(() -> post("{'id':'n','controllers':[" + controller + "]}"))
                .refused(422, "/controllers/0" + pointer, word);
    }
}
