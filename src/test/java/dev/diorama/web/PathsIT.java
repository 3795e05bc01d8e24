package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.store.Metrics;
import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The routes of navigation. The package {@code navigation} has the tests of its geometry. */
class PathsIT extends QueryScenario {
    private static final String FLOOR = "{'id':'floor','mesh':{'shape':'plane','size':[12,8]}}";
    private static final String WALL = "'mesh':{'shape':'box','size':[0.2,2,9]},'position':[0,1,0]";
    private static final String ACROSS = "'from':[-4.1,0,0.7],'to':[3.9,0,0.7]";
    private static final String ABOVE = "eye=0,20,0&target=0,0,0&up=0,0,-1&orthoHeight=10&width=100&height=100";

    @Test
    void aPathSeesEveryWriteAndEveryRevisionAndTime() {
        long empty = create(FLOOR);
        JsonNode straight = ask("path", ACROSS).json();
        assertJson(straight.get("points"), "[[-4.1,0,0.7],[3.9,0,0.7]]");
        assertThat(straight.get("length").asDouble()).isCloseTo(8, within(1e-9));
        assertThat(straight.get("complete").asBoolean()).isTrue();

        create("{'id':'wall'," + WALL + "}");
        JsonNode stopped = changingNothing(() -> ask("path", ACROSS)).json();
        assertThat(stopped.get("reason").asString()).isEqualTo("noWay");
        assertThat(stopped.at("/points/1/0").asDouble()).isBetween(-0.5, -0.4);
        assertThat(arrives("?revision=" + empty, ACROSS)).isTrue();
        assertThat(arrives("", ACROSS + ",'exclude':['wall']")).isTrue();

        patch(
                        "wall",
                        "{'controllers':[{'type':'keyframes','path':'position','times':[0,1],'values':[[0,1,0],[0,3,0]]}]}")
                .ok();
        assertThat(List.of(arrives("?time=0.8", ACROSS), arrives("?time=1", ACROSS)))
                .containsExactly(false, true);
        assertThat(arrives("?time=0.5", ACROSS + ",'agent':{'height':0.9}")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'role':'collision' | false
        'visible':false    | false
        'role':'visual'    | true
        'role':'helper'    | true
        """)
    void rolesDecideWhatIsInTheWay(String field, boolean arrives) {
        create("[" + FLOOR + ",{'id':'group'," + field + ",'children':[{" + WALL + "}]}]");

        assertThat(arrives("", ACROSS)).isEqualTo(arrives);
    }

    @Test
    void linesAndPointsAreInTheWayAsTheyAreForCollisions() {
        String fence = array(81, i -> "0,1," + (i / 10.0 - 4));
        api.put(scene + "/meshes/rope", "{'mode':'lines','positions':[0,1,-5,0.3,1,5]}")
                .ok();
        api.put(scene + "/meshes/cloud", "{'mode':'points','positions':" + fence + "}")
                .ok();
        create("[" + FLOOR + ",{'id':'rope','mesh':{'id':'rope'}},{'id':'cloud','mesh':{'id':'cloud'}}]");

        assertThat(List.of("'rope'", "'cloud'", "'rope','cloud'"))
                .map(ids -> arrives("", ACROSS + ",'exclude':[" + ids + "]"))
                .containsExactly(false, false, true);
    }

    @Test
    void aHollowShapeIsARoomAndASolidOneIsNot() {
        create("{'id':'hall','mesh':{'shape':'box','size':[12,4,8]},'position':[0,2,0]}");
        JsonNode buried = ask("path", ACROSS).json();
        assertThat(buried.get("reason").asString()).isEqualTo("noGroundAtStart");
        assertThat(buried.get("points")).isEmpty();

        patch("hall", "{'hollow':true}").ok();
        assertThat(arrives("", ACROSS)).isTrue();
    }

    @Test
    void aNodeAtAnEndIsNoObstacleToItsOwnPathAlone() {
        create("""
            [%s, {'id':'robot','position':[-4,0,0],'children':[{'position':[0,0.5,1],%2$s}]},
             {'id':'gate','mesh':{'shape':'box','size':[0.2,2,9]},'position':[2,1,0]}, {'id':'dock','position':[4,0,1]}]""".formatted(FLOOR, BOX));

        JsonNode results = ask("path", """
            'agent':{'radius':0.2},
            'paths':[{'from':'robot','to':'gate'}, {'from':'robot','to':'dock'}, {'from':'robot','to':'dock','exclude':['gate']},
                     {'from':[-5.5,0,1],'to':[-2,0,1]}, {'from':'dock','to':'dock'}]""").json().get("results");

        assertJson(results.at("/0/points"), "[[-4,0,1],[2,0,0]]");
        assertThat(results.findValuesAsString("complete")).containsExactly("true", "false", "true", "true", "true");
        assertThat(results.at("/3/length").asDouble()).as("around the robot").isBetween(3.8, 4.0);
        assertThat(results.at("/4/length").asDouble()).isZero();
        assertThat(ask("path", "'paths':[{'from':'robot','to':'dock'}],'exclude':['gate']")
                        .json()
                        .at("/results/0/length")
                        .asDouble())
                .isEqualTo(8);
    }

    @Test
    void onlyTheTilesThatAnEditTouchesAreBuiltAgainAndOnlyWhenAskedFor() {
        // Hills, so that no two tiles are alike. The agent is this test's own, so that no other has built its tiles.
        String agent = "radius=0.301";
        api.put(scene + "/meshes/land", land(0)).ok();
        create("[{'mesh':{'id':'land'}},{'id':'crate'," + BOX + ",'position':[7,0.5,7]},{'id':'robot'," + BOX + "}]");
        Runnable surface = () ->
                api.get(scene + "/navmesh?exclude=robot&format=binary&" + agent).ok();
        assertThat(tilesBuiltBy(surface)).isGreaterThanOrEqualTo(36);

        assertThat(tilesBuiltBy(() -> patch("crate", "{'position':[12,0.5,7]}").ok()))
                .isZero();
        assertThat(tilesBuiltBy(surface)).isEqualTo(2);
        api.put(scene + "/meshes/land", land(0.1)).ok();
        assertThat(tilesBuiltBy(surface)).isBetween(1, 4);
        assertThat(tilesBuiltBy(() -> {
                    patch("robot", "{'position':[3,0.5,20]}").ok();
                    assertThat(arrives("", "'from':'robot','to':[20,0,3],'agent':{'radius':0.301}"))
                            .isTrue();
                }))
                .isZero();
    }

    /** 13 by 13 vertices, 2 m apart, with one of them raised. */
    private static String land(double raised) {
        return "{'positions':"
                + array(
                        169,
                        i -> i % 13 * 2 + "," + (0.1 * Math.sin(i * i) + (i == 140 ? raised : 0)) + "," + i / 13 * 2)
                + ",'indices':"
                + array(144, square -> {
                    int i = square + square / 12;
                    return i + "," + (i + 13) + "," + (i + 1) + "," + (i + 1) + "," + (i + 13) + "," + (i + 14);
                })
                + "}";
    }

    private int tilesBuiltBy(Runnable work) {
        double before = Metrics.of(api).value("diorama_navigation_tiles_total");
        work.run();
        return (int) (Metrics.of(api).value("diorama_navigation_tiles_total") - before);
    }

    @Test
    void theSurfaceIsAMeshForTheAgentThatIsGiven() {
        create("{'id':'lamp','light':{'type':'point'}}");
        assertThat(api.get(scene + "/navmesh").json().get("vertexCount").asInt())
                .isZero();
        api.get(scene + "/navmesh?format=binary").ok();
        api.get(scene + "/render.png?show=navmesh&" + ABOVE).ok();
        create(FLOOR);

        JsonNode wide = api.get(scene + "/navmesh?radius=1").json();

        assertThat(Answer.numbers(wide.at("/bounds/max"))).containsExactly(new double[] {4.85, 0, 2.85}, within(0.15));
        api.put(
                        scene + "/meshes/copy",
                        api.get(scene + "/navmesh?radius=1&format=binary").bytes())
                .ok();
        assertThat(api.get(scene + "/meshes/copy").json().get("bounds")).isEqualTo(wide.get("bounds"));
    }

    @Test
    void aViewDrawsTheSurfaceOnRequestAndASensorNever() {
        create("[" + FLOOR + ",{'id':'wall'," + WALL + "}]");
        String view = ABOVE + "&show=collision,navmesh";

        assertThat(blueAt(view, 30, 48, 53)).containsExactly(true, false, false);
        assertThat(blueAt(view + "&exclude=wall", 30, 48, 53)).containsExactly(true, true, true);
        assertThat(blueAt(ABOVE, 30)).containsExactly(false);
        assertThat(api.get(scene + "/depth.png?" + view).bytes())
                .isEqualTo(api.get(scene + "/depth.png?" + ABOVE).bytes());
        JsonNode items = api.get(scene + "/draw-list?" + view).json().get("items");
        assertThat(nodesOf(items)).containsExactlyInAnyOrder("floor", "wall", "");
        String name = items.get(2).get("mesh").asString();
        assertThat(api.get(scene + "/content/meshes/" + name).json())
                .isEqualTo(api.get(scene + "/navmesh").json());
        api.get(scene + "/content/meshes/" + name + "0").expect(404);
    }

    private List<Boolean> blueAt(String view, int... columns) {
        var image = api.get(scene + "/render.png?" + view).image();
        return IntStream.of(columns)
                .mapToObj(x -> new Color(image.getRGB(x, 50)))
                .map(color -> color.getBlue() > color.getRed() + 40)
                .toList();
    }

    @Test
    void aStreamGetsTheSurfaceAfterTheSceneAndKeepsItUpToDate() {
        create(FLOOR);
        try (StreamClient stream = StreamClient.json(api, scene)) {
            String view = "'eye':[0,20,1],'target':[0,0,0]";
            assertThat(nodesOf(
                            stream.view(view + ",'show':'navmesh'").nextFrame().get("upsert")))
                    .containsExactly("floor");
            JsonNode first = stream.nextFrame().at("/upsert/0");
            assertThat(first.get("mesh"))
                    .isEqualTo(api.get(scene + "/navmesh").json().get("hash"));

            create("{'id':'wall'," + WALL + "}");
            assertThat(nodesOf(stream.nextFrame().get("upsert"))).containsExactly("wall");
            assertThat(stream.nextFrame().at("/upsert/0/mesh"))
                    .isEqualTo(api.get(scene + "/navmesh").json().get("hash"));

            patch("floor", "{'scale':1e5}").ok();
            JsonNode message = stream.next();
            while (message.has("frame")) {
                message = stream.next();
            }
            assertThat(message.toString()).contains("tiles", "diorama.limits.results");
        }
    }

    @Test
    void aVastSurfaceIsRefusedAtOnceWhilePathsOnItAreFound() {
        create("{'mesh':{'shape':'plane','size':1e7}}");

        api.get(scene + "/navmesh").refused(413, null, "diorama.limits.results");
        assertThat(arrives("", "'from':[4e6,0,4e6],'to':[4000300,0,4000100]")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'from':[0,0,0]                                             | 422 | ""                 | 'to'
        'from':3,'to':'floor'                                      | 422 | /from              | node's id
        'from':[0,0],'to':'floor'                                  | 422 | /from              | 3 numbers
        'from':[0,0,0],'to':[1e20,0,0]                             | 422 | /to                | too far
        'from':'floor','to':'nobody'                               | 404 | /to                | nobody
        'from':'floor','to':'floor','exclude':['nobody']           | 404 |                    | nobody
        'from':'floor','to':'floor','agent':{'radius':-1}          | 422 | /agent/radius      | from 0
        'from':'floor','to':'floor','agent':{'height':0}           | 422 | /agent/height      | 0.001
        'from':'floor','to':'floor','agent':{'maxSlope':30}        | 422 | /agent/maxSlope    | maxSlopeDeg
        'from':'floor','paths':[]                                  | 422 | /from              | paths
        'paths':[{'from':'floor','to':'floor'},{'from':'x','to':'floor'}] | 404 | /paths/1/from | 'x'
        """)
    void aBadRequestNamesItsCause(String fields, int status, String pointer, String word) {
        create(FLOOR);

        ask("path", fields).refused(status, pointer, word);
    }

    private boolean arrives(String query, String fields) {
        return ask("path" + query, fields).json().get("complete").asBoolean();
    }
}
