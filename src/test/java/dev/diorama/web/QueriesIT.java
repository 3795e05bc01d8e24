package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each query's route: its forms, its answers and its refusals. */
class QueriesIT extends QueryScenario {
    private static final String QUAD =
            "{'mode':'triangleFan','positions':[-%1$d,-%1$d,0, %1$d,-%1$d,0, %1$d,%1$d,0, -%1$d,%1$d,0]}";

    @BeforeEach
    void twoCrates() {
        create("[{'id':'a'," + BOX + "},{'id':'b','position':[0,0,-3],'tags':['far']," + BOX + "}]");
    }

    @Test
    void aRayGivesTheNearestHitOrAll() {
        JsonNode hits = cast("", ray(0.1, 0.2));
        assertHit(hits, "a", 0.1, 0.2, 0.5);
        assertThat(hits.at("/0/distance").doubleValue()).isEqualTo(9.5);
        assertNumbers(hits.at("/0/normal"), 0, 0, 1);
        // Through the edge between two triangles, which is hit once.
        assertThat(nodesOf(cast("", ray(0, 0) + ",'all':true"))).containsExactly("a", "a", "b", "b");
        assertThat(cast("", ray(0, 0) + ",'maxDistance':9.4")).isEmpty();
        patch("a", "{'visible':false}").ok();
        assertHit(cast("", ray(0, 0)), "b", 0, 0, -2.5);
        assertHit(cast("", ray(0, 0) + ",'includeHidden':true"), "a", 0, 0, 0.5);
    }

    @Test
    void aSweepIsAnsweredInOrder() {
        JsonNode results = ask(
                        "raycast",
                        "'maxDistance':1,'rays':"
                                + array(300, i -> "{" + ray(i % 2, 0) + (i % 3 == 0 ? "" : ",'maxDistance':99") + "}"))
                .json()
                .get("results");
        assertThat(results.valueStream().map(result -> result.get("hits").size()))
                .containsExactlyElementsOf(IntStream.range(0, 300)
                        .mapToObj(i -> i % 2 == 0 && i % 3 != 0 ? 1 : 0)
                        .toList());
        assertThat(ask("raycast", "'rays':[]").json().required("results")).isEmpty();
    }

    @Test
    void aRayMeetsAMeshThatHasGrown() {
        api.put(scene + "/meshes/quad", QUAD.formatted(1)).ok();
        long small = create(
                "{'children':[{'id':'q1','mesh':{'id':'quad'}},{'id':'q2','position':[0,0,-1],'mesh':{'id':'quad'}}]}");
        assertThat(cast("", ray(5, 0))).isEmpty();
        api.put(scene + "/meshes/quad", QUAD.formatted(6)).ok();
        assertThat(nodesOf(cast("", ray(5, 0) + ",'all':true"))).containsExactly("q1", "q2");
        assertThat(cast("?revision=" + small, ray(5, 0))).isEmpty();
    }

    @Test
    void pointsAndLinesAreHitWithinMetresOrPixels() {
        api.put(scene + "/meshes/dot", "{'mode':'points','positions':[2,2,0]}").ok();
        api.put(scene + "/meshes/wire", "{'mode':'lines','positions':[-2,-4,0, -2,4,0]}")
                .ok();
        create(
                "[{'id':'dot','mesh':{'id':'dot'},'material':{'pointSize':1}},{'id':'wire','mesh':{'id':'wire'},'material':{'lineWidth':21}}]");
        assertHit(cast("", ray(2.009, 2)), "dot", 2, 2, 0);
        assertThat(cast("", ray(-2.1, 1))).isEmpty();
        assertHit(cast("", ray(-2.1, 1) + ",'tolerance':0.2"), "wire", -2, 1, 0);
        assertHit(pick(702, 300, FRONT), "dot", 2, 2, 0);
        assertThat(pick(702, 300, FRONT + "&tolerance=1")).isEmpty();
        assertHit(pick(310, 400, FRONT), "wire", -2, 1, 0);
        assertThat(pick(311, 400, FRONT)).isEmpty();
    }

