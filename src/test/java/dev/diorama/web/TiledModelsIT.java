package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.paging.Page;
import dev.diorama.model.tiles.TestLas;
import dev.diorama.model.tiles.TestLas.Point;
import dev.diorama.model.tiles.TestTiles;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Rgba;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TiledModelsIT extends Scenario {
    private static final List<Point> POINTS = TestLas.ground(150_000, 100);
    private static final byte[] LAS = TestLas.of(2, POINTS);
    private static final String SIZE = "&width=160&height=160";
    private static final String ABOVE =
            "eye=500050,6200050,300&target=500050,6200050,100&up=0,1,0&orthoHeight=90" + SIZE;
    private static final String CLOSE = "eye=500020,6200020,112&target=500020,6200021,100" + SIZE;
    private static final String OVER_SQUARE = "target=1,1,0&up=0,1,0" + SIZE + "&eye=1,1,";

    private void place(byte[] file) {
        api.put(asset("tiled"), file).ok();
        api.put(scene, "{'up':'z','background':'#00ff00'}").ok();
        create("{'id':'m','model':{'asset':'" + assetId("tiled") + "'}}");
    }

    private JsonNode list(String view) {
        return api.get(scene + "/draw-list?" + view).ok().json();
    }

    private Picture picture(String view) {
        return new Picture(api.get(scene + "/render.png?" + view).image());
    }

    private JsonNode query(String route, String body) {
        return api.post(scene + "/" + route, body).ok().json();
    }

    @Test
    void aCloudIsOneNodeWithExactBoundsTurnedToTheScene() {
        JsonNode asset = api.put(asset("tiled"), LAS).expect(201).json();
        create("{'id':'m','model':{'asset':'" + assetId("tiled") + "'}}");

        double[] box = Boxes.newEmpty();
        POINTS.stream().map(Point::position).forEach(at -> Boxes.includePoint(box, 0, at[0], at[1], at[2]));
        assertThat(asset.get("points").asInt()).isEqualTo(POINTS.size());
        assertThat(asset.get("bytes").asInt()).isEqualTo(LAS.length);
        assertThat(asset.get("tiles").asInt()).isGreaterThan(16);
        assertBounds(asset.get("bounds"), box);
        assertThat(ids("")).containsExactly("m");
        assertBounds(node("m").at("/world/bounds"), box[0], box[2], -box[4], box[3], box[5], -box[1]);
        double[] at = POINTS.get(0).position();
        assertNumbers(
                query("nearest", "{'point':[%s,%s,%s]}".formatted(at[0], at[2], -at[1]))
                        .at("/nodes/0/point"),
                at[0],
                at[2],
                -at[1]);
        assertThat(api.get(asset("tiled") + "/thumbnail.png").image().getWidth())
                .isPositive();
    }

    @Test
    void tilesFollowTheViewAndTheBudget() {
        place(LAS);
        String whole = ABOVE.replace("160", "2000");

        assertThat(list(whole).at("/stats/points").asInt()).isEqualTo(POINTS.size());
        assertThat(list(whole).at("/stats/pointsTruncated").asBoolean()).isFalse();
        assertThat(list("eye=500050,6205000,400&target=500050,6200050,100")
                        .at("/stats/points")
                        .asInt())
                .isBetween(1, 1000);
        assertThat(list(CLOSE).at("/stats/points").asInt()).isBetween(1, POINTS.size() / 3);
        assertThat(list(whole + "&maxErrorPx=100").at("/stats/points").asInt()).isBetween(1, 2000);
        for (int budget : List.of(300, 20_000, 100_000)) {
            JsonNode stats = list(whole + "&maxPoints=" + budget).get("stats");
            assertThat(stats.get("points").asInt()).isBetween(budget / 5, budget);
            assertThat(stats.get("pointsTruncated").asBoolean()).isTrue();
        }
        assertThat(list(whole + "&maxItems=5").at("/stats/drawn").asInt()).isBetween(1, 5);
        JsonNode item = list(CLOSE).at("/items/0");
        assertThat(item.get("node").asString()).isEqualTo("m");
        String mesh = scene + "/content/meshes/" + item.get("mesh").asString();
        assertThat(api.get(mesh).ok().json().get("vertexCount").asInt()).isGreaterThan(1000);
        api.get(mesh.replace("-0-RGB", "-1-RGB")).expect(404);
    }

    @Test
    void surfacesCloseAtAnyDistanceAndBudgetUnlessThePointsAreGivenASize() {
        place(LAS);

        for (String view : List.of(ABOVE, CLOSE, ABOVE + "&maxPoints=3000")) {
            assertThat(picture(view).patch(Rgba::isGreen).area()).as(view).isLessThan(160 * 160 / 50);
        }
        patch("m", "{'material':{'pointSize':1}}").ok();
        assertThat(picture(CLOSE).patch(Rgba::isGreen).area()).isGreaterThan(160 * 160 / 2);
    }

    @Test
    void colorByIsInheritedAndAStepIsShadedAtItsFoot() {
        place(TestLas.of(
                2,
                IntStream.range(0, 40_000)
                        .mapToObj(i ->
                                new Point(i % 200 * 500, i / 200 * 500, i % 200 < 100 ? 0 : 20_000, 0xFF0000, 0, 9))
                        .toList()));

        Picture plain = picture(ABOVE);
        assertThat(plain.at(40, 80)).isEqualTo(plain.at(120, 80)).isEqualTo(new Rgba(255, 0, 0, 255));
        assertThat(IntStream.range(70, 81).map(x -> plain.at(x, 80).red()).min().orElseThrow())
                .isLessThan(160);

        create("{'id':'site','material':{'colorBy':'classification'}}");
        patch("m", "{'parent':'site'}").ok();
        assertThat(picture(ABOVE).at(40, 80)).isEqualTo(new Rgba(0x2F, 0x7F, 0xE0, 255));
        patch("m", "{'material':{'colorBy':'height'}}").ok();
        assertThat(picture(ABOVE).at(40, 80)).isEqualTo(new Rgba(0x30, 0x30, 0x7A, 255));
        patch("m", "{'material':{'colorBy':'age'}}").refused(422, "/material/colorBy", "intensity");
    }

    @Test
    void queriesAgreeWithTheSamePointsAsAMesh() {
        place(LAS);
        String positions = POINTS.stream()
                .flatMapToDouble(point -> Arrays.stream(point.position()))
                .mapToObj(Double::toString)
                .collect(Collectors.joining(","));
        api.put(scene + "/meshes/all", "{'mode':'points','positions':[" + positions + "]}")
                .ok();
        create(
                "[{'id':'twin','mesh':{'id':'all'}},{'id':'probe'," + BOX
                        + "},{'id':'l','position':[500030,6200040,110],'lidar':{'columns':512,'elevationsDeg':[-80,-40,-20,-10]}}]");
        Random random = new Random(3);
        Set<String> answers = new HashSet<>();

        for (int round = 0; round < 12; round++) {
            double[] at = POINTS.get(round).position();
            at[2] += 0.1 * round * random.nextGaussian();
            String near = Arrays.toString(at);
            patch("probe", "{'position':%s,'mesh':{'shape':'%s'}}".formatted(near, round % 2 == 0 ? "box" : "sphere"))
                    .ok();
            for (String request : List.of(
                    "raycast {'origin':%s,'direction':[%s,1,-0.05],'tolerance':0.1,'all':%s,'exclude':['probe','OTHER']}"
                            .formatted(near, random.nextGaussian(), round % 2 == 0),
                    "nearest {'point':" + near + ",'exclude':['probe','OTHER']}",
                    "overlaps {'sphere':{'center':" + near + ",'radius':0.3},'exclude':['probe','OTHER']}",
                    "collisions {'a':'probe','exclude':['OTHER']}")) {
                String[] parts = request.split(" ", 2);
                String tiled = comparable(query(parts[0], parts[1].replace("OTHER", "twin")));
                String whole = comparable(query(parts[0], parts[1].replace("OTHER", "m")))
                        .replace("twin", "m");
                assertThat(tiled).as(request).isEqualTo(whole);
                answers.add(tiled);
            }
            assertThat(query("distance", "{'a':'probe','b':'m'}")
                            .get("distance")
                            .asDouble())
                    .isCloseTo(
                            query("distance", "{'a':'probe','b':'twin'}")
                                    .get("distance")
                                    .asDouble(),
                            within(1e-7));
        }
        assertThat(answers).hasSizeGreaterThan(20);
        FloatBuffer ranges =
                new ArrayFiles(api.get(scene + "/scan?lidar=l&exclude=twin,probe")).floats("ranges.npy", 4, 512);
        assertThat(ranges)
                .isEqualTo(
                        new ArrayFiles(api.get(scene + "/scan?lidar=l&exclude=m,probe")).floats("ranges.npy", 4, 512))
                .isNotEqualTo(FloatBuffer.allocate(4 * 512));
    }

    /** Without the time, and the numbers that each gives its points. */
    private static String comparable(JsonNode answer) {
        return answer.toString().replaceAll(",\"(time|triangle|part)\":[\\d.]+", "");
    }

    @Test
    void aPickFindsAPointOfTheFileWhereverTheSurfaceShows() {
        place(LAS);
        Set<List<Double>> all = POINTS.stream()
                .map(point -> Arrays.stream(point.position()).boxed().toList())
                .collect(Collectors.toSet());

        for (String view : List.of(CLOSE, ABOVE + "&maxPoints=300", ABOVE + "&maxItems=1")) {
            for (int x = 20; x < 160; x += 30) {
                double[] hit = api.get(scene + "/pick?y=70&x=" + x + "&" + view).numbers("/hits/0/point");
                assertThat(all.contains(Arrays.stream(hit).boxed().toList()))
                        .as("%s at %d", view, x)
                        .isTrue();
            }
        }
    }

    @Test
    void aRayLoadsOnlyTheTilesThatItReaches() {
        try (TestServer own = TestServer.start("--diorama.showcase=false")) {
            own.put("/assets/cloud", LAS).ok();
            own.put(scene, "{'up':'z'}").ok();
            own.post(scene + "/nodes", "{'model':{'asset':'cloud'}}").ok();
            long loads = Page.loads();

            own.get(scene + "/draw-list?" + ABOVE).ok();
            assertThat(own.post(
                                    scene + "/raycast",
                                    "{'origin':[500010,6200010,300],'direction':[0,0,-1],'tolerance':0.5}")
                            .json()
                            .get("hits"))
                    .hasSize(1);

            assertThat(Page.loads() - loads).isEqualTo(1);
        }
    }

    @Test
    void aStreamStartsCoarseAndEndsWithTheDrawList() {
        place(LAS);
        Set<String> held = new HashSet<>();
        List<Integer> points = new ArrayList<>();

        try (StreamClient stream = StreamClient.json(api, scene)) {
            stream.view("'eye':[500050,6200050,200],'target':[500050,6200051,100],'width':2000,'height':2000");
            for (boolean refining = true; refining; ) {
                JsonNode frame = stream.nextFrame();
                frame.get("remove").forEach(key -> held.remove(key.asString()));
                frame.get("upsert").forEach(item -> held.add(item.get("key").asString()));
                points.add(frame.at("/stats/points").asInt());
                refining = frame.at("/stats/refining").asBoolean(false);
                stream.acknowledge(frame.get("frame").asLong());
            }
            assertThat(points).hasSizeGreaterThan(2).isSorted();
            assertThat(points.get(0)).isBetween(1, 33_000);
            assertThat(held)
                    .containsExactlyInAnyOrderElementsOf(api.get(
                                    scene
                                            + "/draw-list?eye=500050,6200050,200&target=500050,6200051,100&width=2000&height=2000")
                            .each("key"));

            patch("m", "{'position':[0,0,1000]}").ok();
            assertThat(stream.nextFrame().get("remove")).hasSize(held.size());
            patch("m", "{'position':[0,0,0]}").ok();
            assertThat(stream.nextFrame().at("/upsert/0/mesh").asString()).startsWith("tile-");
        }
    }

    @Test
    void aDocumentAndAnExportBringTheCloudAlong() {
        place(TestLas.of(2, POINTS.subList(0, 40_000)));
        patch("m", "{'material':{'colorBy':'intensity'}}").ok();

        try (TestServer other = TestServer.start("--diorama.showcase=false")) {
            other.put(scene + "/document", api.get(scene + "/document").ok().bytes())
                    .ok();
            assertThat(other.get(scene + "/render.png?" + ABOVE).ok().bytes())
                    .isEqualTo(api.get(scene + "/render.png?" + ABOVE).bytes());
        }
        JsonNode exported = api.put(
                        asset("exported"), api.get(scene + "/export.glb").ok().bytes())
                .ok()
                .json();
        assertThat(exported.get("points").asInt()).isEqualTo(40_000);
        assertThat(exported.at("/bounds/max/2").asDouble())
                .isCloseTo(-node("m").at("/world/bounds/min/1").asDouble(), within(1e-4));
    }

    @Test
    void bodiesLandOnTheFinestTilesAndPathsLeadAcrossThem() {
        place(TestTiles.quarters("REPLACE"));
        patch("m", "{'scale':10,'position':[100,0,0]}").ok();

        JsonNode path = query("path", "{'from':[102,2,0],'to':[118,18,0]}");
        api.post(scene + "/nodes", "{'id':'ball','mesh':{'shape':'sphere'},'position':[113,5,2],'body':true}")
                .ok();
        JsonNode fall = query("simulate", "{'untilRest':true,'dryRun':true}");

        assertThat(path.get("complete").asBoolean()).isTrue();
        assertThat(path.get("length").asDouble()).isCloseTo(16 * Math.sqrt(2), within(0.05));
        assertThat(fall.at("/poses/ball/position/2").asDouble()).isCloseTo(0.51, within(2e-3));
    }

    @Test
    void finerTilesReplaceOrJoinTheirParentAndQueriesSeeTheFinest() {
        place(TestTiles.quarters("REPLACE"));
        String ray = "{'origin':[0.3,0.6,1],'direction':[0,0,-1],'all':true}";

        assertThat(picture(OVER_SQUARE + 30).center().isRed()).isTrue();
        assertThat(picture(OVER_SQUARE + 3).at(60, 60)).isEqualTo(new Rgba(0, 0, 255, 255));
        assertThat(list(OVER_SQUARE + 3).at("/stats/triangles").asInt()).isEqualTo(8);
        assertThat(query("raycast", ray).get("hits")).hasSize(1);
        assertThat(api.get(scene + "/pick?x=80&y=80&" + OVER_SQUARE + 30).numbers("/hits/0/point")[2])
                .isCloseTo(0.001, within(1e-9));
        api.get(scene + "/content/images/"
                        + list(OVER_SQUARE + 3)
                                .at("/items/0/material/texture/image")
                                .asString())
                .ok();

        api.put(asset("tiled"), TestTiles.quarters("ADD")).ok();
        patch("m", "{'model':{'hash':null}}").ok();
        assertThat(list(OVER_SQUARE + 3).at("/stats/triangles").asInt()).isEqualTo(10);
        assertThat(list(OVER_SQUARE + 30).at("/stats/triangles").asInt()).isEqualTo(2);
        assertThat(query("raycast", ray).get("hits")).hasSize(2);
    }
}
