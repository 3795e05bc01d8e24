package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.render.Picture;
import dev.diorama.render.pass.DepthLayers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Random scenes, held to what rays through their pixels hit. The camera is at the origin, and looks down −Z. */
class PicturePropertyIT {
    private static final String VIEW = "eye=0,0,0&target=0,0,-1&fovYDeg=90";
    private static final double FOCAL = Tab.HEIGHT / 2.0;
    private static final int PIXELS = 1500;

    /** The page draws the scenes of the first seeds too. */
    private static final int IN_THE_PAGE = 3;

    static IntStream seeds() {
        return IntStream.range(0, 8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @LongRun
    void blendedSurfacesMixFromFarToNear(int seed) {
        Random random = new Random(seed);
        LiveScene scene = PictureCase.newScene("blended-" + seed);
        scene.configure("{'background':'#000000'}");
        Map<String, double[]> colors = new HashMap<>();
        List<String> nodes = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            double[] color = {
                random.nextInt(256), random.nextInt(256), random.nextInt(256), i < 2 ? 1 : random.nextDouble(0.2, 0.9)
            };
            colors.put("n" + i, color);
            nodes.add("""
                {'id':'n%d','mesh':%s,'position':[%s,%s,%s],'eulerDeg':%s,'scale':%s,
                 'material':{'unlit':true,'doubleSided':true,'color':'#%02x%02x%02x','opacity':%s,'alphaMode':'%s'}}""".formatted(
                            i,
                            List.of("{'id':'quad'}", "{'shape':'torus'}", "{'shape':'box'}")
                                    .get(random.nextInt(3)),
                            random.nextDouble(-2, 2),
                            random.nextDouble(-1.5, 1.5),
                            random.nextDouble(-5, -4),
                            turn(random, 180),
                            random.nextDouble(1.5, 3.5),
                            (int) color[0],
                            (int) color[1],
                            (int) color[2],
                            color[3],
                            i == 0 ? "opaque" : "blend"));
        }
        long revision = scene.post(nodes.toString());
        Picture picture = scene.png(VIEW + "&antialias=false");

        int[] pixels = random.ints(PIXELS, 0, Tab.WIDTH * Tab.HEIGHT).toArray();
        JsonNode results = scene.raycast(IntStream.of(pixels)
                        .mapToObj(at -> "{'origin':[0,0,0],'direction':[%s,%s,-1]}"
                                .formatted(
                                        (at % Tab.WIDTH + 0.5 - Tab.WIDTH / 2.0) / FOCAL,
                                        (Tab.HEIGHT / 2.0 - Math.floorDiv(at, Tab.WIDTH) - 0.5) / FOCAL))
                        .collect(Collectors.joining(",", "{'all':true,'rays':[", "]}")))
                .get("results");
        int layered = 0;
        List<Integer> wrong = new ArrayList<>();
        for (int i = 0; i < PIXELS; i++) {
            JsonNode hits = results.get(i).get("hits");
            int[] expected = mixed(hits, colors);
            layered += hits.size() > 2 ? 1 : 0;
            if (hits.size() <= DepthLayers.MOST
                    && !picture.at(pixels[i] % Tab.WIDTH, pixels[i] / Tab.WIDTH)
                            .isNear(expected[0], expected[1], expected[2], 255, 3)) {
                wrong.add(pixels[i]);
            }
        }
        assertThat(layered).isGreaterThan(PIXELS / 20);
        // A ray may graze an edge.
        assertThat(wrong).hasSizeLessThanOrEqualTo(2);
        showInThePage(seed, scene, revision);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @LongRun
    void idsAndColorsAreThoseOfPicksFromOneCentimetreToAHundredKilometres(int seed) {
        Random random = new Random(seed);
        LiveScene scene = PictureCase.newScene("deep-" + seed);
        List<String> nodes = new ArrayList<>();
        for (int i = 0; i < 29; i++) {
            double depth = 0.01 * Math.pow(10, i / 4.0);
            // Each is a pair, 5 mm apart for every kilometre of their distance.
            nodes.add("""
                {'position':[%s,%s,%s],'eulerDeg':%s,'scale':%s,'children':[
                  {'id':'back%d','mesh':{'id':'quad'},'material':{'unlit':true,'color':'#a04040'}},
                  {'id':'front%d','mesh':{'id':'quad'},'scale':0.8,'position':[0.01,0.02,1e-5],'material':{'unlit':true,'color':'#40a040'}}]}""".formatted(
                            depth * random.nextDouble(-1, 1),
                            depth * random.nextDouble(-0.7, 0.7),
                            -depth,
                            turn(random, 30),
                            depth / 2,
                            i,
                            i));
        }
        long revision = scene.post(nodes.toString());
        String[][] ids = scene.ids(VIEW);
        Picture picture = scene.png(VIEW + "&antialias=false");

        int fronts = 0;
        List<String> wrong = new ArrayList<>();
        for (int i = 0; i < PIXELS / 5; i++) {
            int x = random.nextInt(Tab.WIDTH);
            int y = random.nextInt(Tab.HEIGHT);
            String picked = scene.pick(VIEW, x, y).path(0).path("node").stringValue(null);
            boolean isFront = picked != null && picked.startsWith("front");
            fronts += isFront ? 1 : 0;
            if (!Objects.equals(ids[y][x], picked) || picture.at(x, y).isGreen() != isFront) {
                wrong.add(x + "," + y + ": " + ids[y][x] + " for " + picked);
            }
        }
        assertThat(fronts).isGreaterThan(50);
        assertThat(wrong).hasSizeLessThanOrEqualTo(1);
        showInThePage(seed, scene, revision);
    }

    private static void showInThePage(int seed, LiveScene scene, long revision) {
        if (seed < IN_THE_PAGE) {
            try (Tab tab = Tab.regular(Tab.WIDTH, Tab.HEIGHT)) {
                tab.page.navigate(scene.page("ui=0&" + VIEW));
                tab.await(revision);
                scene.assertShows(tab.picture(), VIEW);
            }
        }
    }

    private static int[] mixed(JsonNode hits, Map<String, double[]> colors) {
        double[] mix = new double[3];
        for (int hit = hits.size() - 1; hit >= 0; hit--) {
            double[] color = colors.get(hits.get(hit).get("node").asString());
            Arrays.setAll(mix, k -> mix[k] + color[3] * (color[k] - mix[k]));
        }
        return Arrays.stream(mix).mapToInt(channel -> (int) Math.round(channel)).toArray();
    }

    private static String turn(Random random, double mostDeg) {
        return Arrays.toString(random.doubles(3, -mostDeg, mostDeg).toArray());
    }
}
