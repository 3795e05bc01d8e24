package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ScansIT extends Scenario {
    private static final List<String> SHAPES = List.of("box", "sphere", "torus", "cone", "plane", "capsule");

    /** A scan, read as its documentation says. */
    private record Swept(JsonNode json, FloatBuffer ranges, IntBuffer ids, FloatBuffer points) {
        String node(int ray) {
            return ids.get(ray) == 0
                    ? ""
                    : json.get("nodes").required(Integer.toString(ids.get(ray))).asString();
        }
    }

    private Swept scan(String query) {
        ArrayFiles zip = new ArrayFiles(api.get(scene + "/scan?" + query));
        assertThat(zip.files).containsOnlyKeys("ranges.npy", "ids.npy", "points.npy", "scan.json");
        JsonNode json = zip.json("scan.json");
        int rows = json.required("rows").intValue();
        int columns = json.required("columns").intValue();
        return new Swept(
                json,
                zip.floats("ranges.npy", rows, columns),
                zip.ints("ids.npy", rows, columns),
                zip.floats("points.npy", rows, columns, 3));
    }

    private static String triple(Random random, double low, double high) {
        return Arrays.toString(random.doubles(3, low, high).toArray());
    }

    @Test
    void scansAgreeWithRaycast() {
        Random random = new Random(17);
        api.put(
                        scene + "/meshes/cloud",
                        "{'mode':'points','positions':%s}"
                                .formatted(Arrays.toString(
                                        random.doubles(9000, -1, 1).toArray())))
                .ok();
        api.put(
                        scene + "/meshes/wire",
                        "{'mode':'lineStrip','positions':%s}"
                                .formatted(Arrays.toString(
                                        random.doubles(90, -2, 2).toArray())))
                .ok();
        create("{'id':'site','position':[500000,0,6200000],'scale':[1,1.5,1]}");
        create(array(
                120,
                i -> "{'id':'n%d','parent':'site','mesh':%s,'position':%s,'eulerDeg':%s,'scale':%s,'visible':%s%s}"
                        .formatted(
                                i,
                                i < 2
                                        ? "{'id':'" + (i == 0 ? "cloud" : "wire") + "'}"
                                        : "{'shape':'" + SHAPES.get(i % 6) + "'}",
                                triple(random, i < 2 ? -1 : -8, i < 2 ? 1 : 8),
                                triple(random, 0, 360),
                                i < 2 ? "1" : i % 11 == 0 ? "[3,0,3]" : triple(random, -3, 3),
                                i % 13 != 12,
                                i % 7 == 6 ? ",'controllers':[{'type':'spin','axis':'y','degPerSecond':40}]" : "")));
        Set<String> met = new HashSet<>();
        for (int turn = 0; turn < 8; turn++) {
            double from = random.nextDouble(-400, 400);
            double to = from + (turn % 2 == 0 ? 360 : random.nextDouble(-360, 360));
            double[] elevations = DoubleStream.concat(DoubleStream.of(90, 0, -90), random.doubles(9, -80, 80))
                    .toArray();
            create(
                    "{'id':'l%d','parent':'site','position':%s,'eulerDeg':%s,'lidar':{'elevationsDeg':%s,'columns':90,'azimuthDeg':[%s,%s],'maxRange':11}}"
                            .formatted(
                                    turn,
                                    triple(random, -3, 3),
                                    turn < 2 ? "[0,0,0]" : triple(random, 0, 360),
                                    Arrays.toString(elevations),
                                    from,
                                    to));
            Swept swept = scan("time=1.5&lidar=l" + turn);
            Matrix4d pose = matrix(swept.json.at("/pose/matrix"));
            Vector3d origin = pose.getTranslation(new Vector3d());
            IntFunction<Vector3d> direction = ray -> new Vector3d(1, 0, 0)
                    .rotateY(-Math.toRadians(elevations[ray / 90]))
                    .rotateZ(Math.toRadians(from + ray % 90 * (to - from) / 90));
            String rays = array(12 * 90, ray -> {
                Vector3d d = pose.transformDirection(direction.apply(ray));
                return "{'origin':%s,'direction':%s}"
                        .formatted(List.of(origin.x, origin.y, origin.z), List.of(d.x, d.y, d.z));
            });
            JsonNode results = api.post(scene + "/raycast?time=1.5", "{'maxDistance':11,'rays':" + rays + "}")
                    .json()
                    .get("results");
            for (int ray = 0; ray < 12 * 90; ray++) {
                JsonNode hit = results.get(ray).at("/hits/0");
                double distance = hit.path("distance").asDouble(0);
                assertThat(swept.node(ray)).isEqualTo(hit.path("node").asString(""));
                assertThat((double) swept.ranges.get(ray)).isCloseTo(distance, within(1e-5));
                assertThat(direction
                                .apply(ray)
                                .mul(distance)
                                .distance(
                                        swept.points.get(3 * ray),
                                        swept.points.get(3 * ray + 1),
                                        swept.points.get(3 * ray + 2)))
                        .isLessThan(1e-5);
                met.add(swept.node(ray));
            }
        }
        assertThat(met).contains("", "n0", "n1").hasSizeGreaterThan(70);
    }

    @Test
    void noRaySlipsThroughTheEdgesOrCornersOfARoom() {
        create("[{'id':'room','mesh':{'shape':'box','size':4}},{'id':'dome','mesh':{'shape':'sphere','radius':1}},"
                + "{'id':'l','lidar':{'columns':512,'elevationsDeg':%s}}]"
                        .formatted(array(33, i -> Double.toString(i * 5.625 - 90))));
        Swept dome = scan("lidar=l");
        patch("l", "{'lidar':{'minRange':1.5}}").ok();
        Swept room = scan("lidar=l");
        assertThat(IntStream.range(0, 33 * 512))
                .allMatch(ray -> dome.node(ray).equals("dome") && room.node(ray).equals("room"));
    }

    @Test
    void columnsGoAnticlockwiseFromBehindAndThePastCanBeScanned() {
        long before = create("[{'id':'l','scale':3,'lidar':{'elevationsDeg':[0],'columns':4}},"
                + "{'id':'ahead',%s,'position':[2,0,0]},{'id':'left',%1$s,'position':[0,3,0]},".formatted(BOX)
                + "{'id':'far',%s,'position':[-101,0,0]}]".formatted(BOX));
        assertJson(
                node("l").get("lidar"),
                "{'elevationsDeg':[0],'columns':4,'azimuthDeg':[-180,180],'minRange':0,'maxRange':100}");
        api.delete(path("ahead")).ok();

        Swept past = scan("lidar=l&revision=" + before);
        assertThat(past.ranges).isEqualTo(FloatBuffer.wrap(new float[] {0, 0, 1.5f, 2.5f}));
        assertJson(past.json.get("nodes"), "{'1':'ahead','2':'left'}");
        assertThat(past.json.get("revision").longValue()).isEqualTo(before);
        assertThat(scan("lidar=l").ids).isEqualTo(IntBuffer.wrap(new int[] {0, 0, 0, 1}));
    }

    @Test
    void scansFollowRolesAndLeaveOutWhatIsExcluded() {
        create("""
                [{'id':'l','lidar':{'elevationsDeg':[0],'columns':1,'azimuthDeg':[0,0]}},
                 {'id':'cloud','role':'helper','children':[{%s,'role':'solid','position':[2,0,0]}]},
                 {'id':'hull','role':'collision',%1$s,'position':[4,0,0]},
                 {'id':'robot','children':[{'id':'arm','role':'visual',%1$s,'position':[6,0,0]}]},
                 {'id':'wall',%1$s,'position':[8,0,0]}]""".formatted(BOX));
        assertThat(scan("lidar=l").node(0)).isEqualTo("arm");
        assertThat(scan("lidar=l&exclude=robot").node(0)).isEqualTo("wall");
        assertThat(scan("lidar=l&exclude=robot,wall").node(0)).isEmpty();
        api.get(scene + "/scan?lidar=l&exclude=robt").refused(404, null, "to exclude");
    }

    @Test
    void refusalsNameTheirCause() {
        create("[{'id':'box',%s},{'id':'dense','lidar':{'columns':65536,'elevationsDeg':%s}}]"
                .formatted(BOX, array(64, i -> "0")));
        api.get(scene + "/scan").refused(422, null, "'lidar'");
        api.get(scene + "/scan?lidar=7").refused(404, null, "no node '7'");
        api.get(scene + "/scan?lidar=box").refused(422, null, "no lidar");
        api.get(scene + "/scan?lidar=dense").refused(413, null, "diorama.limits.rays");
        patch("box", "{'lidar':{'columns':8}}").refused(422, "/lidar", "elevationsDeg");
        patch("dense", "{'lidar':{'elevationsDeg':[]}}").refused(422, "/lidar/elevationsDeg", "1 to 4096");
        patch("dense", "{'lidar':{'elevationsDeg':[0,91]}}").refused(422, "/lidar/elevationsDeg/1", "-90 to 90");
        patch("dense", "{'lidar':{'azimuthDeg':[0,361]}}").refused(422, "/lidar/azimuthDeg", "360");
        patch("dense", "{'lidar':{'minRange':100}}").refused(422, "/lidar", "less than");
    }
}