    @Test
    void aPickIsWhatThePictureShowsAtEveryPixel() {
        patch("a", "{'eulerDeg':[20,30,40],'scale':[-2,1,1],'material':{'color':'#ff0000','unlit':true}}")
                .ok();
        patch("b", "{'scale':2.5,'material':{'color':'#00ff00','unlit':true}}").ok();
        String view =
                "eye=1,2,4&target=0,0,0&width=14&height=10&antialias=false&background=%230000ff&clip=1,0.3,0,-0.6";
        BufferedImage picture = api.get(scene + "/render.png?" + view).image();
        Map<Integer, List<String>> byColor =
                Map.of(0xFFFF0000, List.of("a"), 0xFF00FF00, List.of("b"), 0xFF0000FF, List.of());
        Set<Integer> seen = new HashSet<>();
        for (int y = 0; y < 10; y++) {
            for (int x = 0; x < 14; x++) {
                seen.add(picture.getRGB(x, y));
                assertThat(nodesOf(pick(x, y, view)))
                        .as("at %d, %d", x, y)
                        .isEqualTo(byColor.get(picture.getRGB(x, y)));
            }
        }
        assertThat(seen).hasSize(3);
    }

    @Test
    void aHollowNodeIsOnlyItsSurface() {
        patch("a", "{'hollow':true}").ok();
        assertJson(
                ask("overlaps", "'box':{'min':[0,0,-2.5],'max':[1,1,0]}").json().get("nodes"), "['a','b']");
        assertJson(
                ask("overlaps", "'sphere':{'center':[0,0,0],'radius':0.4}")
                        .json()
                        .get("nodes"),
                "[]");
        create("{'id':'room','hollow':true,'mesh':{'shape':'box','size':[9,9,6]}}");
        assertJson(ask("overlaps", "'node':'room'").json().get("nodes"), "['a','b']");
        assertJson(ask("collisions", "'a':'room'").json().get("pairs"), "[['room','b']]");
        assertJson(ask("collisions", "'a':'room','b':'a'").json().get("pairs"), "[]");
        patch("b", "{'visible':false}").ok();
        assertJson(ask("collisions", "'a':'room'").json().get("pairs"), "[['room','b']]");
        assertJson(ask("collisions", "'a':'room','includeHidden':false").json().get("pairs"), "[]");
    }

    @Test
    void distancesComeWithTheClosestPoints() {
        patch("b", "{'position':[4,5,13]}").ok();
        JsonNode gap = ask("distance", "'a':'a','b':'b'").json();
        assertThat(gap.get("distance").doubleValue()).isCloseTo(13, within(1e-9));
        assertNumbers(gap.at("/a/point"), 0.5, 0.5, 0.5);
        assertNumbers(gap.at("/b/point"), 3.5, 4.5, 12.5);
        assertThat(ask("distance", "'a':'a','maxDistance':12")
                        .json()
                        .required("distance")
                        .isNull())
                .isTrue();

        create("{'id':'beacon','tags':['far'],'position':[2,0,1]}");
        assertHit(ask("nearest", "'point':[2,0,0]").json().get("nodes"), "a", 0.5, 0, 0);
        assertThat(nodesOf(ask("nearest", "'point':[2,0,0],'count':5").json().get("nodes")))
                .containsExactly("a", "b");
        assertThat(nodesOf(ask("nearest", "'point':[2,0,0],'count':5,'tags':['far']")
                        .json()
                        .get("nodes")))
                .containsExactly("beacon", "b");
        assertThat(ask("nearest", "'point':[2,0,0],'maxDistance':1").json().get("nodes"))
                .isEmpty();
    }

    @Test
    void aBadQueryNamesItsFault() {
        ask("raycast", "'origin':[0,0,0],'direction':[0,0,0]").refused(422, "/direction", "zero");
        ask("raycast", "'rays':[{" + ray(0, 0) + "},{'origin':[0,0,0]}]").refused(422, "/rays/1", "direction");
        ask("raycast", ray(0, 0) + ",'maxDistanse':1").refused(422, "/maxDistanse", "maxDistance");
        ask("overlaps", "").refused(422, "", "box", "zone");
        ask("overlaps", "'sphere':{'center':[0,0,0],'radius':-1}").refused(422, "/sphere/radius");
        ask("collisions", "'a':'a','b':'c'").refused(404, "/b", "'c'");
        ask("nearest", "'point':[0,0,0],'count':0").refused(422, "/count");
        api.get(scene + "/pick?x=512&y=0").refused(422, null, "'x'", "511");
        api.post("/scenes/nowhere/nearest", "{'point':[0,0,0]}").expect(404);
    }
}
